import type { Model } from '../../../../functions/engine/model.ts'
import { SHARDS, type VariantsShard, variantsFormat } from '../../../../functions/engine/spelling/formats.ts'
import { packStringList, packStringTable, StringList } from '../../../../functions/engine/structures/string-table.ts'
import type { Misspelling } from '../../../sources/misspellings.ts'
import type { Learned, Variants } from './learned.ts'

/** The recipe's own replacements are nearly certain, yet a caller's highest thresholds can still hold them back. */
const REPLACEMENT_CONFIDENCE = 0.97

async function variantsOf(base?: Model): Promise<Variants> {
  if (!base?.has(SHARDS.variants)) return new Map()
  const { variants, standards, confidences } = await base.shard(variantsFormat, SHARDS.variants)
  const standardList = new StringList(standards)
  const keys = new StringList(variants).toArray()
  return new Map(keys.map((key, at) => [key, { standard: standardList.at(at), confidence: confidences[at] }]))
}

/** The base's variants, then those learned from the corpus, then the recipe's own. The last to name a spelling holds. */
export async function packVariants(
  replacements: Misspelling[],
  learned?: Learned,
  base?: Model,
): Promise<VariantsShard> {
  const all: Variants = new Map([...(await variantsOf(base)), ...(learned?.variants ?? [])])
  for (const [typed, standard] of replacements) all.set(typed, { standard, confidence: REPLACEMENT_CONFIDENCE })
  return {
    variants: packStringTable([...all.keys()]),
    standards: packStringList(Array.from(all.values(), ({ standard }) => standard)),
    confidences: Float32Array.from(all.values(), ({ confidence }) => confidence),
  }
}
