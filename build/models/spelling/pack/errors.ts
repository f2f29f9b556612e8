/** Packs what is known of how words go wrong. */
import type { ContextShard, ErrorsShard, WordsShard } from '../../../../functions/engine/spelling/formats.ts'
import { Lexicon } from '../../../../functions/engine/spelling/lexicon.ts'
import { Speller } from '../../../../functions/engine/spelling/speller.ts'
import { createFingerprintTable } from '../../../../functions/engine/structures/fingerprint-table.ts'
import { hashText } from '../../../../functions/engine/structures/hash.ts'
import { packPostingTable } from '../../../../functions/engine/structures/posting-table.ts'
import { countEdits } from '../../../counts/edits.ts'
import type { SpellingSection } from '../../../recipes/sections/spelling.ts'
import type { Advance } from '../../../support/progress.ts'
import { packConfusions, packJoins } from './confusions.ts'
import { packEditCosts } from './edit-costs.ts'
import { keyboardEdits } from './keyboard.ts'
import type { SpellingSources } from './sources.ts'

/** The weight of each kind of evidence about edits. */
const EDIT_SOURCES = { fitted: 0.5, listed: 0.25, keyboard: 0.25 }

export function packErrors(
  { words, context, suspects }: { words: WordsShard; context: ContextShard; suspects: Uint16Array },
  section: SpellingSection,
  sources: SpellingSources,
  advance: Advance,
): ErrorsShard {
  const lexicon = new Lexicon(words)
  const misspellings = sources.misspellings.filter(([, meant]) => lexicon.isOffered(lexicon.idOf(meant)))
  const errors: ErrorsShard = {
    editCosts: packEditCosts([
      [EDIT_SOURCES.fitted, sources.edits],
      [EDIT_SOURCES.listed, countEdits(misspellings)],
      [EDIT_SOURCES.keyboard, keyboardEdits(section.keyboard, [...words.alphabet])],
    ]),
    listed: packPostingTable((add) => {
      for (const [typed, meant] of misspellings) add(hashText(typed), lexicon.idOf(meant))
    }),
    suspects,
    joins: createFingerprintTable(0),
    confusions: { starts: new Uint32Array(1), entries: new Int32Array() },
  }
  const speller = new Speller({ words, context, errors })
  return { ...errors, joins: packJoins(speller), confusions: packConfusions(speller, sources.confusions, advance) }
}
