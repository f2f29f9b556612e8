/** Reads Princeton's database files, as the wndb(5) and senseidx(5) manual pages describe them. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import {
  byPartOfSpeech,
  PARTS_OF_SPEECH,
  type PartOfSpeech,
  POINTER_SYMBOLS,
  partOfSpeechOf,
  RELATIONS,
  type Relation,
  SYNSET_TYPES,
  synsetName,
} from '../../../functions/engine/wordnet/terms.ts'
import { InputError } from '../../support/error.ts'
import { type Pointer, type Synset, synsetType, type WordNetDatabase } from './database.ts'
import { Fields, RowError, readRows } from './rows.ts'

const FILE_NAMES = { n: 'noun', v: 'verb', a: 'adj', r: 'adv' }
const SENSE_KEY_TYPES = ' nvars'
const RELATION_OF_SYMBOL = new Map<string, Relation>(RELATIONS.map((relation) => [POINTER_SYMBOLS[relation], relation]))
const QUOTED = /"([^"]*)"/g
/** Where an adjective may stand, as in `galore(ip)`. */
const SYNTACTIC_MARKER = /\((a|p|ip)\)$/

const isLicence = (row: string) => /^ +\d/.test(row)

export function parsePartOfSpeech(letter: string): PartOfSpeech {
  const type = SYNSET_TYPES.find((known) => known === letter)
  if (!type) throw new RowError(`it has "${letter}" where a part of speech (n, v, a, s or r) should be`)
  return partOfSpeechOf(type)
}

/** An offset is unique only within a part of speech. */
export const synsetKey = (pos: PartOfSpeech, offset: number) =>
  offset * PARTS_OF_SPEECH.length + PARTS_OF_SPEECH.indexOf(pos)

/** Its `target` is a synset's key, until all synsets are read. */
function parsePointer(fields: Fields): Pointer {
  const symbol = fields.text('a pointer')
  const relation = RELATION_OF_SYMBOL.get(symbol)
  if (!relation) throw new RowError(`"${symbol}" is not one of WordNet's pointer symbols`)
  const offset = fields.number("a pointer's offset")
  const target = synsetKey(parsePartOfSpeech(fields.text('a part of speech')), offset)
  const words = fields.number("a pointer's source and target", 16)
  return words === 0 ? { relation, target } : { relation, target, lemmas: [(words >> 8) - 1, (words & 0xff) - 1] }
}

function parseSynset(row: string): Synset {
  const bar = row.indexOf('|')
  if (bar < 0) throw new RowError('it has no "|" before a gloss')
  const fields = new Fields(row.slice(0, bar))
  const gloss = row.slice(bar + 1).replaceAll('\t', ' ')
  const offset = fields.number('an offset')
  fields.number("a lexicographer file's number")
  const type = fields.text('a part of speech')
  const lemmas = fields.list(fields.number('a count of words', 16), () => {
    const lemma = fields.text('a word').replace(SYNTACTIC_MARKER, '')
    fields.number("a word's id", 16)
    return lemma
  })
  if (lemmas.length === 0) throw new RowError('it has no words')
  return {
    name: '',
    pos: parsePartOfSpeech(type),
    satellite: type === 's',
    offset,
    lemmas,
    uses: lemmas.map(() => 0),
    definition: gloss.replace(QUOTED, '').replace(/^[;\s]+|[;\s]+$/g, ''),
    examples: Array.from(gloss.matchAll(QUOTED), ([, example]) => example),
    pointers: fields.list(fields.number('a count of pointers'), () => parsePointer(fields)),
  }
}

function resolvePointers(synsets: Synset[], places: Map<number, number>, folder: string) {
  for (const { pointers, lemmas, pos, offset } of synsets) {
    for (const pointer of pointers) {
      const target = places.get(pointer.target)
      const [from, to] = pointer.lemmas ?? [0, 0]
      if (target === undefined || !lemmas[from] || !synsets[target].lemmas[to]) {
        const path = join(folder, `data.${FILE_NAMES[pos]}`)
        throw new InputError(`${path}: one of the ${pointer.relation} of synset ${offset} is not in the database.`)
      }
      pointer.target = target
    }
  }
}

function parseIndexEntry(row: string, places: Map<number, number>): [lemma: string, senses: number[]] {
  const fields = new Fields(row)
  const lemma = fields.text('a lemma')
  const pos = parsePartOfSpeech(fields.text('a part of speech'))
  const senseCount = fields.number('a count of senses')
  fields.list(fields.number('a count of pointers'), () => fields.text('a pointer'))
  fields.list(2, () => fields.number('a count of senses'))
  const senses = fields.list(senseCount, () => {
    const offset = fields.number('an offset')
    const place = places.get(synsetKey(pos, offset))
    if (place === undefined) throw new RowError(`synset ${offset} is not in data.${FILE_NAMES[pos]}`)
    return place
  })
  return [lemma, senses]
}

/** A synset is named for its first lemma. As in NLTK, satellites are numbered among that lemma's satellites alone. */
function nameSynsets({ synsets, senses }: WordNetDatabase, folder: string) {
  synsets.forEach((synset, place) => {
    const lemma = synset.lemmas[0].toLowerCase()
    const all = senses[synset.pos].get(lemma) ?? []
    const sense = (synset.satellite ? all.filter((other) => synsets[other].satellite) : all).indexOf(place) + 1
    if (sense === 0) {
      const path = join(folder, `index.${FILE_NAMES[synset.pos]}`)
      throw new InputError(`${path} does not list synset ${synset.offset} under "${lemma}".`)
    }
    synset.name = synsetName(lemma, synsetType(synset), sense)
  })
}

function countUses(row: string, synsets: Synset[], places: Map<number, number>) {
  const fields = new Fields(row)
  const [lemma, senseId = ''] = fields.text('a sense key').split('%')
  const offset = fields.number('an offset')
  fields.number('a sense number')
  const uses = fields.number('a count of uses')
  if (uses === 0) return
  const place = places.get(synsetKey(parsePartOfSpeech(SENSE_KEY_TYPES.charAt(Number(senseId[0]))), offset))
  if (place === undefined) throw new RowError(`synset ${offset} is not in the database`)
  synsets[place].lemmas.forEach((other, at) => {
    if (other.toLowerCase() === lemma) synsets[place].uses[at] = uses
  })
}

export interface DatabaseSource {
  folder: string
  /** The folder of `noun.exc` and the other exception lists, where they are not beside the rest. */
  exceptions?: string
  suffixes: WordNetDatabase['suffixes']
}

/** A database may lack a part of speech, its exception lists or its use counts. */
export async function readDatabase({ folder, exceptions, suffixes }: DatabaseSource): Promise<WordNetDatabase> {
  const present = PARTS_OF_SPEECH.filter((pos) => existsSync(join(folder, `data.${FILE_NAMES[pos]}`)))
  const synsets: Synset[] = []
  for (const pos of present) {
    await readRows(join(folder, `data.${FILE_NAMES[pos]}`), (row) => isLicence(row) || synsets.push(parseSynset(row)))
  }
  if (synsets.length === 0) {
    throw new InputError(`No WordNet in ${folder}. Name the folder that holds data.noun and index.noun.`)
  }
  const places = new Map(synsets.map(({ pos, offset }, place) => [synsetKey(pos, offset), place]))
  resolvePointers(synsets, places, folder)

  const database: WordNetDatabase = {
    synsets,
    senses: byPartOfSpeech(() => new Map()),
    exceptions: byPartOfSpeech(() => new Map()),
    suffixes,
  }
  for (const pos of present) {
    await readRows(join(folder, `index.${FILE_NAMES[pos]}`), (row) => {
      if (!isLicence(row)) database.senses[pos].set(...parseIndexEntry(row, places))
    })
    const exceptionList = join(exceptions ?? folder, `${FILE_NAMES[pos]}.exc`)
    if (exceptions === undefined && !existsSync(exceptionList)) continue
    await readRows(exceptionList, (row) => {
      const fields = new Fields(row)
      database.exceptions[pos].set(fields.text('an inflected form'), [fields.text('a base form'), ...fields.rest()])
    })
  }
  nameSynsets(database, folder)
  const senseIndex = join(folder, 'index.sense')
  if (existsSync(senseIndex)) await readRows(senseIndex, (row) => countUses(row, synsets, places))
  return database
}
