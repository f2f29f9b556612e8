import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { openModel } from '../../../../build/artifacts/read.ts'
import { readRanker } from '../../../../build/models/spelling/pack/ranker.ts'
import { buildModel } from '../../../../build/pipeline.ts'
import { loadRecipe } from '../../../../build/sources/recipe.ts'
import { Corrector } from '../../../../functions/engine/spelling/corrector.ts'
import { RETIRED_FEATURES } from '../../../../functions/engine/spelling/evidence/features.ts'
import { OBSCENE } from '../../../../functions/engine/spelling/lexicon/traits.ts'
import { loadCorrector } from '../../../../functions/engine/spelling/load.ts'
import { Ranker } from '../../../../functions/engine/spelling/ranker/ranker.ts'
import { folderWith } from '../../../support/folder.ts'
import { saved } from '../../sources/saved.ts'

const artifacts = folderWith()

async function built(recipe, files) {
  const folder = folderWith({
    ...files,
    'recipe.json': JSON.stringify({ training: { dimensions: 8, epochs: 1, threads: 1 }, ...recipe }),
  })
  await buildModel(await loadRecipe(join(folder, 'recipe.json')), { artifacts })
  return (await openModel(recipe.name, artifacts)).part(loadCorrector)
}

const corpus = { files: ['./corpus.txt'], minCount: 1 }
const base = await built(
  {
    name: 'base',
    corpus,
    spelling: {
      dictionaries: [['./corpus.txt'], [], [], ['./rare.txt']],
      obscenities: ['./rude.txt'],
      inflections: ['s', 'es'],
    },
  },
  {
    'corpus.txt': 'the red boat is in the bay\nwe use the old net\nwe sell blorge here',
    'rare.txt': 'blorg blorgs blorges',
    'rude.txt': 'blorg',
  },
)

test("an obscenity's plural is withheld, unless it is also a harmless word's", () => {
  expect(base.model.lexicon.isOffered(base.model.lexicon.idOf('blorge'))).toBe(true)
  const isObscene = (word) => (base.model.lexicon.traitsOf(word) & OBSCENE) !== 0
  expect(['blorgs', 'blorges'].map(isObscene)).toEqual([true, false])
})

describe('with extends', async () => {
  const learning = { variants: false }
  const first = await built(
    { name: 'first', extends: 'base', corpus, learning },
    { 'corpus.txt': 'hoist the mainsail now\nhoist the mainsail again' },
  )
  const second = await built(
    { name: 'second', extends: 'first', corpus, learning, spelling: { replacements: ['./pairs.txt'] } },
    { 'corpus.txt': 'drop the kedge anchor\ndrop the kedge now', 'pairs.txt': 'net -> trawl' },
  )
  const logProb = ({ model }, previous, word) =>
    model.domain.registerOfLoneWord().ngrams.bigram(model.lexicon.idOf(previous), model.lexicon.idOf(word))

  test("a second extension keeps the first one's words and n-grams", () => {
    expect(['mainsail', 'kedge'].map((word) => second.knows(word))).toEqual([true, true])
    expect(logProb(second, 'the', 'mainsail')).toBeGreaterThan(logProb(first, 'the', 'mainsail') - 1)
    expect(logProb(second, 'the', 'mainsail')).toBeGreaterThan(logProb(second, 'mainsail', 'hoist') + 1)
    expect(second.correct('hoist the mainsial').corrected).toBe('hoist the mainsail')
  })

  test('a replacement applies to a word that the base knows', () => {
    expect(second.correct('we use the old net').corrected).toBe('we use the old trawl')
  })
})

describe("a stored ranker's features", () => {
  const perceptron = (feature) => ({ biases: [0], output: [1], hidden: { [feature]: [1] } })
  const stored = (feature) =>
    saved('ranker.json', JSON.stringify({ inText: perceptron(feature), alone: perceptron(feature) }))

  test('one that the engine has retired counts at its mean', async () => {
    const ranker = new Ranker(await readRanker(stored('classGain')))
    const [{ confidence }] = new Corrector(base.model, ranker).correct('the red boatt').corrections
    expect(confidence).toBeCloseTo(1 / (1 + Math.exp(-RETIRED_FEATURES.classGain)), 2)
  })

  test('one that the engine never had is refused', async () => {
    const shard = { ...(await readRanker(stored('cost'))), features: ['luck'] }
    expect(() => new Ranker(shard)).toThrow(expect.objectContaining({ code: 'artifact_too_new' }))
  })
})
