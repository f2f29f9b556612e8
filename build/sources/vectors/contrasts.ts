/** Cues of conflict, opposites, and patterns of texts that mean the same or not. docs/meaning.md has the syntax. */
import { KINDS, type Kind, SIDES_PER_SCALE } from '../../../functions/engine/vectors/format.ts'
import { faultAt, forEachLine } from '../text-file.ts'

export const SLOTS = ['a', 'b', 'thing', 'verb', 'do', 'did', 'adjective', 'number'] as const
/** Each two slots are filled from two sides of one scale. */
export const OPPOSED_SLOTS = { action: ['action', 'counteraction'], quality: ['quality', 'opposite'] } as const
export type ScaleType = keyof typeof OPPOSED_SLOTS | 'opposed'
export const SLOT = /\{(\w*)\}/g

/** Texts on one side mean the same, and conflict with those on any other. */
export type Sides = string[][]

export interface Scale {
  type: ScaleType
  sides: Sides
}

export interface Pattern {
  /** There are two. */
  sides: Sides
  /** How often it is drawn. */
  weight: number
  /** Whether its texts are set among words from the corpus. */
  inContext: boolean
}

export interface Contrasts {
  patterns: Pattern[]
  scales: Scale[]
  kinds: [term: string, kind: Kind][]
  sameTerms: string[][]
}

export const noContrasts = (): Contrasts => ({ patterns: [], scales: [], kinds: [], sameTerms: [] })

const LIST = /^(\w+): (.+)$/
const PATTERN = /^([1-9]\d*)( ~)? (.+) <> (.+)$/
const KNOWN_SLOTS: string[] = [...SLOTS, ...Object.values(OPPOSED_SLOTS).flat()]

const termsIn = (list: string) => list.split(' ').map((term) => term.replaceAll('_', ' '))
const textsOf = (side: string) => side.split('|').map((text) => text.trim())
const reversed = (text: string) => text.replace(/\{[ab]\}/g, (slot) => (slot === '{a}' ? '{b}' : '{a}'))

/** Gives what is wrong with the list, if anything is. */
function addList(contrasts: Contrasts, name: string, list: string): string | undefined {
  const sides = list.split(' <> ').map(termsIn)
  if (sides.flat().includes('<>')) return 'a side is empty'
  if (name === 'action' || name === 'quality' || name === 'opposed') {
    if (sides.length < 2 || sides.length > SIDES_PER_SCALE) return `expected 2 to ${SIDES_PER_SCALE} sides around "<>"`
    contrasts.scales.push({ type: name, sides })
    return undefined
  }
  const [terms] = sides
  const kind = KINDS.find((known) => known === name)
  if (sides.length > 1) return 'only action, quality and opposed have sides'
  if (kind) for (const term of terms) contrasts.kinds.push([term, kind])
  else if (name === 'same') contrasts.sameTerms.push(terms)
  else return `"${name}" is no kind of list`
}

/** Gives what is wrong with the line, if anything is. */
function addLine(contrasts: Contrasts, line: string): string | undefined {
  const [, name, list] = LIST.exec(line) ?? []
  const unknown = [...line.matchAll(SLOT)].find(([, slot]) => name || !KNOWN_SLOTS.includes(slot))
  if (unknown) return `${unknown[0]} is no slot that this line can have`
  if (name) return addList(contrasts, name, list)

  const [, weight, context, first, second] = PATTERN.exec(line) ?? []
  if (!first) return 'expected a name and a list, or a number and then two sides around "<>"'
  const sides = [textsOf(first), textsOf(second === 'reversed' ? reversed(first) : second)]
  if (sides.flat().includes('')) return 'a text is empty'
  contrasts.patterns.push({ sides, weight: Number(weight), inContext: context !== undefined })
}

export async function readContrasts(path: string): Promise<Contrasts> {
  const contrasts = noContrasts()
  await forEachLine(path, (written, lineNumber) => {
    const line = written.trim().replace(/\s+/g, ' ')
    const fault = line === '' || line.startsWith('#') ? undefined : addLine(contrasts, line)
    if (fault) throw faultAt(path, lineNumber, fault)
  })
  return contrasts
}
