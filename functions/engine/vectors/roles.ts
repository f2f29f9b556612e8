/** Conflicts of direction and role: the same things are mentioned, but they have changed places. */
import { type Aligned, beside, isPaired, type Paired } from './alignment.ts'
import { IS } from './cues.ts'
import { is, type Mention, MINOR } from './mentions.ts'

/** How surely each of these is a conflict, where the plain cases have 1. */
const CERTAINTY = { oneActor: 0.8, compound: 0.9, wordOrder: 0.35 }
/** A verb's subject and object are looked for this many mentions away. */
const ARGUMENT_REACH = 3

const isThing = ({ mention }: Aligned) => !is(mention, IS.link | IS.light)
const linkOf = ({ link }: Mention) => (link && !is(link, IS.agent) ? link.key : '')
const isPassive = (verb: Aligned) => verb.mention.isPassive || is(beside(verb, 1)?.mention, IS.agent)

/** What one text comes from, the other goes to. */
const changesDirection = ({ mention, partner }: Paired) =>
  is(mention.link, IS.source) && is(partner.mention.link, IS.goal)

/** Each has taken the other's link: "swap rye for oats" and "swap oats for rye". A source may go without its link. */
function exchangeLinks(a: Paired, b: Paired): boolean {
  const [link, other] = [linkOf(a.mention), linkOf(b.mention)]
  if (link === '' || link === other || linkOf(b.partner.mention) !== link) return false
  const taken = linkOf(a.partner.mention)
  return taken === other || (is(a.mention.link, IS.goal) && taken !== link && (taken === '' || other === ''))
}

/** The paired things on one side of a verb, up to the first link other than a passive's. */
function argumentsOf(verb: Aligned, way: number): Paired[] {
  const found: Paired[] = []
  for (let step = 1; step <= ARGUMENT_REACH; step++) {
    const next = beside(verb, way * step)
    if (next?.mention.clause !== verb.mention.clause) break
    if (is(next.mention, IS.link) && !is(next.mention, IS.agent) && (way < 0 || step > 1)) break
    if (isPaired(next) && isThing(next)) found.push(next)
  }
  return found
}

/** Only a link may stand between them. */
function isNextTo(actor: Aligned, verb: Aligned): boolean {
  const distance = actor.place - verb.place
  return Math.abs(distance) === 1 || (distance === 2 && is(beside(verb, 1)?.mention, IS.link))
}

/** A title may put a noun on either side of its verb. A pronoun's side shows its role, as does a noun's in "who met Ada". */
function showsRoleAlone(actor: Paired, verb: Paired): boolean {
  if (is(actor.mention, IS.pronoun)) return isNextTo(actor, verb) && isNextTo(actor.partner, verb.partner)
  const isActiveQuestion = ({ mention }: Aligned) => mention.isAsked && !mention.isPassive
  return verb.text.length === 2 && isActiveQuestion(verb) && isActiveQuestion(verb.partner)
}

/** Who does it and to whom have changed sides, and no passive has changed them back. */
function actorConflict(verb: Paired): number {
  const { partner } = verb
  const isTurned = isPassive(verb) !== isPassive(partner)
  const [subjects, objects] = [-1, 1].map((way) => {
    const there = argumentsOf(partner, isTurned ? way : -way)
    return argumentsOf(verb, way).filter((own) => there.includes(own.partner as Paired))
  })
  const isLinkedAlike = objects.some((object) =>
    subjects.some((subject) => isTurned || linkOf(object.mention) === linkOf(subject.partner.mention)),
  )
  if (isLinkedAlike) return 1
  const isOneActor = [...subjects, ...objects].some((actor) => showsRoleAlone(actor, verb))
  return isOneActor && is(verb.mention, IS.predicate) ? CERTAINTY.oneActor : 0
}

/** "Boat house" is not "house boat", but "reset password" is "password reset". */
function compoundConflict(first: Paired): number {
  const second = beside(first, 1)
  if (!isPaired(second) || beside(second.partner, 1) !== first.partner) return 0
  if (second.mention.follows || first.partner.mention.follows) return 0
  const parts = [first, second, first.partner, second.partner]
  if (parts.some(({ mention }) => is(mention, MINOR))) return 0
  const isOwned = is(first.mention, IS.owner) && is(second.partner.mention, IS.owner)
  const isLoose =
    parts.some(({ mention }) => is(mention, IS.predicate)) || first.mention.key !== first.partner.mention.key
  return isOwned || !isLoose ? CERTAINTY.compound : CERTAINTY.wordOrder
}

/** The texts are the same but for two words, on either side of a link, that each stand in the other's place. */
function areExchanged(text: Aligned[], other: Aligned[]): boolean {
  if (text.length !== other.length) return false
  const keysOf = (aligned: Aligned[]) => aligned.map(({ mention }) => mention.key)
  const [own, others] = [keysOf(text), keysOf(other)]
  const [first, second, ...more] = [...own.keys()].filter((at) => own[at] !== others[at])
  if (more.length > 0 || second === undefined || own[first] !== others[second] || own[second] !== others[first])
    return false
  const isLinked = text.slice(first + 1, second).some(({ mention }) => is(mention, IS.link))
  return isLinked && !(text[second].mention.follows & IS.conjunction)
}

/** An opposite with the roles exchanged says the same: "Ada lent it to me" and "I borrowed it from Ada". */
export function isConverse(own: Aligned): boolean {
  if (!isPaired(own) || own.relation !== 'opposed') return false
  const crosses = (way: number) =>
    own.text.some(
      (thing) =>
        isPaired(thing) &&
        thing.relation === 'same' &&
        isThing(thing) &&
        Math.sign(thing.place - own.place) === way &&
        Math.sign(thing.partner.place - own.partner.place) === -way,
    )
  return crosses(-1) && crosses(1)
}

/** From 0 to 1. */
export function roleConflict(text: Aligned[], other: Aligned[]): number {
  if (areExchanged(text, other)) return 1
  const things = text.filter(isPaired).filter((own) => isThing(own) && own.relation === 'same')
  let certainty = 0
  for (const own of things) {
    if (changesDirection(own) || things.some((other) => exchangeLinks(own, other))) return 1
    certainty = Math.max(certainty, actorConflict(own), compoundConflict(own))
  }
  return certainty
}
