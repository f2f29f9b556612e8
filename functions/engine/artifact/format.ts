/**
 * The container of every shard, little-endian:
 *
 *     "NWRD" | header length (u32) | MessagePack header | sections, each starting on a multiple of 16 bytes
 *
 * A format is declared once; its type, writer and reader all come from the declaration. To change one, keep its old
 * declaration, and name that in the new one's `upgrade`.
 */
import { Packr } from 'msgpackr'
import * as v from 'valibot'
import { NearwordError } from '../error.ts'
import { OLDEST_COMPATIBLE_TOKENIZER, TOKENIZER_VERSION } from '../text/tokenize.ts'

const MAGIC = 0x4452574e
const PREAMBLE_BYTES = 8
const ALIGNMENT = 16

type Section = ArrayBufferView & { readonly length: number }
interface SectionType {
  readonly BYTES_PER_ELEMENT: number
  readonly prototype: Section
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Section
}

/** Typed-array constructors by name. Groups nest, so that formats can share a structure such as a string table. */
export type Layout = { readonly [name: string]: SectionType | Layout }
export type SectionsOf<L extends Layout> = {
  [Name in keyof L]: L[Name] extends SectionType
    ? L[Name]['prototype']
    : L[Name] extends Layout
      ? SectionsOf<L[Name]>
      : never
}

export interface Format<Data> {
  readonly kind: string
  encode(data: Data): Uint8Array
  /** The sections are views into `bytes`: nothing is copied. */
  decode(bytes: Uint8Array): Data
}
export type DataOf<F> = F extends Format<infer Data> ? Data : never

type Declared<Meta extends v.ObjectEntries, L extends Layout> = v.InferOutput<v.ObjectSchema<Meta, undefined>> &
  SectionsOf<L>

interface Declaration<Meta extends v.ObjectEntries, L extends Layout, Old> {
  kind: string
  version: number
  /** Small values, kept in the header. */
  meta: Meta
  sections: L
  /** Whether the parts agree with each other. It runs on every load, so it compares lengths and scans nothing. */
  check?: (data: Declared<Meta, L>) => boolean
  /** Opens older shards: `from` is the version before this one, and may have an upgrade of its own. */
  upgrade?: { from: Format<Old>; convert(old: Old): NoInfer<Declared<Meta, L>> }
}

export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0))

const headerSchema = v.object({
  kind: v.string(),
  version: count,
  tokenizer: count,
  meta: v.unknown(),
  /** Elements in each section, in the order of the declaration. */
  lengths: v.array(count),
})

const packr = new Packr({ useRecords: false, mapsAsObjects: true })
const align = (offset: number) => Math.ceil(offset / ALIGNMENT) * ALIGNMENT

function mapSections(layout: Layout, view: (type: SectionType) => Section): object {
  const entries = Object.entries(layout)
  return Object.fromEntries(
    entries.map(([name, type]) => [name, typeof type === 'function' ? view(type) : mapSections(type, view)]),
  )
}

function listSections(layout: Layout, data: object): Section[] {
  return Object.entries(layout).flatMap(([name, type]) => {
    const value = Reflect.get(data, name)
    return typeof type === 'function' ? [value] : listSections(type, value)
  })
}

export function defineFormat<Meta extends v.ObjectEntries, L extends Layout, Old = never>(
  declaration: Declaration<Meta, L, Old>,
): Format<Declared<Meta, L>> {
  const { kind, version, sections: layout, check, upgrade } = declaration
  const metaSchema = v.object(declaration.meta)
  const corrupt = (fault: string) =>
    new NearwordError('artifact_corrupt', `A ${kind} shard is damaged: ${fault}. Build and publish the model again.`)

  function readHeader(bytes: Uint8Array) {
    const preamble = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    if (bytes.length < PREAMBLE_BYTES || preamble.getUint32(0, true) !== MAGIC) throw corrupt('it is not an artifact')
    const end = PREAMBLE_BYTES + preamble.getUint32(4, true)
    try {
      return { ...v.parse(headerSchema, packr.unpack(bytes.subarray(PREAMBLE_BYTES, end))), end }
    } catch {
      throw corrupt('its header cannot be read')
    }
  }

  function refuseNewer(what: string, found: number, known: number) {
    if (found <= known) return
    const message = `A ${kind} shard has ${what} version ${found}; this engine reads up to ${known}. Upgrade nearword.`
    throw new NearwordError('artifact_too_new', message)
  }

  function refuseOlder(what: string, found: number, oldest: number) {
    if (found >= oldest) return
    const message = `A ${kind} shard has ${what} version ${found}; this engine reads from ${oldest}. Build the model again.`
    throw new NearwordError('artifact_too_old', message)
  }

  return {
    kind,

    encode(data) {
      if (check && !check(data)) throw new Error(`The parts of a ${kind} shard disagree with each other`)
      const sections = listSections(layout, data)
      const lengths = sections.map((section) => section.length)
      const header = packr.pack({
        kind,
        version,
        tokenizer: TOKENIZER_VERSION,
        meta: v.parse(metaSchema, data),
        lengths,
      })

      let offset = PREAMBLE_BYTES + header.length
      const bytes = new Uint8Array(sections.reduce((end, section) => align(end) + section.byteLength, offset))
      const preamble = new DataView(bytes.buffer)
      preamble.setUint32(0, MAGIC, true)
      preamble.setUint32(4, header.length, true)
      bytes.set(header, PREAMBLE_BYTES)
      for (const section of sections) {
        bytes.set(new Uint8Array(section.buffer, section.byteOffset, section.byteLength), align(offset))
        offset = align(offset) + section.byteLength
      }
      return bytes
    },

    decode(given) {
      // Node hands out small files as unaligned slices of a pool.
      const bytes = given.byteOffset % ALIGNMENT === 0 ? given : new Uint8Array(given)
      const header = readHeader(bytes)
      if (header.kind !== kind) throw corrupt(`it holds ${header.kind}`)
      refuseNewer('format', header.version, version)
      refuseNewer('tokenizer', header.tokenizer, TOKENIZER_VERSION)
      refuseOlder('tokenizer', header.tokenizer, OLDEST_COMPATIBLE_TOKENIZER)
      if (header.version < version && upgrade) return upgrade.convert(upgrade.from.decode(bytes))
      // Sections have no names in the file, so another version's would be taken for the wrong things.
      refuseOlder('format', header.version, version)
      const meta = v.safeParse(metaSchema, header.meta)
      if (!meta.success) throw corrupt(`its header has no valid ${v.getDotPath(meta.issues[0]) ?? 'meta'}`)

      let offset = header.end
      const sections = mapSections(layout, (Type) => {
        const length = header.lengths.shift()
        const start = align(offset)
        if (length === undefined) throw corrupt('a section is missing')
        offset = start + length * Type.BYTES_PER_ELEMENT
        if (offset > bytes.length) throw corrupt(`it ends after ${bytes.length} of at least ${offset} bytes`)
        return new Type(bytes.buffer as ArrayBuffer, bytes.byteOffset + start, length)
      })
      if (header.lengths.length > 0) throw corrupt('it has too many sections')
      if (offset !== bytes.length) throw corrupt(`it has ${bytes.length} bytes where its header describes ${offset}`)

      const data = { ...meta.output, ...sections } as Declared<Meta, L>
      if (check && !check(data)) throw corrupt('its sections disagree with each other')
      return data
    },
  }
}
