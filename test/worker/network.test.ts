import { expect, test } from 'vitest'
import kernel from '../../dist/kernels/network.wasm'
import { ContextNetwork } from '../../functions/engine/network/network.ts'
import { plainScorer, plainWeights, randomNetwork } from '../support/plain-network.ts'

test('the network kernel runs in workerd', () => {
  const data = randomNetwork({ embeddingSize: 32, stateSize: 32, hiddenSize: 32 }, 50)
  const network = new ContextNetwork(data, kernel)
  network.read([0, 20, 21, 22, 0], 5)
  network.focus(1, 3)
  expect(network.logProb(30)).toBeCloseTo(plainScorer(plainWeights(data), [0, 20], [22, 0])(30), 2)
})
