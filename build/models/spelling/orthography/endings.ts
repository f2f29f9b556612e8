/** Learns a language's regular inflections from Hunspell's answers, so that the engine can tell a rare form without it. */
import { LONGEST_ENDING, SHORTEST_ROOT } from '../../../../functions/engine/spelling/orthography/formation.ts'
import { capitalise } from '../../../../functions/engine/text/casing.ts'
import { isWord, keyOf } from '../../../../functions/engine/text/tokenize.ts'
import type { Hunspell } from '../../../sources/hunspell.ts'
import { sharedLength } from '../../../sources/word-usage.ts'
import { acceptsAnyCase } from './judge.ts'

/** Hunspell is asked for the stems of so many words. */
const STEMMED_WORDS = 30_000
/** How much of its base a rule may take in, which is what tells a verb from a noun. The shortest that works is kept. */
const CONTEXTS = [2, 3, 4]
const RULES = { most: 9000, fewestExamples: 2 }
/** A rule is tried on so many other words, and kept unless Hunspell refuses more than this share of its results. */
const TRIAL = { words: 10, refusedShare: 0.25 }

const spreadOver = <Item>(items: Item[], count: number) =>
  items.length <= count
    ? items
    : Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)])

type Rule = [ending: string, baseEnding: string]

/** What turns a word's stem, or the commonest form of that stem, into the word. Shortest first. */
function rulesShownBy(words: string[], hunspells: Hunspell[]): Rule[] {
  const examples = new Map<string, number>()
  const commonestForms = new Map<string, string>()
  for (const word of spreadOver(words, STEMMED_WORDS)) {
    const stems = hunspells.flatMap((hunspell) => hunspell.stemWord(capitalise(word)).map(keyOf))
    for (const stem of stems) if (!commonestForms.has(stem)) commonestForms.set(stem, word)
    const bases = stems.flatMap((stem) => [stem, commonestForms.get(stem) ?? stem])
    const rules = bases.flatMap((base) =>
      CONTEXTS.flatMap((context) => {
        const cut = Math.min(sharedLength(word, base), base.length - context)
        const isRule = base !== word && cut >= SHORTEST_ROOT && word.length - cut <= LONGEST_ENDING && isWord(base)
        return isRule ? `${word.slice(cut)} ${base.slice(cut)}` : []
      }),
    )
    for (const rule of new Set(rules)) examples.set(rule, (examples.get(rule) ?? 0) + 1)
  }
  return [...examples]
    .filter(([, count]) => count >= RULES.fewestExamples)
    .sort(([, a], [, b]) => b - a)
    .slice(0, RULES.most)
    .map(([rule]) => rule.split(' ') as Rule)
    .sort(([, a], [, b]) => a.length - b.length)
}

function passesTrial(forms: string[], hunspells: Hunspell[]): boolean {
  let mayFail = Math.floor(TRIAL.refusedShare * forms.length)
  const isRight = (form: string) => hunspells.some((hunspell) => acceptsAnyCase(hunspell, form))
  return forms.length > 0 && forms.every((form) => isRight(form) || mayFail-- > 0)
}

/** For each ending, those that another form of the word may have instead. `words` are right, and commonest first. */
export function learnEndings(hunspells: Hunspell[], words: string[]): Map<string, string[]> {
  const rules = rulesShownBy(words, hunspells)
  const rootsBy = new Map(rules.map(([, baseEnding]) => [baseEnding, [] as string[]]))
  for (const word of words)
    for (let cut = SHORTEST_ROOT; cut < word.length; cut++) rootsBy.get(word.slice(cut))?.push(word.slice(0, cut))

  const endings = new Map<string, string[]>()
  const isImplied = ([ending, baseEnding]: Rule): boolean =>
    ending !== '' &&
    ending[0] === baseEnding[0] &&
    (endings.get(ending.slice(1))?.includes(baseEnding.slice(1)) || isImplied([ending.slice(1), baseEnding.slice(1)]))
  for (const [ending, baseEnding] of rules) {
    const forms = spreadOver(rootsBy.get(baseEnding) ?? [], TRIAL.words).map((root) => root + ending)
    if (!isImplied([ending, baseEnding]) && passesTrial(forms, hunspells))
      endings.set(ending, [...(endings.get(ending) ?? []), baseEnding])
  }
  return endings
}
