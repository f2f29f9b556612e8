import { expect, test } from 'vitest'
import { readFittingData } from '../../../../../build/cli/fitting-data.ts'
import { fitRanker } from '../../../../../build/models/spelling/fit/fit.ts'
import { scoreCorrections } from '../../../../../build/models/spelling/fit/score.ts'
import { formatRanker, readRanker } from '../../../../../build/models/spelling/pack/ranker.ts'
import { silentStage } from '../../../../../build/support/progress.ts'
import { Model } from '../../../../../functions/engine/model.ts'
import { rankerFormat, SHARDS } from '../../../../../functions/engine/spelling/formats.ts'
import { loadCorrector } from '../../../../../functions/engine/spelling/load.ts'
import { testModel } from '../../../../support/test-model.ts'
import { saved } from '../../../sources/saved.ts'

test('a fit can be repeated, saved and read, and its ranker corrects', async () => {
  const corrector = await testModel.part(loadCorrector)
  const labelled = saved(
    'labelled.jsonl',
    '{"text": "my ordr is late", "edits": [{"start": 3, "end": 7, "to": "order"}]}',
  )
  const files = { labelled: [labelled], text: ['test/fixtures/model/corpus.txt'], pairs: [] }
  const data = await readFittingData(files, silentStage)
  const fitted = async (synthetic) =>
    formatRanker(await fitRanker([[corrector.model, data]], { synthetic, seed: 1 }, silentStage), 'test')
  expect(await fitted(200)).toBe(await fitted(200))

  const ranker = await readRanker(saved('ranker.json', await fitted(6000)))
  const refitted = new Model(testModel.manifest, async () => rankerFormat.encode(ranker), testModel.kernels)
  refitted.shard = (format, name) =>
    name === SHARDS.ranker ? refitted.read(format, name) : testModel.shard(format, name)
  const { corrected } = (await loadCorrector(refitted)).correct('I forgot my pasword at the Zorblat hotel')
  expect(corrected).toBe('I forgot my password at the Zorblat hotel')
})

test('a ranker with an unknown feature is refused', async () => {
  const network = { biases: [0], output: [1], hidden: { luck: [1] } }
  await expect(readRanker(saved('odd.json', JSON.stringify({ inText: network, alone: network })))).rejects.toThrow(
    /luck/,
  )
})

test('scores count right, wrong, missed and ignored edits', () => {
  const edit = (start, end, replacement) => ({ start, end, replacement })
  const labelled = {
    text: 'aa bb cc dd ee',
    edits: [edit(0, 2, 'x'), edit(3, 5, 'y'), edit(6, 8, 'z')],
    ignore: [{ start: 9, end: 11 }],
  }
  const made = [edit(0, 2, 'X'), edit(3, 5, 'wrong'), edit(9, 11, 'free'), edit(12, 14, 'broken')]
  const { mistakes, ...figures } = scoreCorrections([labelled], () => made)
  expect(figures).toEqual({ precision: 100 / 3, recall: 100 / 3, f1: 100 / 3, broken: 200 })
  expect(mistakes.map(({ typed }) => typed)).toEqual(['bb', 'cc', 'ee'])
})
