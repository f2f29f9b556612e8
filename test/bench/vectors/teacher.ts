import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkPeers, readPieces, runTeacher } from '../../../build/models/distil/teacher.ts'
import { fetchSource } from '../../../build/sources/fetch.ts'
import { packagePath } from '../../../build/support/paths.ts'

const { sources } = JSON.parse(readFileSync(packagePath('build/recipes/en/vectors/plan.json'), 'utf8'))
const inFloats = {
  url: sources.minilm.url.replace('model_quantized', 'model'),
  integrity: 'sha256-dZw80rf+fpOTOtI8TJGBtzlkQqLtdG7HwdRhksRpxG4=',
}

const download = async (source) =>
  join(await fetchSource('teacher', { take: ['**'], ...source }), source.url.split('/').at(-1))

/** `en`'s teacher on one thread, as published and quantised. There are none if ONNX Runtime is not installed. */
export async function loadTeachers() {
  try {
    checkPeers()
  } catch (error) {
    console.log(error.message)
    return {}
  }
  const pieces = await readPieces(await download(sources['minilm-tokenizer']))
  const run = async (source) => runTeacher(readFileSync(await download(source)), pieces, 1)
  return { MiniLM: await run(inFloats), 'MiniLM int8': await run(sources.minilm) }
}
