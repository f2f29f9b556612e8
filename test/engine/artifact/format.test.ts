import fc from 'fast-check'
import * as v from 'valibot'
import { expect, test } from 'vitest'
import { count, defineFormat } from '../../../functions/engine/artifact/format.ts'
import { describeShard, verifyShard } from '../../../functions/engine/artifact/manifest.ts'
import { decodePointer, encodePointer } from '../../../functions/engine/artifact/pointer.ts'
import { isModelFault } from '../../../functions/engine/error.ts'
import { toyRelease } from '../../store/toy-models.ts'

const declaration = {
  kind: 'sample',
  version: 2,
  meta: { name: v.string(), rows: count },
  sections: { flags: Uint8Array, table: { ids: Uint32Array, weights: Float64Array } },
  check: ({ rows, flags }) => rows === flags.length,
}
const format = defineFormat(declaration)
const samples = fc
  .record({
    name: fc.string({ unit: 'grapheme' }),
    flags: fc.uint8Array(),
    ids: fc.uint32Array(),
    weights: fc.float64Array({ noNaN: true }),
  })
  .map(({ name, flags, ids, weights }) => ({ name, rows: flags.length, flags, table: { ids, weights } }))
const sample = {
  name: 'ab',
  rows: 1,
  flags: Uint8Array.of(7),
  table: { ids: Uint32Array.of(1, 2), weights: new Float64Array() },
}

const fault = (code) => expect.objectContaining({ code })
const flip = (bytes, bit) =>
  bytes.map((byte, at) => (at === (bit >> 3) % bytes.length ? byte ^ (1 << (bit & 7)) : byte))

function expectReadOrRefused(read) {
  try {
    read()
  } catch (error) {
    if (!isModelFault(error)) throw error
  }
}

test('what is written is read back, from any offset in a buffer', () => {
  fc.assert(
    fc.property(samples, fc.nat(17), (data, offset) => {
      const bytes = format.encode(data)
      const shifted = new Uint8Array(bytes.length + offset).subarray(offset)
      shifted.set(bytes)
      expect(format.decode(shifted)).toEqual(data)
    }),
  )
})

test('sections are aligned views, not copies', () => {
  const bytes = format.encode(sample)
  const { flags, table } = format.decode(bytes)
  for (const section of [flags, table.ids]) {
    expect(section.buffer).toBe(bytes.buffer)
    expect(section.byteOffset % 16).toBe(0)
  }
})

test('the container keeps its bytes', () => {
  expect(Buffer.from(format.encode(sample)).toString('hex')).toMatchInlineSnapshot(
    `"4e57524445000000de0005a46b696e64a673616d706c65a776657273696f6e02a9746f6b656e697a657202a46d657461de0002a46e616d65a26162a4726f777301a76c656e67746873930102000000000700000000000000000000000000000001000000020000000000000000000000"`,
  )
})

test.each([
  ['a newer version', { version: 3 }, 'artifact_too_new'],
  ['an older version', { version: 1 }, 'artifact_too_old'],
  ['another kind', { kind: 'other' }, 'artifact_corrupt'],
  ['fewer sections', { sections: { flags: Uint8Array } }, 'artifact_corrupt'],
  ['less in its header', { meta: { rows: count } }, 'artifact_corrupt'],
])('a shard with %s is refused', (_what, change, code) => {
  expect(() => format.decode(defineFormat({ ...declaration, ...change }).encode(sample))).toThrow(fault(code))
})

test('older versions open through a chain of upgrades', () => {
  const first = defineFormat({ kind: 'chain', version: 1, meta: {}, sections: { values: Uint8Array } })
  const second = defineFormat({
    ...{ kind: 'chain', version: 2, meta: {}, sections: { values: Uint16Array } },
    upgrade: { from: first, convert: ({ values }) => ({ values: Uint16Array.from(values) }) },
  })
  const third = defineFormat({
    ...{ kind: 'chain', version: 3, meta: { size: count }, sections: { values: Uint16Array } },
    upgrade: { from: second, convert: ({ values }) => ({ values, size: values.length }) },
  })
  const stored = first.encode({ values: Uint8Array.of(7, 8) })
  expect(third.decode(stored)).toEqual({ values: Uint16Array.of(7, 8), size: 2 })
  expect(() => third.decode(stored.slice(0, -1))).toThrow(fault('artifact_corrupt'))
})

test.each([
  [0, 'artifact_too_old'],
  [99, 'artifact_too_new'],
])('a shard of tokenizer %i is refused', (version, code) => {
  const bytes = Buffer.from(format.encode(sample))
  bytes[bytes.indexOf('tokenizer') + 'tokenizer'.length] = version
  expect(() => format.decode(bytes)).toThrow(fault(code))
})

test('parts that disagree are neither written nor read', () => {
  const wrong = { ...sample, rows: 2 }
  expect(() => format.encode(wrong)).toThrow('disagree')
  const bytes = defineFormat({ ...declaration, check: undefined }).encode(wrong)
  expect(() => format.decode(bytes)).toThrow(fault('artifact_corrupt'))
})

test('a shard cut short, or with bytes added, is refused', () => {
  fc.assert(
    fc.property(samples, fc.nat(), fc.uint8Array({ minLength: 1 }), (data, cut, added) => {
      const bytes = format.encode(data)
      for (const damaged of [bytes.slice(0, cut % bytes.length), Uint8Array.of(...bytes, ...added)]) {
        expect(() => format.decode(damaged)).toThrow(fault('artifact_corrupt'))
      }
    }),
  )
})

test('no damage makes the reader fail without a cause, or spoils its next read', () => {
  const bytes = format.encode(sample)
  for (let bit = 0; bit < bytes.length * 8; bit++) expectReadOrRefused(() => format.decode(flip(bytes, bit)))
  const headers = fc.uint8Array({ maxLength: 200 })
  fc.assert(
    fc.property(headers, (header) => {
      expectReadOrRefused(() => format.decode(Uint8Array.of(...bytes.slice(0, 4), header.length, 0, 0, 0, ...header)))
      expect(format.decode(bytes)).toEqual(sample)
    }),
    { numRuns: 2000 },
  )
})

test('a shard keeps its hash and checksum', async () => {
  expect(await describeShard(new TextEncoder().encode('abc'))).toMatchInlineSnapshot(`
    {
      "bytes": 3,
      "checksum": "258281014dcf7bc2eac3be27cc039fb4",
      "hash": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    }
  `)
})

test('verification catches any flipped bit', async () => {
  await fc.assert(
    fc.asyncProperty(samples, fc.nat(), async (data, bit) => {
      const bytes = format.encode(data)
      const entry = await describeShard(bytes)
      expect(await verifyShard('sample', entry, bytes)).toBe(bytes)
      await expect(verifyShard('sample', entry, flip(bytes, bit))).rejects.toEqual(fault('artifact_corrupt'))
    }),
  )
})

test('a pointer is read back, and anything else is refused with a cause', async () => {
  const live = (await toyRelease('v1')).manifest
  expect(decodePointer('en', encodePointer({ live })).live).toEqual(live)
  const withFormat = fc.jsonValue().map((value) => JSON.stringify({ format: 1, live: value }))
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json(), withFormat), (text) => {
      expect(() => decodePointer('en', text)).toThrow(fault('artifact_corrupt'))
    }),
  )
})
