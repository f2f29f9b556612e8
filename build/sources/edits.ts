/** Edit probabilities as text: `ph>f 0.012`. Several edits on a line have the same. */
import { faultAt } from './text-file.ts'
import { forEachEntry } from './word-list.ts'

/** P(typed piece | meant piece) in a word that is misspelt, by `meant<TAB>typed`. */
export type EditProbabilities = Map<string, number>
export const editKey = (meant: string, typed: string) => `${meant}\t${typed}`

const LINE = /^((?:[^\s>]*>\S*\s+)+)(0\.\d+)$/

export async function readEdits(path: string): Promise<[key: string, probability: number][]> {
  const edits: [string, number][] = []
  await forEachEntry(path, (entry, line) => {
    const [, pairs, probability] = entry.match(LINE) ?? []
    if (!probability) throw faultAt(path, line, 'expected an edit and its probability, such as "ph>f 0.012".')
    for (const [, meant, typed] of pairs.matchAll(/([^\s>]*)>(\S*)/g))
      edits.push([editKey(meant, typed), Number(probability)])
  })
  return edits
}

export const formatEdits = (edits: EditProbabilities) =>
  Array.from(edits, ([key, probability]) => `${key.replace('\t', '>')} ${probability.toPrecision(2)}\n`)
    .sort()
    .join('')
