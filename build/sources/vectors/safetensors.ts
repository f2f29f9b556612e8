/** One matrix of a safetensors file: the length of a JSON header (u64), the header, and the tensors' bytes. */
import { open } from 'node:fs/promises'
import * as v from 'valibot'
import { count } from '../../../functions/engine/artifact/format.ts'
import { InputError } from '../../support/error.ts'

const PREAMBLE_BYTES = 8
/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000

const matrixEntry = v.object({
  dtype: v.literal('F32'),
  shape: v.strictTuple([count, count]),
  data_offsets: v.strictTuple([count, count]),
})

export async function readTensor(path: string, name: string): Promise<{ rows: number; values: Float32Array }> {
  const file = await open(path)
  const damaged = new InputError(`${path} is not a safetensors file, or is cut short.`)
  try {
    const { size } = await file.stat()
    const read = async (start: number, length: number) => {
      if (start + length > size) throw damaged
      return (await file.read(new Uint8Array(length), 0, length, start)).buffer.buffer
    }
    const headerBytes = Number(new DataView(await read(0, PREAMBLE_BYTES)).getBigUint64(0, true))
    if (headerBytes > MAX_HEADER_BYTES) throw damaged
    const text = new TextDecoder().decode(await read(PREAMBLE_BYTES, headerBytes))
    const header = v.safeParse(v.pipe(v.string(), v.parseJson(), v.record(v.string(), v.unknown())), text)
    if (!header.success) throw damaged

    const entry = v.safeParse(matrixEntry, header.output[name])
    if (!entry.success) throw new InputError(`${path} has no matrix of 32-bit floats named "${name}".`)
    const [[rows, columns], [start, end]] = [entry.output.shape, entry.output.data_offsets]
    if (end - start !== rows * columns * Float32Array.BYTES_PER_ELEMENT) throw damaged
    return { rows, values: new Float32Array(await read(PREAMBLE_BYTES + headerBytes + start, end - start)) }
  } finally {
    await file.close()
  }
}
