import { join } from 'node:path'
import { scoreCorrections } from '../../build/models/spelling/fit/score.ts'
import { loadDetector } from '../../build/runtime/detector.ts'
import { readLabelled } from '../../build/sources/labelled.ts'
import { correctionOperations } from '../../functions/operations/table/correction.ts'
import { evalFolder } from '../bench/measure.ts'

export const GENERAL_SETS = ['web', 'tweets', 'essays', 'queries']

export const readSet = (...path) => readLabelled(join(evalFolder, ...path))

/** Scores what `/v1/correct` makes of each text, with `options`. */
export async function scoreModel(model, labelled, options = {}) {
  const corrections = new Map()
  for (const { text } of labelled) {
    corrections.set(
      text,
      (await correctionOperations.correct.answer(model, { text, ...options }, loadDetector())).corrections,
    )
  }
  return scoreCorrections(labelled, (text) => corrections.get(text))
}

export const rounded = (figure) => Number(figure.toFixed(1))
