/** A ranker as a file. Weights are kept by the name of their feature, so a file need only have the features that it uses. */
import * as v from 'valibot'
import {
  HYPOTHESIS_FEATURES,
  RETIRED_FEATURES,
  SITE_FEATURES,
} from '../../../../functions/engine/spelling/evidence/features.ts'
import type { RankerShard } from '../../../../functions/engine/spelling/formats.ts'
import type { Weights } from '../../../../functions/engine/spelling/ranker/perceptron.ts'
import { readJson } from '../../../sources/text-file.ts'
import { InputError } from '../../../support/error.ts'
import { packagePath } from '../../../support/paths.ts'

const KNOWN_FEATURES = Object.keys({ ...SITE_FEATURES, ...HYPOTHESIS_FEATURES, ...RETIRED_FEATURES })

const units = v.array(v.number())
const perceptron = v.pipe(
  v.object({ biases: units, output: units, hidden: v.record(v.picklist(KNOWN_FEATURES, 'no such feature'), units) }),
  v.check(
    ({ biases, output, hidden }) => [output, ...Object.values(hidden)].every(({ length }) => length === biases.length),
    'every row must have as many numbers as "biases"',
  ),
)
const rankerFile = v.object({ inText: perceptron, alone: perceptron })
type NamedWeights = v.InferOutput<typeof perceptron>

function shardOf({ inText, alone }: v.InferOutput<typeof rankerFile>): RankerShard {
  const features = Object.keys({ ...inText.hidden, ...alone.hidden })
  const toWeights = ({ biases, output, hidden }: NamedWeights): Weights => ({
    hidden: Float32Array.from(features.flatMap((feature) => hidden[feature] ?? biases.map(() => 0))),
    biases: Float32Array.from(biases),
    output: Float32Array.from(output),
  })
  return { features, inText: toWeights(inText), alone: toWeights(alone) }
}

export async function readRanker(path: string): Promise<RankerShard> {
  const file = v.safeParse(rankerFile, await readJson(path))
  if (file.success) return shardOf(file.output)
  const [issue] = file.issues
  throw new InputError(`${path} is not a ranker from "nearword fit": ${v.getDotPath(issue)}: ${issue.message}`)
}

/** Fitted on several languages together, so that it serves any model that has an orthography. */
export const commonRankerPath = (hasNetwork: boolean) =>
  packagePath('build', 'recipes', 'common', hasNetwork ? 'ranker-with-network.json' : 'ranker.json')

/** JSON with a line for each feature. It records the command that made it. */
export function formatRanker({ features, inText, alone }: RankerShard, command: string): string {
  const row = (values: Float32Array) => Array.from(values, (value) => Number(value.toFixed(3)))
  const named = ({ hidden, biases, output }: Weights) => {
    const rowOf = (place: number) => row(hidden.subarray(place * biases.length, (place + 1) * biases.length))
    const rows = features.map((feature, place) => [feature, rowOf(place)] as const)
    return {
      biases: row(biases),
      output: row(output),
      hidden: Object.fromEntries(rows.filter(([, values]) => values.some(Boolean))),
    }
  }
  const json = JSON.stringify({ command, inText: named(inText), alone: named(alone) }, null, 2)
  return `${json.replace(/\[[-\d.,\s]+\]/g, (numbers) => numbers.replace(/\s/g, ''))}\n`
}

/** A weighted sum as a perceptron: one unit carries it where it is positive, and one where it is negative. */
function linear(bias: number, weights: Record<string, number>): NamedWeights {
  const hidden = Object.fromEntries(Object.entries(weights).map(([feature, weight]) => [feature, [weight, -weight]]))
  return { biases: [bias, -bias], output: [1, -1], hidden }
}

/** The noisy channel's own odds, tempered, with more doubt about what is often right in any language. */
export function defaultRanker({ hasDictionary }: { hasDictionary: boolean }): RankerShard {
  // A corpus alone lacks many right words, so being unknown says much less.
  const doubt = hasDictionary ? 0 : 3
  return shardOf({
    inText: linear(-4.5 - doubt, {
      odds: 6,
      unknown: 1,
      squeezed: 2 + doubt,
      callers: 2 + doubt,
      confused: 4 + doubt,
      addsApostrophe: 1,
      capitalInside: -3,
      upperCase: -1,
      repeated: -2,
      unknownShare: -1.5,
      twoEdits: -1,
      moreEdits: -2,
      otherInitial: -1,
      split: -1 - doubt,
      manyPieces: -2,
      shortPiece: -1.5,
      letterForSpace: 0,
      movedSpace: -doubt,
      signForLetter: -doubt,
    }),
    alone: linear(0, { prior: 3.5, cost: -5 }),
  })
}
