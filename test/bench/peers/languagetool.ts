/** LanguageTool's spelling rules, in a Java process. */
import { execFileSync } from 'node:child_process'
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { skipUnless } from '../measure.ts'
import { peersFolder, protectedSpans } from './correctors.ts'

const VARIANTS = { en: 'en-US', es: 'es', pt: 'pt-BR', fr: 'fr', de: 'de-DE', it: 'it' }

const folder = join(peersFolder, 'languagetool')

export const needLanguageTool = () =>
  skipUnless(existsSync(folder), `LanguageTool is not in ${folder}. docs/peers.md says how to install it.`)

const parseLines = (lines) => lines.split('\n').filter(Boolean).map(JSON.parse)

function run(language, rules, texts, output) {
  const options = ['-XX:ActiveProcessorCount=1', '-Dslf4j.internal.verbosity=ERROR', '-cp', join(folder, '*')]
  return execFileSync(
    'java',
    [...options, join(import.meta.dirname, 'languagetool', 'Check.java'), VARIANTS[language], rules],
    {
      input: texts.map((text) => JSON.stringify({ text, protectedSpans: protectedSpans(text) })).join('\n'),
      stdio: ['pipe', output, 'inherit'],
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    },
  )
}

/** The CPU time that each text takes. `rules` is "speller" or "typos". */
export const cpuMicrosOf = (language, rules, texts) =>
  parseLines(run(language, rules, texts, 'pipe')).map(({ cpuMicros }) => cpuMicros)

/** Maps each text to its matches. They take minutes to find, so only texts that were never checked are sent. */
export function matchesOf(language, texts) {
  const path = join(folder, `answers-${language}.jsonl`)
  const file = openSync(path, 'a')
  const read = () => new Map(parseLines(readFileSync(path, 'utf8')).map(({ text, matches }) => [text, matches]))
  const known = read()
  const unchecked = [...new Set(texts)].filter((text) => !known.has(text))
  if (unchecked.length > 0) run(language, 'typos', unchecked, file)
  closeSync(file)
  return unchecked.length > 0 ? read() : known
}
