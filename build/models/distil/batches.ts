/** Deals examples into batches of texts that are alike, since it is those that a ranking has to tell apart. */
import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { dot } from '../../../functions/engine/vectors/arithmetic.ts'
import type { Random } from '../../support/random.ts'

/** A direction is refined this many times, each on this many random pairs. Rougher splits vary more between epochs. */
const REFINEMENT = { rounds: 2, pairs: 32 }

interface Example {
  target: Float32Array
}

/** A direction along which the targets differ much. */
function spreadOf(examples: Example[], random: Random): Float32Array {
  const any = () => random.pick(examples).target
  let direction = addScaled(any().slice(), any(), -1)
  for (let round = 0; round < REFINEMENT.rounds; round++) {
    const refined = new Float32Array(direction.length)
    for (let pair = 0; pair < REFINEMENT.pairs; pair++) {
      const [a, b] = [any(), any()]
      const sign = Math.sign(dot(a, direction) - dot(b, direction))
      addScaled(addScaled(refined, a, sign), b, -sign)
    }
    direction = refined
  }
  return direction
}

/** Halves the examples again and again, as a random projection tree does. Only the last batch may be smaller. */
export function batchesOfAlike<Item extends Example>(examples: Item[], size: number, random: Random): Item[][] {
  if (examples.length <= size) return [examples]
  const direction = spreadOf(examples, random)
  const places = examples.map(({ target }) => dot(target, direction))
  const sorted = [...examples.keys()].sort((a, b) => places[a] - places[b]).map((at) => examples[at])
  const half = size * Math.ceil(examples.length / size / 2)
  return [sorted.slice(0, half), sorted.slice(half)].flatMap((part) => batchesOfAlike(part, size, random))
}
