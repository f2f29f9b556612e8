/**
 * Adapts a base's network to a corpus. A network can learn a message by heart, so it never sees one: it reads only the
 * phrases that enough sources share. It forgets some general language too, so it judges only passages of its domain.
 */
import { networkFormat } from '../../../functions/engine/network/format.ts'
import { DASH, SYMBOL_NAMES } from '../../../functions/engine/network/symbols.ts'
import { SHARDS } from '../../../functions/engine/spelling/formats.ts'
import { BREAK, type Corpus } from '../../counts/corpus.ts'
import { sharedPhrases } from '../../counts/shared-phrases.ts'
import { sum } from '../../support/arithmetic.ts'
import type { BuildContext, Shards } from '../../support/context.ts'
import { TextCollector } from './text.ts'
import { trainNetwork } from './train.ts'

/** How much is read, and how much is trained on: about two seconds and six on one core. */
const MOST_WORDS = { read: 500_000, trained: 150_000 }
const MOST_EPOCHS = 3
/** From fewer words the domain's n-grams learn all that there is. */
const FEWEST_WORDS = 2000
/** Stands for the rest of a sentence. Like any mark it is only context, and never predicted. */
const CUT = SYMBOL_NAMES[DASH]

/** `corpus` has only right words. */
export async function adaptNetwork({ base, recipe, stage }: BuildContext, corpus: Corpus): Promise<Shards> {
  if (!base?.has(SHARDS.network) || recipe.spelling.network || !recipe.learning.network) return {}
  if (corpus.tokens < FEWEST_WORDS) return {}
  return stage('Adapt the context network', async (advance): Promise<Shards> => {
    const collector = new TextCollector()
    for (const phrase of sharedPhrases(corpus, MOST_WORDS.read)) {
      const keys = phrase.filter((id) => id !== BREAK).map((id) => corpus.words[id])
      collector.addKeys([...(phrase[0] === BREAK ? [] : [CUT]), ...keys, ...(phrase.at(-1) === BREAK ? [] : [CUT])])
    }
    const start = await base.read(networkFormat, base.has(SHARDS.domainNetwork) ? SHARDS.domainNetwork : SHARDS.network)
    const text = collector.finish({ start, minCount: corpus.sources.minCount })
    const words = sum(text.counts)
    if (words < FEWEST_WORDS) return {}
    // With one thread, the same corpus gives the same bytes.
    const settings = { epochs: Math.min(MOST_EPOCHS, MOST_WORDS.trained / words), threads: 1 }
    const { network } = await trainNetwork(text, settings, { start, advance, command: start.command })
    return { [SHARDS.domainNetwork]: networkFormat.encode(network) }
  })
}
