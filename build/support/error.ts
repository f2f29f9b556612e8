/** A fault in what the user gave us. The CLI prints its message alone, so that names the cause and the mend. */
export class InputError extends Error {
  override name = 'InputError'
}
