import { expect, test } from 'vitest'
import { checkBudget } from '../../../build/artifacts/budget.ts'

const modelOf = (megabytes) => ({
  name: 'big',
  shards: Object.fromEntries(Object.entries(megabytes).map(([shard, size]) => [shard, { bytes: size * 1e6 }])),
})

test('a model is refused only past what an isolate holds, with its largest feature and the excess', () => {
  const sizes = { 'spelling/index': 24, 'vectors/0': 20, 'vectors/1': 20, 'wordnet/0': 16 }
  expect(() => checkBudget(modelOf(sizes))).not.toThrow()
  expect(() => checkBudget(modelOf({ ...sizes, 'vectors/2': 5 }))).toThrow(
    /85.0+ MB \(vectors 45.0+ MB, spelling.*Shed 5.0+ MB: keep fewer words or dimensions in the recipe's "vectors"/,
  )
})

test('a shard that KV cannot hold is refused by name', () => {
  expect(() => checkBudget(modelOf({ 'spelling/ngrams': 27 }))).toThrow(/spelling\/ngrams takes 27.*"spelling" section/)
})
