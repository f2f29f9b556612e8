/** How words are used in the wild, right or wrong: this tells a name or a foreign word from a typo that no list has. */
import * as v from 'valibot'
import { type DataOf, defineFormat } from '../../artifact/format.ts'
import { BitField } from '../../structures/bit-field.ts'
import { lookUpText } from '../../structures/fingerprint-table.ts'

export const usageFormat = defineFormat({
  kind: 'spelling-usage',
  version: 1,
  /** The command that counted it. */
  meta: { command: v.string() },
  /** A fingerprint table by word. It holds no text. */
  sections: { table: Uint16Array },
  check: ({ table }) => table.length > 0,
})
export type UsageShard = DataOf<typeof usageFormat>

/** An entry is 0 for a word that was never seen. */
const OWN = new BitField(0, 6)
const FOREIGN = new BitField(6, 6)
const CAPITALS = new BitField(12, 3)

/** What a word that was never seen counts as. Frequency lists end a little above it. */
export const UNSEEN_LOG_PROB = -19
const NATS_PER_STEP = 0.25

const stepsOf = (logProb: number) => Math.max(0, Math.round((logProb - UNSEEN_LOG_PROB) / NATS_PER_STEP))

export interface Usage {
  /** In the model's language. */
  logProb: number
  /** In the other language where it is commonest. */
  foreignLogProb: number
  /** How often it has a capital inside a sentence, from 0 to 1, if it was seen often enough to tell. */
  capitalShare?: number
}

export function packUsage({ logProb, foreignLogProb, capitalShare }: Usage): number {
  const capitals = capitalShare === undefined ? 0 : 1 + Math.round(capitalShare * (CAPITALS.max - 1))
  return CAPITALS.set(FOREIGN.set(OWN.set(0, stepsOf(logProb)), stepsOf(foreignLogProb)), capitals)
}

export const usageOf = (shard: UsageShard | undefined, key: string): Usage =>
  unpackUsage(shard ? Math.max(0, lookUpText(shard.table, key)) : 0)

export function unpackUsage(entry: number): Usage {
  return {
    logProb: UNSEEN_LOG_PROB + OWN.of(entry) * NATS_PER_STEP,
    foreignLogProb: UNSEEN_LOG_PROB + FOREIGN.of(entry) * NATS_PER_STEP,
    capitalShare: CAPITALS.of(entry) === 0 ? undefined : (CAPITALS.of(entry) - 1) / (CAPITALS.max - 1),
  }
}
