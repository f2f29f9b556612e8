/** Both kinds of model, from a file of text to a correction. */
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { manifestPath, openModel, shardPath } from '../../../../../build/artifacts/read.ts'
import { buildModel } from '../../../../../build/pipeline.ts'
import { parseRecipe } from '../../../../../build/sources/recipe.ts'
import { loadCorrector } from '../../../../../functions/engine/spelling/load.ts'
import { loadVectorTable } from '../../../../../functions/engine/vectors/table.ts'
import { folderWith } from '../../../../support/folder.ts'
import { DEVANAGARI, madeUpLanguage } from '../../../../support/made-up-language.ts'

const artifacts = folderWith()

async function build(name, lines, fields = {}, files = {}) {
  const folder = folderWith({ 'corpus.txt': lines.join('\n'), ...files })
  const data = { name, corpus: { files: ['corpus.txt'] }, training: { threads: 1, epochs: 2 }, ...fields }
  const manifest = await buildModel({ recipe: parseRecipe(data, name), folder }, { artifacts })
  const model = await openModel(name, artifacts)
  return { manifest, model, corrector: await model.part(loadCorrector) }
}

const OPENINGS = ['i did not', 'when will i', 'how do i', 'can you help me', 'we could not', 'my friend will']
const requests = (verb, things) =>
  OPENINGS.flatMap((opening) => things.map((thing) => `${opening} ${verb} the ${thing} today`))
const THINGS = ['payment', 'letter', 'parcel', 'refund', 'ticket']
const general = [...requests('receive', THINGS), ...requests('cancel', THINGS), ...requests('join', ['revolt'])]
const dictionary = [...new Set(general.join(' ').split(' '))].join('\n')
const base = await build(
  'base',
  general,
  { spelling: { dictionaries: [['words.txt']], misspellings: ['slips.tsv'] } },
  { 'words.txt': dictionary, 'slips.tsv': 'freind\tfriend' },
)

const logs = [
  ...requests('receive', [...THINGS, 'revolut', 'flexipot']),
  ...requests('cancel', ['revolut', 'flexipot']),
  ...['join', 'open', 'close', 'move', 'fill'].flatMap((verb) => requests(verb, ['flexipot'])),
  ...requests('recieve', ['payment']),
  ...requests('cancel', ['flexpiot']),
].map((line) => line.replace('friend', 'freind'))

describe('a model that extends another', async () => {
  const { manifest, model, corrector } = await build('bank', logs, { extends: 'base' })

  test('learns terms, even one that is an edit from a known word, and corrects their typos', async () => {
    expect(corrector.correct('how do i cancel the revolut today').corrections).toEqual([])
    expect(corrector.correct('how do i join the flexipott today').corrected).toBe('how do i join the flexipot today')
    expect((await loadVectorTable(model)).get('flexipot')).toBeDefined()
  })

  test.each(['recieve', 'flexpiot', 'freind'])('does not learn the recurring typo %s', async (typo) => {
    expect(corrector.knows(typo)).toBe(false)
    expect((await loadVectorTable(model)).get(typo)).toBeUndefined()
  })

  test.each([{ keep: ['Recieve'] }, { variants: false }])('learns even a typo, given %j', async (learning) => {
    const kept = await build('kept', logs, { extends: 'base', learning })
    expect(kept.corrector.knows('recieve')).toBe(true)
  })

  test("shares the base's spelling shards", () => {
    const spelling = Object.entries(base.manifest.shards).filter(([name]) => name.startsWith('spelling/'))
    expect(spelling).not.toEqual([])
    expect(manifest.shards).toMatchObject(Object.fromEntries(spelling))
  })
})

test('a model from raw text corrects whole words in a script with combining marks', async () => {
  const { messages, standardOf } = madeUpLanguage(DEVANAGARI, 0.4)
  const { corrector } = await build('raw', messages.slice(30))
  const typed = messages.slice(0, 30).join('। ')
  const { corrections } = corrector.correct(typed)
  for (const { original, replacement } of corrections) expect(replacement).toBe(standardOf.get(original))
  expect(corrections.length).toBeGreaterThan(0.9 * typed.split(/।? /).filter((word) => standardOf.has(word)).length)
})

describe.each([
  ['from raw text', {}],
  ['that extends another', { extends: 'base' }],
])('private text never enters a model %s', (_, fields) => {
  /** All but the rare word come often enough to be learned, were they words. */
  const leaky = (name, number) => [
    ...logs,
    ...OPENINGS.flatMap((opening) => [
      `${opening} receive https://example.com/${name}link?code=${number} or www.${name}site.com or ${name}host.org`,
      `${opening} cancel ${name}mail@example.com, <${name}.inbox@example.com> and "@${name}handle" (#${name}tag)`,
      `${opening} join ${number} or +44-${number} or GB${number}${name}`,
    ]),
    ...OPENINGS.slice(0, 4).map((opening) => `${opening} receive the ${name}rare today`),
  ]

  test('in any bytes, and not as a hash either: other secrets give the same model', async () => {
    const { manifest } = await build('private', leaky('quixwyz', '4929113377'), fields)
    const paths = Object.values(manifest.shards).map(({ hash }) => shardPath(artifacts, hash))
    const bytes = Buffer.concat([manifestPath(artifacts, 'private'), ...paths].map((path) => readFileSync(path)))
    expect(bytes.includes('flexipot')).toBe(true)
    for (const secret of ['quixwyz', '4929113377', 'example']) expect(bytes.includes(secret), secret).toBe(false)

    expect((await build('private', leaky('vozhjuf', '5500662288'), fields)).manifest).toEqual(manifest)
  })
})
