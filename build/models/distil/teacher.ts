/** A sentence transformer in ONNX Runtime. Its answers are kept on disk, so a second training asks for none of them. */
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { normalize } from '../../../functions/engine/vectors/arithmetic.ts'
import { readJson } from '../../sources/text-file.ts'
import { InputError } from '../../support/error.ts'
import { cacheFolder } from '../../support/paths.ts'
import type { Advance } from '../../support/progress.ts'
import { type Rows, splitRows } from '../vectors/rows.ts'

/** Gives each text's unit vector. */
export type Teacher = (texts: readonly string[], advance?: Advance) => Promise<Rows>
/** Gives the ids of a text's pieces, without the marks that a model wants around them unless they are asked for. */
export type Pieces = (text: string, withMarks?: boolean) => number[]

interface Runtime {
  Tensor: new (type: 'int64', values: BigInt64Array, shape: number[]) => unknown
  InferenceSession: {
    create(
      model: Uint8Array,
      options: { intraOpNumThreads?: number },
    ): Promise<{ run(inputs: object): Promise<Record<string, { data: Float32Array }>> }>
  }
}
interface Tokenizers {
  Tokenizer: new (
    definition: unknown,
    settings: object,
  ) => { encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] } }
}

const PEERS = ['onnxruntime-node', '@huggingface/tokenizers'] as const
/** A block of answers is one file of the cache. */
const BLOCK_TEXTS = 4096
/** Larger batches are no faster. */
const BATCH_TEXTS = 32
/** Sentence transformers are trained on texts up to this long. */
const MAX_PIECES = 128

function requirePeer<Module>(name: (typeof PEERS)[number]): Module {
  try {
    return createRequire(import.meta.url)(name)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error
    throw new InputError(`The teacher needs ${name}. Run "npm install --no-save ${PEERS.join(' ')}".`)
  }
}

/** Says what to install before anything is downloaded. */
export function checkPeers() {
  for (const name of PEERS) requirePeer(name)
}

/** From a Hugging Face `tokenizer.json`. */
export async function readPieces(path: string): Promise<Pieces> {
  const { Tokenizer } = requirePeer<Tokenizers>('@huggingface/tokenizers')
  const tokenizer = new Tokenizer(await readJson(path), {})
  return (text, withMarks = false) => tokenizer.encode(text, { add_special_tokens: withMarks }).ids
}

/** A text's vector is the mean of the model's last states. Texts of one length run together, so none is padded. */
export async function runTeacher(model: Uint8Array, piecesOf: Pieces, threads?: number): Promise<Teacher> {
  const { InferenceSession, Tensor } = requirePeer<Runtime>('onnxruntime-node')
  const session = await InferenceSession.create(model, { intraOpNumThreads: threads ?? 0 })

  async function encodeBatch(batch: number[][]): Promise<Rows> {
    const ids = BigInt64Array.from(batch.flat(), BigInt)
    const tensor = (values: BigInt64Array) => new Tensor('int64', values, [batch.length, batch[0].length])
    const outputs = await session.run({
      input_ids: tensor(ids),
      attention_mask: tensor(new BigInt64Array(ids.length).fill(1n)),
      token_type_ids: tensor(new BigInt64Array(ids.length)),
    })
    return splitRows(outputs.last_hidden_state.data, batch.length).map((states) => {
      const [first, ...rest] = splitRows(states, batch[0].length)
      return normalize(rest.reduce((sum, state) => addScaled(sum, state, 1), first.slice()))
    })
  }

  return async (texts) => {
    const pieces = texts.map((text) => piecesOf(text, true).slice(0, MAX_PIECES))
    const byLength: number[][] = []
    for (const [text, { length }] of pieces.entries()) {
      byLength[length] ??= []
      byLength[length].push(text)
    }
    const vectors: Rows = new Array(texts.length)
    for (const group of Object.values(byLength)) {
      for (let first = 0; first < group.length; first += BATCH_TEXTS) {
        const batch = group.slice(first, first + BATCH_TEXTS)
        for (const [at, vector] of (await encodeBatch(batch.map((text) => pieces[text]))).entries()) {
          vectors[batch[at]] = vector
        }
      }
    }
    return vectors
  }
}

const hashOf = (content: string | Uint8Array) => createHash('sha256').update(content).digest('hex').slice(0, 24)

export async function openTeacher(files: { model: string; tokenizer: string }, threads?: number): Promise<Teacher> {
  const model = await readFile(files.model)
  const teacher = await runTeacher(model, await readPieces(files.tokenizer), threads)
  const folder = join(cacheFolder(), 'teacher', hashOf(model))

  async function encodeBlock(texts: readonly string[]): Promise<Rows> {
    const path = join(folder, hashOf(JSON.stringify(texts)))
    if (existsSync(path)) return splitRows(new Float32Array(new Uint8Array(await readFile(path)).buffer), texts.length)
    const vectors = await teacher(texts)
    await mkdir(dirname(path), { recursive: true })
    await writeFileAtomic(path, Buffer.concat(vectors.map(({ buffer }) => new Uint8Array(buffer))))
    return vectors
  }

  return async (texts, advance) => {
    const vectors: Rows = []
    for (let first = 0; first < texts.length; first += BLOCK_TEXTS) {
      vectors.push(...(await encodeBlock(texts.slice(first, first + BLOCK_TEXTS))))
      advance?.(vectors.length / texts.length)
    }
    return vectors
  }
}
