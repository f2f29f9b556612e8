/** Patterns of texts that mean the same, and of their opposites. docs/meaning.md has the syntax. */
import { CUES, type Cue } from '../../../functions/engine/vectors/format.ts'
import { faultAt, forEachLine } from '../text-file.ts'

export const SLOTS = ['a', 'b', 'thing', 'verb', 'do', 'did', 'adjective', 'number'] as const
/** The two slots of each kind are filled from the two sides of one opposition. */
export const OPPOSED_SLOTS = { action: ['action', 'counteraction'], quality: ['quality', 'opposite'] } as const
export type Kind = keyof typeof OPPOSED_SLOTS
export const SLOT = /\{(\w*)\}/g

/** Texts on one side mean the same, and the opposite of those on the other. */
export type Sides = [string[], string[]]

export interface Pattern {
  sides: Sides
  /** How often it is drawn. */
  weight: number
  /** Whether its texts are set among words from the corpus. */
  inContext: boolean
}

export interface Contrasts {
  patterns: Pattern[]
  oppositions: Record<Kind, Sides[]>
  cues: Record<Cue, string[]>
  sameTerms: string[][]
  /** Opposites that fill no slot. */
  opposedTerms: Sides[]
}

export const noContrasts = (): Contrasts => ({
  patterns: [],
  oppositions: { action: [], quality: [] },
  cues: Object.fromEntries(CUES.map((cue): [Cue, string[]] => [cue, []])) as Contrasts['cues'],
  sameTerms: [],
  opposedTerms: [],
})

const LIST = new RegExp(`^(same|${CUES.join('|')}): (.+)$`)
const SIDES = /^(?:(action|quality|opposed):|([1-9]\d*)( ~)?) (.+) <> (.+)$/
const KNOWN_SLOTS: string[] = [...SLOTS, ...Object.values(OPPOSED_SLOTS).flat()]

const textsOf = (side: string) => side.split('|').map((text) => text.trim())
const reversed = (text: string) => text.replace(/\{[ab]\}/g, (slot) => (slot === '{a}' ? '{b}' : '{a}'))

/** Gives what is wrong with the line, if anything is. */
function addLine(contrasts: Contrasts, line: string): string | undefined {
  const [, list, terms] = LIST.exec(line) ?? []
  if (list === 'same') contrasts.sameTerms.push(terms.split(' '))
  else if (list) contrasts.cues[list as Cue].push(...terms.split(' '))
  if (list) return undefined

  const [, kind, weight, context, first, second] = SIDES.exec(line) ?? []
  if (!first) return 'expected a list of cues, or a kind or a number and then two sides around "<>"'
  const unknown = [...line.matchAll(SLOT)].find(([, slot]) => kind || !KNOWN_SLOTS.includes(slot))
  if (unknown) return `${unknown[0]} is no slot that this line can have`
  const sides: Sides = [textsOf(first), textsOf(second === 'reversed' ? reversed(first) : second)]
  if (sides.flat().includes('')) return 'a text is empty'
  if (kind === 'opposed') contrasts.opposedTerms.push(sides)
  else if (kind) contrasts.oppositions[kind as Kind].push(sides)
  else contrasts.patterns.push({ sides, weight: Number(weight), inContext: context !== undefined })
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
