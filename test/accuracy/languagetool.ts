/**
 * Correction beside LanguageTool's spelling rules. docs/peers.md has the method.
 *
 *     node test/accuracy/languagetool.ts [LANGUAGE...]
 */
import { builtNames, openModel } from '../../build/artifacts/read.ts'
import { scoreCorrections } from '../../build/models/spelling/fit/score.ts'
import { loadEngine } from '../../build/runtime/node.ts'
import { artifactsFolder } from '../../build/support/paths.ts'
import { keyOf } from '../../functions/engine/text/tokenize.ts'
import { evalLines, needEvalSets } from '../bench/measure.ts'
import { matchesOf, needLanguageTool } from '../bench/peers/languagetool.ts'
import { GENERAL_SETS, readSet, rounded, scoreModel } from './sets.ts'

const LANGUAGES = ['en', 'es', 'pt', 'fr', 'de', 'it']
/** The ways to use LanguageTool's matches. Each set is scored with the one that does best on it. */
const SETTINGS = {
  'all rules': { typoRules: true, capitalised: true },
  'all rules, no capitalised words': { typoRules: true, capitalised: false },
  speller: { typoRules: false, capitalised: true },
  'speller, no capitalised words': { typoRules: false, capitalised: false },
}

const textsOf = (labelled) => labelled.map(({ text }) => text)
const percent = (items, passes) => rounded((100 * items.filter(passes).length) / items.length)
const lettersOf = (text) => keyOf(text).replace(/\P{L}/gu, '')

/** Gives a function from a text to the edits that LanguageTool's first suggestions make. */
function peerEdits(matches, { typoRules, capitalised }) {
  return (text) =>
    matches
      .get(text)
      .filter(({ suggestions, isSpeller }) => suggestions.length > 0 && (typoRules || isSpeller))
      .map((match) => ({ ...match, original: text.slice(match.start, match.end), replacement: match.suggestions[0] }))
      .filter(({ original, replacement }) => keyOf(original) !== keyOf(replacement))
      .filter(({ original }) => capitalised || !/^\p{Lu}/u.test(original))
}

const summary = ({ f1, precision, recall, broken }) =>
  `${f1.toFixed(1)} (${precision.toFixed(1)} / ${recall.toFixed(1)}, ${broken.toFixed(1)})`

async function compare(language, labelled) {
  const matches = matchesOf(language, textsOf(labelled))
  const [[setting, best]] = Object.entries(SETTINGS)
    .map(([name, setting]) => [name, scoreCorrections(labelled, peerEdits(matches, setting))])
    .sort(([, a], [, b]) => b.f1 - a.f1)
  const ours = built.includes(language) ? summary(await scoreModel(await openModel(language), labelled)) : 'not built'
  return { texts: labelled.length, nearword: ours, LanguageTool: summary(best), with: setting }
}

async function compareSlips(nearword) {
  const slips = await readSet('slips.jsonl')
  const requests = evalLines('slips-absent.txt')
  const texts = [...textsOf(slips), ...requests]
  const ours = new Map()
  for (const text of texts) ours.set(text, (await nearword.correct({ text })).corrections)

  const changesLetters = ({ original, replacement }) => lettersOf(original) !== lettersOf(replacement)
  const figures = (editsOf, isRealWord) => ({
    'slips mended': rounded(scoreCorrections(slips, editsOf).recall),
    'slip-free: a real word changed': percent(requests, (text) => editsOf(text).some(isRealWord)),
    'slip-free: any letter changed': percent(requests, (text) => editsOf(text).some(changesLetters)),
  })
  return {
    nearword: figures(
      (text) => ours.get(text),
      ({ kind }) => kind === 'real-word',
    ),
    LanguageTool: figures(
      peerEdits(matchesOf('en', texts), SETTINGS['all rules']),
      (edit) => !edit.isSpeller && changesLetters(edit),
    ),
  }
}

async function compareSuggestions(nearword) {
  const rows = evalLines('words', 'hard.tsv').map((line) => line.split('\t'))
  const words = rows.map(([word]) => word)
  const matches = matchesOf('en', words)
  const ours = new Map()
  for (const word of words) ours.set(word, (await nearword.suggest({ word, limit: 5 })).suggestions)

  function figures(suggestionsOf) {
    const within = (top) =>
      percent(rows, ([word, want]) => suggestionsOf(word).slice(0, top).map(keyOf).includes(keyOf(want)))
    return { first: within(1), 'top five': within(5) }
  }
  return {
    nearword: figures((typed) => ours.get(typed).map(({ word }) => word)),
    LanguageTool: figures((typed) => matches.get(typed)[0]?.suggestions ?? []),
  }
}

needEvalSets()
needLanguageTool()
const languages = process.argv.length > 2 ? process.argv.slice(2) : LANGUAGES
const built = await builtNames(artifactsFolder())

const table = {}
for (const language of languages) {
  const [folder, sets] = language === 'en' ? ['spelling', GENERAL_SETS] : ['languages', [language]]
  for (const set of sets) table[set] = await compare(language, await readSet(folder, `${set}.jsonl`))
}
console.log('F1 (precision / recall, right words changed per 1,000)')
console.table(table)

if (languages.includes('en')) {
  const nearword = await loadEngine()
  console.log('Slips that make another word, and requests without one, in %')
  console.table(await compareSlips(nearword))
  console.log('Hard misspellings alone, in %')
  console.table(await compareSuggestions(nearword))
}
