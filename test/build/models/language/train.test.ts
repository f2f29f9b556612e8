import { expect, test } from 'vitest'
import { readLanguages } from '../../../../build/models/language/sources.ts'
import { trainDetector } from '../../../../build/models/language/train.ts'
import { Detector } from '../../../../functions/engine/language/detector.ts'
import { detectorFormat } from '../../../../functions/engine/language/format.ts'
import { folderWith } from '../../../support/folder.ts'

const languageOf = (text) => ({ prior: 1, shares: new Map(text.split(' ').map((word, at) => [word, 0.1 / (at + 1)])) })
const written = {
  soft: languageOf('lumá nolo mela luno malo nela lomu kritz'),
  hard: languageOf('krat tzik brak trik kratz britz tzak'),
}
const train = () =>
  detectorFormat.encode({
    ...trainDetector(written, { words: 200, rows: 20, examples: 4000 }),
    command: '',
    sources: [],
  })

test('a trained detector knows listed words, their bare forms, and other words by their letters', () => {
  const detector = new Detector(detectorFormat.decode(train()))
  const texts = ['luma nolo', 'krat brak', 'kritz kritz', 'nelomu malu', 'trakbrik tzat']
  expect(detector.detectAll(texts)).toEqual(['soft', 'hard', 'soft', 'soft', 'hard'])
})

test('the same words give the same bytes', () => expect(train()).toEqual(train()))

test('a missing list is named', () =>
  expect(readLanguages(folderWith(), folderWith())).rejects.toThrow('large_en.msgpack.gz is missing'))
