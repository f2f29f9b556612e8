/** Fits the ranker on labelled texts and on synthetic errors in clean ones. */
import type { Corrector } from '../../../../functions/engine/spelling/corrector.ts'
import type { RankerShard } from '../../../../functions/engine/spelling/formats.ts'
import { FEATURES } from '../../../../functions/engine/spelling/ranker/features.ts'
import type { FittingData } from '../../../cli/fitting-data.ts'
import type { Stage } from '../../../support/progress.ts'
import { Random } from '../../../support/random.ts'
import { Sampler } from './sampler.ts'
import { type Training, train } from './train.ts'

export interface FitOptions {
  /** How many synthetic texts to make. */
  synthetic: number
  seed: number
}

/** Real errors are harder than synthetic ones, and a wrong edit costs more than a missed one: so edits' odds are halved. */
const IN_TEXT: Training = { members: 2, units: 32, epochs: 8, weightDecay: 0.06, oddsOfTyped: 0.5 }
const ALONE: Training = { members: 2, units: 16, epochs: 6, weightDecay: 0.02, oddsOfTyped: 0 }

/** Against the synthetic texts: the weight of all labelled ones, and the number of each other sort of example. */
const SHARES = { labelled: 0.06, callers: 0.01, alone: 0.033 }

export async function fitRanker(
  corrector: Corrector,
  data: FittingData,
  options: FitOptions,
  stage: Stage,
): Promise<RankerShard> {
  const { synthetic, seed } = options
  const random = new Random(seed)
  const sampler = await stage('Gather clean texts', () => new Sampler(corrector, data, random))
  const inText = await stage('Make examples in text', (advance) => [
    ...sampler.labelled(SHARES.labelled * synthetic),
    ...sampler.synthetic(synthetic, advance),
    ...sampler.withCallersWords(SHARES.callers * synthetic),
  ])
  const alone = await stage('Make examples of lone words', (advance) =>
    sampler.alone(SHARES.alone * synthetic, advance),
  )
  return {
    features: FEATURES,
    inText: await stage('Fit the ranker for text', (advance) => train(inText, IN_TEXT, random, advance)),
    alone: await stage('Fit the ranker for lone words', (advance) => train(alone, ALONE, random, advance)),
  }
}
