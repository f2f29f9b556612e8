/** Makes a language's words from Hunspell dictionaries, a frequency list and some text, and packs its orthography. */

import * as v from 'valibot'
import type { Lexicon } from '../../../../functions/engine/spelling/lexicon/lexicon.ts'
import { packUsage, UNSEEN_LOG_PROB, type UsageShard } from '../../../../functions/engine/spelling/lexicon/usage.ts'
import { Accents } from '../../../../functions/engine/spelling/orthography/accents.ts'
import {
  EVEN_HYPHEN_ODDS,
  HYPHEN_STEPS_PER_NAT,
  type OrthographyShard,
  rulesSchema,
  witnessOf,
} from '../../../../functions/engine/spelling/orthography/format.ts'
import { packTextTable } from '../../../../functions/engine/structures/fingerprint-table.ts'
import { hashText } from '../../../../functions/engine/structures/hash.ts'
import { packPostingTable } from '../../../../functions/engine/structures/posting-table.ts'
import { packStringList, packStringTable } from '../../../../functions/engine/structures/string-table.ts'
import { keyOf } from '../../../../functions/engine/text/tokenize.ts'
import type { Corpus } from '../../../counts/corpus.ts'
import { listFiles } from '../../../sources/corpus/files.ts'
import { readFrequencies } from '../../../sources/frequencies.ts'
import { isListable, openHunspell } from '../../../sources/hunspell.ts'
import { readAll } from '../../../sources/read-all.ts'
import { extensionOf, STANDARD_INPUT } from '../../../sources/text-file.ts'
import { readWordList } from '../../../sources/word-list.ts'
import { readWordUsage, WORD_USAGE_EXTENSION, type WordUsage } from '../../../sources/word-usage.ts'
import type { BuildContext } from '../../../support/context.ts'
import { InputError } from '../../../support/error.ts'
import { alphabetOf } from '../lexicon/letters.ts'
import type { SpellingSources } from '../lexicon/sources.ts'
import { gatherTraits, type Traits } from '../lexicon/traits.ts'
import { countWordUsage, DEFAULT_MAX_WORDS } from './count-usage.ts'
import { learnEndings } from './endings.ts'
import { judgeWords, OFFERED_WORDS, type Verdicts } from './judge.ts'

/** The ranks at which the first three levels end. Those are the levels that are always offered. */
const LEVEL_RANKS = [4_000, 12_000, OFFERED_WORDS]
/** A letter is the language's if it is common among this many words: it may be in few, but in very common ones. */
const ALPHABET_RANKS = [300, 4000, Infinity]
/** A dictionary that accepts less of the text than this is not for it. */
const LOWEST_ACCEPTED_SHARE = 0.2

export interface Language {
  traits: Traits
  usage: UsageShard
  alphabet: string
  /** The recipe's, and the same for letters with accents. */
  sounds: Record<string, string>
  packOrthography(lexicon: Lexicon): OrthographyShard
}

async function readUsage({ recipe, locate }: BuildContext, corpus: Corpus): Promise<WordUsage> {
  const { frequencies } = recipe.spelling
  if (frequencies?.endsWith(WORD_USAGE_EXTENSION)) return readWordUsage(locate(frequencies))
  if (!frequencies && corpus.words.length === 0) {
    throw new InputError(
      'The dictionary is asked about the words that people use. Give "spelling.frequencies", or a "corpus", or both.',
    )
  }
  const own = frequencies ? await readFrequencies(locate(frequencies)) : new Map()
  const files = await listFiles(recipe.corpus.files.filter((file) => file !== STANDARD_INPUT).map(locate))
  return countWordUsage({ own, others: [], corpus, settings: { ...recipe.corpus, files }, maxWords: DEFAULT_MAX_WORDS })
}

function checkAgreement({ words }: Verdicts, usage: WordUsage, paths: string[]) {
  const massOf = (keys: string[]) => keys.reduce((sum, key) => sum + Math.exp(usage.words.get(key)?.logProb ?? 0), 0)
  const share = massOf(words) / massOf([...usage.words.keys()])
  if (share >= LOWEST_ACCEPTED_SHARE) return
  throw new InputError(
    `Only ${Math.round(100 * share) || 0}% of the words in use are in ${paths.join(' or ')}. ` +
      'Check that the dictionary, the frequencies and the corpus are of one language.',
  )
}

/** The words of a recipe's plain lists are offered however rare they are. */
function traitsOf(
  { words, unused, names, regional }: Verdicts,
  listed: string[],
  ranked: string[],
  sources: SpellingSources,
) {
  const common = LEVEL_RANKS.map((end, level) => words.slice(LEVEL_RANKS[level - 1] ?? 0, end))
  const dictionaries = [common[0], common[1], common[2].concat(listed), [], words.slice(OFFERED_WORDS), unused]
  const all = { dictionaries, names: names.concat(sources.names), fixed: regional.concat(sources.fixed) }
  return gatherTraits({ ...sources, ...all }, ranked, [])
}

/** An accented letter sounds like its bare one in every rule, unless the recipe says otherwise. */
function withAccentedSounds(sounds: Record<string, string>, alphabet: string[], accents: Accents) {
  const added = alphabet
    .filter((letter) => accents.areIn(letter))
    .flatMap((letter) => {
      const bare = accents.strip(letter)
      const rules = Object.entries({ [bare]: bare, ...sounds }).filter(([spelling]) => spelling.includes(bare))
      return rules.map(([spelling, sound]) => [spelling.replace(bare, letter), sound])
    })
  return { ...Object.fromEntries(added), ...sounds }
}

/** Nothing for a recipe whose dictionaries simply list their words, and that gives no frequencies and no orthography. */
export async function readLanguage(
  context: BuildContext,
  corpus: Corpus,
  sources: SpellingSources,
): Promise<Language | undefined> {
  const { recipe, locate, stage } = context
  const section = recipe.spelling
  const paths = await listFiles(section.dictionaries.flat().map(locate))
  const dicPaths = paths.filter((path) => extensionOf(path) === 'dic')
  if (!section.frequencies && !section.orthography && (await Promise.all(dicPaths.map(isListable))).every(Boolean))
    return undefined
  if (paths.length === 0)
    throw new InputError('"spelling.frequencies" and "spelling.orthography" need "spelling.dictionaries".')

  const rules = section.orthography ?? v.parse(rulesSchema, {})
  const accents = new Accents(rules.transliterations)
  const usage = await stage('Read how words are used', () => readUsage(context, corpus))
  const listed = await readAll(
    paths.filter((path) => !dicPaths.includes(path)),
    readWordList,
  )
  const hunspells = await Promise.all(dicPaths.map(openHunspell))
  const dictionaries = { hunspells, stems: sources.dictionaries.flat(), listed, capitalNouns: rules.capitalNouns }
  const verdicts = await stage('Judge the words', (advance) => judgeWords(dictionaries, usage.words, accents, advance))
  const endings = await stage('Learn the inflections', () => learnEndings(hunspells, verdicts.words))
  for (const hunspell of hunspells) hunspell.dispose()
  checkAgreement(verdicts, usage, paths)

  const logProbOf = (key: string) => usage.words.get(key)?.logProb ?? UNSEEN_LOG_PROB
  const used = [...verdicts.words, ...verdicts.names].filter((key) => logProbOf(key) > UNSEEN_LOG_PROB)
  const ranked = used.sort((a, b) => logProbOf(b) - logProbOf(a))
  const listedKeys = listed.filter((word) => rules.capitalNouns || word === word.toLowerCase()).map(keyOf)
  const alphabet = [...new Set(ALPHABET_RANKS.flatMap((end) => alphabetOf(verdicts.words.slice(0, end))))].sort()
  return {
    traits: traitsOf(verdicts, listedKeys, ranked, sources),
    usage: { command: '', table: packTextTable(Array.from(usage.words, ([key, own]) => [key, packUsage(own)])) },
    alphabet: alphabet.join(''),
    sounds: withAccentedSounds(section.sounds, alphabet, accents),
    packOrthography: (lexicon) => ({
      rules,
      byBareForm: packPostingTable((add) => {
        for (let id = 0; id < lexicon.index.size; id++) {
          const word = lexicon.at(id)
          for (const form of accents.bareFormsOf(word)) if (form !== word) add(hashText(form), id)
        }
      }),
      endings: packStringTable([...endings.keys()]),
      stemEndings: packStringList(Array.from(endings.values(), (stemEndings) => stemEndings.join(' '))),
      hyphens: packTextTable(
        [...usage.hyphens].flatMap(([key, logOdds]) => {
          const steps = EVEN_HYPHEN_ODDS + Math.round(logOdds * HYPHEN_STEPS_PER_NAT)
          return [key, witnessOf(key)].map((stored) => [stored, steps] as const)
        }),
      ),
    }),
  }
}
