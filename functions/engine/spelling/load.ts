import type { Format } from '../artifact/format.ts'
import type { Model } from '../model.ts'
import { Corrector } from './corrector.ts'
import {
  contextFormat,
  domainFormat,
  errorsFormat,
  rankerFormat,
  SHARDS,
  variantsFormat,
  wordsFormat,
} from './formats.ts'
import { RESPELLING_SHARD, respellingFormat } from './variants/format.ts'

/** For `model.part(loadCorrector)`. It reads every spelling shard at once. */
export async function loadCorrector(model: Model): Promise<Corrector> {
  const optional = <Data>(format: Format<Data>, name: string) =>
    model.has(name) ? model.shard(format, name) : undefined
  const [words, errors, context, ranker, variants, respelling, domain] = await Promise.all([
    model.shard(wordsFormat, SHARDS.words),
    model.shard(errorsFormat, SHARDS.errors),
    model.shard(contextFormat, SHARDS.context),
    model.shard(rankerFormat, SHARDS.ranker),
    optional(variantsFormat, SHARDS.variants),
    optional(respellingFormat, RESPELLING_SHARD),
    optional(domainFormat, SHARDS.domain),
  ])
  return new Corrector({ words, errors, context, ranker, variants, respelling, domain })
}
