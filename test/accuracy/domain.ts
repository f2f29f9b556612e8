/** What extending `en` with banking questions gains on such questions that it has not seen, and loses on other text. */
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openModel } from '../../build/artifacts/read.ts'
import { Random } from '../../build/support/random.ts'
import { loadCorrector } from '../../functions/engine/spelling/load.ts'
import { restyle } from '../../functions/engine/text/casing.ts'
import { tokenize } from '../../functions/engine/text/tokenize.ts'
import { artifacts, build } from '../bench/custom-models.ts'
import { evalLines } from '../bench/measure.ts'
import { GENERAL_SETS, readSet, rounded, scoreModel } from './sets.ts'
import { withSlip } from './slips.ts'

const HELD_BACK_SHARE = 0.2
const TYPO_RATE = 0.08
const SECOND_EDIT_RATE = 0.15
const SHORTEST_MISTYPED = 3

const random = new Random(1)
const anyLetter = () => random.pick('abcdefghijklmnopqrstuvwxyz')

/** Plain random edits, which owe nothing to the errors that the corrector was fitted on. */
const EDITS = [
  (letters, at) => letters.toSpliced(at, 1),
  (letters, at) => letters.toSpliced(at, 0, random.chance(0.5) ? letters[at] : anyLetter()),
  (letters, at) => letters.with(at, anyLetter()),
  (letters, at) => letters.toSpliced(at - 1, 2, letters[at], letters[at - 1]),
]
const edit = (word) =>
  random
    .pick(EDITS)([...word], 1 + random.below(word.length - 1))
    .join('')
const mistype = (word) => (random.chance(SECOND_EDIT_RATE) ? edit(edit(word)) : edit(word))

function withTypos(line) {
  const labelled = { text: '', edits: [], ignore: [] }
  let copied = 0
  for (const { kind, start, end } of tokenize(line)) {
    const meant = line.slice(start, end)
    const typed =
      kind === 'word' && meant.length >= SHORTEST_MISTYPED && random.chance(TYPO_RATE)
        ? restyle(mistype(meant.toLowerCase()), meant, "'")
        : meant
    labelled.text += line.slice(copied, start) + typed
    const { length } = labelled.text
    if (typed.toLowerCase() !== meant.toLowerCase()) {
      labelled.edits.push({ start: length - typed.length, end: length, replacement: meant })
    }
    copied = end
  }
  return { ...labelled, text: labelled.text + line.slice(copied) }
}

const lines = random.shuffle([...new Set(evalLines('corpora', 'banking.txt'))])
const asWritten = lines.splice(0, HELD_BACK_SHARE * lines.length)
const heldBack = asWritten.map(withTypos)
const general = await (await openModel('en', artifacts)).part(loadCorrector)
const slips = asWritten.flatMap((line) => withSlip(line, general.model, random) ?? [])
writeFileSync(join(artifacts, 'banking.txt'), lines.join('\n'))
const { seconds } = build('bank', join(artifacts, 'banking.txt'), '--extends', 'en')

const table = {}
for (const name of ['en', 'bank']) {
  const model = await openModel(name, artifacts)
  const { mistakes, f1 } = await scoreModel(model, heldBack)
  table[name] = { 'banking errors': mistakes.length, 'banking F1': rounded(f1) }
  const corrector = await model.part(loadCorrector)
  const realWordEdits = asWritten.flatMap((text) =>
    corrector
      .correct(text)
      .corrections.flatMap(({ kind, original, replacement }) =>
        kind === 'real-word' ? `${original} to ${replacement}: ${text}` : [],
      ),
  )
  // The messages have slips of their own that nobody marked, so these have to be read.
  if (process.argv.includes('--edits')) console.log(`${name}:\n${realWordEdits.join('\n')}`)
  table[name]['slips fixed'] = rounded((await scoreModel(model, slips)).recall)
  table[name]['real-word edits as written'] = realWordEdits.length
  for (const set of GENERAL_SETS) {
    table[name][`${set} F1`] = rounded((await scoreModel(model, await readSet('spelling', `${set}.jsonl`))).f1)
  }
}
console.log(`${heldBack.length} held-back lines with ${heldBack.flatMap(({ edits }) => edits).length} typos`)
console.log(`${slips.length} of them with a real-word slip; built in ${seconds.toFixed(0)} s`)
console.table(table)
