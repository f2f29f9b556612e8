import * as v from 'valibot'
import { inject } from 'vitest'
import { openModel } from '../../build/artifacts/read.ts'
import { loadDetector } from '../../build/runtime/detector.ts'

export const testModel = await openModel('en', inject('artifacts'))

/** An operation's reply without HTTP, checked against the operation's own schemas. */
export async function ask(operation, request, model = testModel) {
  const reply = await operation.answer(model, v.parse(operation.request, request), loadDetector())
  v.parse(operation.reply, reply)
  return reply
}
