import * as v from 'valibot'
import { inject } from 'vitest'
import { openModel } from '../../build/artifacts/read.ts'

export const testModel = await openModel('en', inject('artifacts'))

/** A route's reply without HTTP, checked against the route's own schemas. */
export async function ask(route, request, model = testModel) {
  const reply = await route.answer(model, v.parse(route.request, request))
  v.parse(route.reply, reply)
  return reply
}
