import type { Model } from '../../../../functions/engine/model.ts'
import { networkFormat } from '../../../../functions/engine/network/format.ts'
import { ContextNetwork } from '../../../../functions/engine/network/network.ts'
import {
  contextFormat,
  domainFormat,
  domainShard,
  errorsFormat,
  rankerFormat,
  SHARDS,
  variantsFormat,
  wordsFormat,
} from '../../../../functions/engine/spelling/formats.ts'
import { Lexicon } from '../../../../functions/engine/spelling/lexicon/lexicon.ts'
import { INFORMAL, isAccepted, LEVEL, logProbOfTraits } from '../../../../functions/engine/spelling/lexicon/traits.ts'
import { usageFormat } from '../../../../functions/engine/spelling/lexicon/usage.ts'
import { ORTHOGRAPHY_SHARD, orthographyFormat } from '../../../../functions/engine/spelling/orthography/format.ts'
import { RESPELLING_SHARD, respellingFormat } from '../../../../functions/engine/spelling/variants/format.ts'
import { Variants } from '../../../../functions/engine/spelling/variants/variants.ts'
import { NOT_FOUND } from '../../../../functions/engine/structures/string-table.ts'
import { loadKernels } from '../../../artifacts/read.ts'
import type { NgramModel } from '../../../sources/ngrams/ngram-model.ts'
import { readShardBytes, readShardFile } from '../../../sources/shard-file.ts'
import type { BuildContext, Shards } from '../../../support/context.ts'
import type { Ingredients } from '../../ingredients.ts'
import { estimateNgrams } from '../../ngrams/kneser-ney.ts'
import { mixIn, type Ngrams, packNgrams, prune, renumber } from '../../ngrams/pack.ts'
import { sentencesOf } from '../../ngrams/sentences.ts'
import { readLanguageModel, readSpellingSources, type SpellingSources } from '../lexicon/sources.ts'
import { addUsage, commonestFirst, gatherTraits } from '../lexicon/traits.ts'
import { readLanguage } from '../orthography/language.ts'
import { rescale } from '../orthography/rescale.ts'
import { packVariants } from '../variants/pack.ts'
import { packDomain } from './domain.ts'
import { packErrors } from './errors.ts'
import { commonRankerPath, defaultRanker, readRanker } from './ranker.ts'
import { packWords } from './words.ts'

/** The weight of a recipe's own sentences, and of its corpus, in a language model that it reads from a file. */
const MIXED_SHARES = { sentences: 0.1, corpus: 0.5 }
/** For a word that the language model lacks: by its level, from none to the seventh. */
const LEVEL_LOG_PROBS = [-19, -11, -13, -16, -17, -18, -19, -19]
const INFORMAL_LOG_PROB = -12.5
const HIGHEST_UNMODELLED_LOG_PROB = -14.5

const logProbOfUnmodelled = (traits: number) =>
  Math.max(
    Math.min(logProbOfTraits(traits), HIGHEST_UNMODELLED_LOG_PROB),
    traits & INFORMAL ? INFORMAL_LOG_PROB : LEVEL_LOG_PROBS[LEVEL.of(traits)],
  )

/** Without a dictionary, or anything learned, every word of the corpus counts as right. */
function acceptedWords({ learned, corpus }: Ingredients, sources: SpellingSources): string[] {
  if (learned) return commonestFirst(learned.words)
  return sources.dictionaries.length > 0 ? [] : corpus.words
}

/** The main language model, and the others with their shares. */
async function languageModels(context: BuildContext, { learned, corpus }: Ingredients, sources: SpellingSources) {
  const { languageModel } = context.recipe.spelling
  const main = languageModel
    ? await readLanguageModel(context.locate(languageModel))
    : (learned?.ngrams ?? estimateNgrams(corpus))
  const others: [NgramModel, number][] = []
  if (languageModel && learned) others.push([learned.ngrams, MIXED_SHARES.corpus])
  if (sources.sentences.length > 0)
    others.push([estimateNgrams(sentencesOf(sources.sentences)), MIXED_SHARES.sentences])
  return { main, others }
}

async function buildFromScratch(context: BuildContext, ingredients: Ingredients, sources: SpellingSources) {
  const { stage } = context
  const section = context.recipe.spelling
  const { main, others } = await stage('Read the language model', () => languageModels(context, ingredients, sources))
  const language = await readLanguage(context, ingredients.corpus, sources)
  const traits = language?.traits ?? gatherTraits(sources, ingredients.startWords, acceptedWords(ingredients, sources))
  const modelWords = [main.words, ...others.map(([model]) => model.words)]
    .flat()
    .filter((key) => !language || isAccepted(traits.get(key) ?? 0))
  const usage = section.usage ? await readShardFile(usageFormat, context.locate(section.usage)) : undefined
  if (usage) addUsage(traits, modelWords, usage, sources)
  const words = await stage('Index the words', () => packWords(traits, modelWords, section, sources, usage, language))
  const lexicon = new Lexicon(words)
  const orthography = language?.packOrthography(lexicon)

  // Text has its typos too, and their n-grams would vouch for them.
  const isWrong = (key: string) => sources.dictionaries.length > 0 && !isAccepted(lexicon.traitsOf(key))
  const { size, boundary } = lexicon
  const rightWords = { size, boundary, idOf: (key: string) => (isWrong(key) ? NOT_FOUND : lexicon.idOf(key)) }
  const trained = section.network ? await readShardFile(networkFormat, context.locate(section.network)) : undefined
  const { ngrams: mixed, network } = await stage('Mix the language models', () => {
    const general = language
      ? rescale(renumber(main, rightWords), trained, lexicon, language.usage)
      : { ngrams: renumber(main, rightWords, (id) => logProbOfUnmodelled(lexicon.traitsAt(id))), network: trained }
    const mix = (soFar: Ngrams, [model, share]: [NgramModel, number]) =>
      mixIn(soFar, renumber(model, rightWords), share)
    return { ...general, ngrams: others.reduce(mix, general.ngrams) }
  })
  const ngrams = await stage('Pack the language model', (advance) =>
    packNgrams(prune(mixed, section.maxNgrams, advance)),
  )

  const variants = await packVariants(sources.replacements, ingredients.learned)
  const ranker = language
    ? await readRanker(context.locate(commonRankerPath(Boolean(network))))
    : defaultRanker({ hasDictionary: sources.dictionaries.length > 0 })
  return stage('Find confusable words', (advance): Shards => {
    const parts = {
      words,
      context: { ngrams },
      orthography,
      variants: new Variants(variants, ingredients.learned?.respelling),
      network: network ? new ContextNetwork(network, loadKernels().network) : undefined,
    }
    return {
      [SHARDS.words]: wordsFormat.encode(words),
      [SHARDS.errors]: errorsFormat.encode(packErrors(parts, sources, advance)),
      [SHARDS.context]: contextFormat.encode(parts.context),
      [SHARDS.ranker]: rankerFormat.encode(ranker),
      ...(language && network && { [SHARDS.network]: networkFormat.encode(network) }),
      ...(language && { [SHARDS.usage]: usageFormat.encode(language.usage) }),
      ...(orthography && { [ORTHOGRAPHY_SHARD]: orthographyFormat.encode(orthography) }),
    }
  })
}

async function buildOnBase(base: Model, context: BuildContext, ingredients: Ingredients, sources: SpellingSources) {
  const own = gatherTraits(sources, [], ingredients.learned ? commonestFirst(ingredients.learned.words) : [])
  const replaced = sources.replacements.map(([typed]) => typed)
  if (own.size + replaced.length === 0) return {}
  const additions = { own, replaced, ngrams: ingredients.learned?.ngrams, share: context.recipe.spelling.domainShare }
  const { domain, depth } = await context.stage('Add the new words', () => packDomain(base, additions))
  return { [domainShard(depth)]: domainFormat.encode(domain) }
}

export async function buildSpelling(context: BuildContext, ingredients: Ingredients): Promise<Shards> {
  const { base, recipe } = context
  const sources = await context.stage('Read the word lists', () => readSpellingSources(context))
  const shards: Shards = base?.has(SHARDS.words)
    ? await buildOnBase(base, context, ingredients, sources)
    : await buildFromScratch(context, ingredients, sources)

  const { ranker, network, usage } = recipe.spelling
  if (network) shards[SHARDS.network] ??= await readShardBytes(networkFormat, context.locate(network))
  if (usage) shards[SHARDS.usage] = await readShardBytes(usageFormat, context.locate(usage))
  if (ranker) shards[SHARDS.ranker] = rankerFormat.encode(await readRanker(context.locate(ranker)))
  const variants = await packVariants(sources.replacements, ingredients.learned, base)
  const respelling = ingredients.learned?.respelling
  if (respelling || variants.confidences.length > 0) shards[SHARDS.variants] = variantsFormat.encode(variants)
  if (respelling) shards[RESPELLING_SHARD] = respellingFormat.encode(respelling)
  return shards
}
