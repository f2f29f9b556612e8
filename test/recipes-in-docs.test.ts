import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject, test } from 'vitest'
import { buildModel } from '../build/pipeline.ts'
import { loadEngine } from '../build/runtime/node.ts'
import { parseRecipe } from '../build/sources/recipe.ts'
import { folderWith } from './support/folder.ts'

const recipes = Array.from(readFileSync('docs/models.md', 'utf8').matchAll(/```json\n(\{.*?)\n```/gs), ([, json]) =>
  JSON.parse(json),
)

const corpus = readFileSync('test/fixtures/model/corpus.txt', 'utf8')
const tickets = corpus.split('\n').map((line, customer) => `${customer},"${line.replaceAll('"', '""')}"`)
const counts = Map.groupBy(corpus.toLowerCase().match(/[a-z]+/g), (word) => word)
const [firstNoun] = readFileSync('test/fixtures/model/wordnet/data.noun', 'utf8').match(/^\d{8}/m)
const folder = folderWith({
  'index.aff': 'SET UTF-8\n',
  'index.dic': [counts.size, ...counts.keys()].join('\n'),
  'words.tsv': Array.from(counts, ([word, uses]) => `${word}\t${uses.length}`).join('\n'),
  'wn-data-zsm.tab': `${firstNoun}-n\tzsm:lemma\tbenda\n`,
  'tickets/may.csv': ['customer,message', ...tickets].join('\n'),
  'feedback.jsonl': '{ "text": "close my acct", "want": "close my account" }\n',
  'names.txt': 'Orvia\n',
  'replacements.txt': 'pwd -> password\n',
  'products.csv': 'sku,title\n1,Orvia Cast Iron Skillet\n',
  'messages.txt': corpus,
  'abstracts.txt': corpus,
})
const artifacts = join(folder, 'artifacts')
cpSync(inject('artifacts'), artifacts, { recursive: true })
cpSync('test/fixtures/model/wordnet', join(folder, 'dict'), { recursive: true })

for (const file of ['network.bin', 'ranker.json']) cpSync(join('build/recipes/en/spelling', file), join(folder, file))

test.each(recipes)("the manual's recipe $name builds a model that corrects", async (json) => {
  await buildModel({ recipe: parseRecipe(json, json.name), folder }, { artifacts })
  const engine = await loadEngine({ artifacts, model: json.name })
  const { suggestions } = await engine.suggest({ word: 'thhe' })
  expect(suggestions[0].word).toBe('the')
})
