import type { Model } from '../../../functions/engine/model.ts'
import {
  COLLOCATIONS_SHARD,
  collocationsFormat,
  loadCollocations,
} from '../../../functions/engine/relevance/collocations.ts'
import {
  FREQUENCIES_SHARD,
  frequenciesFormat,
  loadFrequencies,
  packVariants,
  rarityOf,
} from '../../../functions/engine/relevance/frequencies.ts'
import { packStringTable, StringList } from '../../../functions/engine/structures/string-table.ts'
import { keyOf } from '../../../functions/engine/text/tokenize.ts'
import { readAll } from '../../sources/read-all.ts'
import { readObscenities, readWordList } from '../../sources/word-list.ts'
import type { BuildContext, Shards } from '../../support/context.ts'
import type { Ingredients } from '../ingredients.ts'
import type { Learned } from '../spelling/variants/learned.ts'
import { blendCollocations, findCollocations, packCollocations } from './collocations.ts'
import { mixShares, sharesOfCorpus, sharesOfModel, sharesOfRanking } from './shares.ts'

async function readLists({ recipe, locate }: BuildContext) {
  const read = async (references: string[], reader: (path: string) => Promise<string[]>) =>
    (await readAll(references.map(locate), reader)).map(keyOf)
  const { spokenWords, stopWords } = recipe.relevance
  return {
    spokenWords: await read(spokenWords ? [spokenWords] : [], readWordList),
    stopWords: await read(stopWords, readWordList),
    obscenities: await read(recipe.spelling.obscenities, readObscenities),
  }
}

async function inheritFrom(base: Model | undefined) {
  if (!base?.has(FREQUENCIES_SHARD)) return undefined
  const frequencies = await base.part(loadFrequencies)
  return {
    shares: sharesOfModel(frequencies),
    stopWords: frequencies.stopWords.toArray(),
    collocations: await base.part(loadCollocations),
    withheld: new StringList((await base.shard(collocationsFormat, COLLOCATIONS_SHARD)).withheld).toArray(),
  }
}

function variantIds(learned: Learned | undefined, ids: Map<string, number>): Map<string, number> {
  const variants = new Map<string, number>()
  for (const [variant, { standard }] of learned?.variants ?? []) {
    const id = ids.get(standard)
    if (id !== undefined && !ids.has(variant)) variants.set(variant, id)
  }
  return variants
}

export async function buildRelevance(context: BuildContext, { corpus, learned }: Ingredients): Promise<Shards> {
  const settings = context.recipe.relevance
  const lists = await readLists(context)
  const hasOwnWords = [corpus.words, ...Object.values(lists)].some(({ length }) => length > 0)
  if (context.base && !hasOwnWords) return {}
  const base = await inheritFrom(context.base)

  return context.stage('Count collocations', (advance) => {
    const own = sharesOfCorpus(corpus, learned)
    const general = mixShares([
      [sharesOfRanking(lists.spokenWords), 1],
      [base?.shares ?? new Map(), 1],
    ])
    const shares = mixShares([
      [own, settings.corpusShare],
      [general, 1 - settings.corpusShare],
    ])
    const commonest = [...shares].sort((a, b) => b[1] - a[1]).slice(0, settings.maxWords)
    const ids = new Map(commonest.map(([word], id) => [word, id]))

    const stopWords = new Set([...(base?.stopWords ?? []), ...lists.stopWords])
    const withheld = new Set([...(base?.withheld ?? []), ...lists.obscenities])
    const mayCollocate = (word: string) => ids.has(word) && !stopWords.has(word) && !withheld.has(word)
    const found = findCollocations(corpus, mayCollocate, settings, advance)
    const collocations = commonest.map(([word, share]) =>
      blendCollocations(
        found.get(word) ?? [],
        base?.collocations.of(word).filter((collocation) => mayCollocate(collocation.word)) ?? [],
        (settings.corpusShare * (own.get(word) ?? 0)) / share,
      ),
    )

    return {
      [FREQUENCIES_SHARD]: frequenciesFormat.encode({
        words: packStringTable([...ids.keys()]),
        rarities: Uint16Array.from(commonest, ([, share]) => rarityOf(share)),
        stopWords: packStringTable([...stopWords]),
        variants: packVariants(variantIds(learned, ids)),
      }),
      [COLLOCATIONS_SHARD]: packCollocations(collocations, ids, [...withheld], settings.maxCollocations),
    }
  })
}
