/** Each kind of edit is one of LanguageTool's rules, which a client can list and switch on and off. */
import { KINDS } from '../../engine/spelling/correction.ts'
import type { Correction } from '../../operations/api.ts'
import type { CheckRequest, ConfigReply, Match } from './schemas.ts'

type Kind = Correction['kind']

const CATEGORY = { id: 'TYPOS', name: 'Possible Typo' }

const DESCRIPTIONS: Record<Kind, string> = {
  misspelling: 'Possible spelling mistake',
  'real-word': 'Possibly the wrong word',
  apostrophe: 'Missing or misplaced apostrophe',
  elongation: 'Repeated letters',
  spacing: 'Missing or extra space',
  abbreviation: 'Shortened word',
  name: 'A name that is written otherwise',
  rewrite: 'Wording that the owner replaces',
}

const shortId = (kind: Kind) => `NEARWORD_${kind.toUpperCase().replace('-', '_')}`

/** LTeX+ and the VS Code linter apply their user's dictionary only to a rule whose id ends in this way. */
const fullId = (kind: Kind) => `${shortId(kind)}_SPELLER_RULE`

export const ruleOf = (kind: Kind): Match['rule'] => ({
  id: fullId(kind),
  description: DESCRIPTIONS[kind],
  issueType: 'misspelling',
  category: CATEGORY,
})

/** The rules as `/v2/configinfo` lists them. */
export const listRules = (): ConfigReply['rules'] =>
  KINDS.map((kind) => ({
    ruleId: fullId(kind),
    description: DESCRIPTIONS[kind],
    categoryId: CATEGORY.id,
    categoryName: CATEGORY.name,
    locQualityIssueType: 'misspelling',
    // The Office extension runs these rules as its speller, and the others as its grammar checker.
    ...(kind !== 'real-word' && { isDictionaryBasedSpellingRule: 'yes' }),
  }))

/** The kinds of edit that the caller wants, by the rules and categories that it has switched on and off. */
export function wantedKinds(request: CheckRequest): Kind[] {
  // Clients ask for the rules that span sentences in a second request. There are none, and a match must not come twice.
  if (request.mode === 'textLevelOnly') return []
  const idsIn = (...lists: (string | undefined)[]) => new Set(lists.join().split(/[\s,]+/))
  const enabled = idsIn(request.enabledRules, request.enabledCategories)
  const disabled = idsIn(request.disabledRules, request.disabledCategories)
  const enabledOnly = request.enabledOnly === 'true' || request.enabledOnly === 'yes'
  return KINDS.filter((kind) => {
    // A rule's own setting counts before its category's.
    const id = [fullId(kind), shortId(kind), CATEGORY.id].find((id) => enabled.has(id) || disabled.has(id))
    return id ? !disabled.has(id) : !enabledOnly
  })
}
