/** Packs what is known of how words go wrong. */

import { Keyboard } from '../../../../functions/engine/spelling/channel/keyboard.ts'
import type { ErrorsShard } from '../../../../functions/engine/spelling/formats.ts'
import { Lexicon } from '../../../../functions/engine/spelling/lexicon/lexicon.ts'
import { Orthography } from '../../../../functions/engine/spelling/orthography/orthography.ts'
import { SpellingModel, type SpellingParts } from '../../../../functions/engine/spelling/spelling-model.ts'
import { createFingerprintTable } from '../../../../functions/engine/structures/fingerprint-table.ts'
import { hashText } from '../../../../functions/engine/structures/hash.ts'
import { packPostingTable } from '../../../../functions/engine/structures/posting-table.ts'
import { countEdits } from '../../../counts/edits.ts'
import type { Advance } from '../../../support/progress.ts'
import type { SpellingSources } from '../lexicon/sources.ts'
import { accentEdits, spellingEdits } from '../orthography/general-edits.ts'
import { packConfusions, packJoins } from './confusions.ts'
import { packEditCosts } from './edit-costs.ts'
import { keyboardEdits } from './keyboard.ts'

/** The weight of each kind of evidence about edits. Counts from running text are worth more than a list's. */
const EDIT_SOURCES = { fitted: 0.5, listed: 0.25, keyboard: 0.25 }

export function packErrors(
  parts: Omit<SpellingParts, 'errors'>,
  sources: SpellingSources,
  advance: Advance,
): ErrorsShard {
  const { words } = parts
  const lexicon = new Lexicon(words)
  const misspellings = sources.misspellings.filter(([, meant]) => lexicon.isOffered(lexicon.idOf(meant)))
  const orthography = parts.orthography && new Orthography(parts.orthography, lexicon, words.alphabet)
  const edits = orthography
    ? new Map([...accentEdits(orthography), ...spellingEdits(words.alphabet, sources.edits)])
    : sources.edits
  const errors: ErrorsShard = {
    editCosts: packEditCosts([
      [EDIT_SOURCES.fitted, edits],
      [EDIT_SOURCES.listed, countEdits(misspellings)],
      [EDIT_SOURCES.keyboard, keyboardEdits(new Keyboard(words.keyboard), [...words.alphabet])],
    ]),
    listed: packPostingTable((add) => {
      for (const [typed, meant] of misspellings) add(hashText(typed), lexicon.idOf(meant))
    }),
    joins: createFingerprintTable(0),
    confusions: { starts: new Uint32Array(1), entries: new Int32Array() },
  }
  const model = new SpellingModel({ ...parts, errors })
  return { ...errors, joins: packJoins(model), confusions: packConfusions(model, sources.confusions, advance) }
}
