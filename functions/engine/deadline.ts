/** This file imports nothing, so that the client can share it with the server. */

export class DeadlineError extends Error {}

/** Settles as `work` does, or fails when that has taken too long. The work itself is not cancelled. */
export async function within<Value>(
  milliseconds: number,
  work: Promise<Value>,
  lateError = (): Error => new DeadlineError(`no answer in ${Math.round(milliseconds)} ms`),
): Promise<Value> {
  let timer: ReturnType<typeof setTimeout> | undefined
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(lateError()), milliseconds)
  })
  try {
    return await Promise.race([work, deadline])
  } finally {
    clearTimeout(timer)
  }
}
