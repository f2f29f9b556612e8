import { COST_STEPS_PER_NAT, pieceCode } from '../../../../functions/engine/spelling/channel/edit-costs.ts'
import { createFingerprintTable, store } from '../../../../functions/engine/structures/fingerprint-table.ts'
import { type EditProbabilities, editKey } from '../../../counts/edits.ts'

/** The cheapest edits explain a word, so an edit with a letter of context counts only if it is likelier with it. */
function addsSomething(edit: string, edits: EditProbabilities): boolean {
  const [meant, typed] = edit.split('\t')
  const withoutFirst = meant[0] === typed[0] && edits.get(editKey(meant.slice(1), typed.slice(1)))
  const withoutLast = meant.at(-1) === typed.at(-1) && edits.get(editKey(meant.slice(0, -1), typed.slice(0, -1)))
  return (edits.get(edit) ?? 0) > Math.max(withoutFirst || 0, withoutLast || 0)
}

/** Mixes the sources by their weights. */
export function packEditCosts(sources: [weight: number, edits: EditProbabilities][]): Uint16Array {
  const present = sources.filter(([, edits]) => edits.size > 0)
  const total = present.reduce((sum, [weight]) => sum + weight, 0)
  const mixed: EditProbabilities = new Map()
  for (const [weight, edits] of present) {
    for (const [edit, probability] of edits) mixed.set(edit, (mixed.get(edit) ?? 0) + (weight / total) * probability)
  }
  const useful = [...mixed].filter(([edit]) => addsSomething(edit, mixed))
  // Most lookups miss, and do so soonest in a table with room to spare.
  const table = createFingerprintTable(2 * useful.length)
  for (const [edit, probability] of useful) {
    const [meant, typed] = edit.split('\t').map(pieceCode)
    store(table, meant, typed, Math.round(-Math.log(probability) * COST_STEPS_PER_NAT))
  }
  return table
}
