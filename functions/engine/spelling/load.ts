import type { Format } from '../artifact/format.ts'
import { Catalogue } from '../catalogue/catalogue.ts'
import { CATALOGUE_SHARD, catalogueFormat } from '../catalogue/format.ts'
import type { Model } from '../model.ts'
import { networkFormat } from '../network/format.ts'
import { ContextNetwork } from '../network/network.ts'
import { Corrector, type OwnParts } from './corrector.ts'
import {
  contextFormat,
  domainFormat,
  domainShard,
  errorsFormat,
  rankerFormat,
  SHARDS,
  variantsFormat,
  wordsFormat,
} from './formats.ts'
import { usageFormat } from './lexicon/usage.ts'
import { ORTHOGRAPHY_SHARD, orthographyFormat } from './orthography/format.ts'
import { LESSONS_SHARD, lessonsFormat } from './own/format.ts'
import { Lessons } from './own/lessons.ts'
import { Ranker } from './ranker/ranker.ts'
import { SpellingModel } from './spelling-model.ts'
import { RESPELLING_SHARD, respellingFormat } from './variants/format.ts'
import { Variants } from './variants/variants.ts'

/** What each model in a chain of `extends` added, in order. */
export function loadDomains(model: Model) {
  const domains = []
  while (model.has(domainShard(domains.length))) domains.push(model.shard(domainFormat, domainShard(domains.length)))
  return Promise.all(domains)
}

async function loadOwnParts(model: Model): Promise<OwnParts> {
  const [lessons, catalogue] = await Promise.all([
    model.has(LESSONS_SHARD) ? model.shard(lessonsFormat, LESSONS_SHARD) : undefined,
    model.has(CATALOGUE_SHARD) ? model.shard(catalogueFormat, CATALOGUE_SHARD) : undefined,
  ])
  return { lessons: lessons && new Lessons(lessons), catalogue: catalogue && new Catalogue(catalogue) }
}

/** For `model.part(loadCorrector)`. It reads every spelling shard at once. */
export async function loadCorrector(model: Model, { withNetwork = true } = {}): Promise<Corrector> {
  const optional = <Data>(format: Format<Data>, name: string) =>
    model.has(name) ? model.shard(format, name) : undefined
  const loadNetwork = async (name: string) =>
    withNetwork && model.has(name)
      ? new ContextNetwork(await model.shard(networkFormat, name), model.kernels.network)
      : undefined
  const [
    words,
    errors,
    context,
    ranker,
    usage,
    variants,
    respelling,
    orthography,
    domains,
    own,
    network,
    domainNetwork,
  ] = await Promise.all([
    model.shard(wordsFormat, SHARDS.words),
    model.shard(errorsFormat, SHARDS.errors),
    model.shard(contextFormat, SHARDS.context),
    model.shard(rankerFormat, SHARDS.ranker),
    optional(usageFormat, SHARDS.usage),
    optional(variantsFormat, SHARDS.variants),
    optional(respellingFormat, RESPELLING_SHARD),
    optional(orthographyFormat, ORTHOGRAPHY_SHARD),
    loadDomains(model),
    loadOwnParts(model),
    loadNetwork(SHARDS.network),
    loadNetwork(SHARDS.domainNetwork),
  ])

  const parts = {
    words,
    errors,
    context,
    usage,
    orthography,
    domains,
    network,
    domainNetwork,
    variants: variants && new Variants(variants, respelling),
  }
  return new Corrector(new SpellingModel(parts), new Ranker(ranker), own)
}
