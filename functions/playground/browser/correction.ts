import type { CorrectedText, Correction } from '../../client/index.ts'
import { DEFAULT_MIN_CONFIDENCE } from '../../engine/spelling/correction.ts'
import { Card } from './card.ts'
import { hasFeature, isAuto } from './connection.ts'
import { afterTyping, button, byId, copyOrSelect, element, entriesOf, percent, scoreRow } from './dom.ts'

const EXAMPLES = {
  Support: 'I wnt to cancel my subscripton, because I got no reply form you about order ZR-90417 😡',
  Chat: 'heyyyy i dont think their coming tomorow, you should of told me',
  'Left alone': 'Ask @priya_k to run `kubectl get pods` on staging.example.com, the colours look off lol',
}

const card = new Card('correction', () => isAuto() || hasFeature('spelling'))
const textField = byId<HTMLTextAreaElement>('text')
const vocabularyField = byId<HTMLInputElement>('vocabulary')
const threshold = byId<HTMLInputElement>('threshold')
const output = byId('corrected')
const detail = byId('edit-detail')
const languageNames = new Intl.DisplayNames('en', { type: 'language' })
/** Where the edit whose details are shown starts. It stays chosen while the options change. */
let chosenStart: number | undefined

export function startCorrection() {
  const choose = (text: string) => {
    textField.value = text
    showCorrection()
  }
  byId('examples').append(...Object.entries(EXAMPLES).map(([name, text]) => button('quiet', () => choose(text), name)))
  textField.value = EXAMPLES.Support
  threshold.valueAsNumber = DEFAULT_MIN_CONFIDENCE
  for (const field of [textField, vocabularyField, threshold])
    field.addEventListener('input', afterTyping(showCorrection))
  threshold.addEventListener('input', showThreshold)
  showThreshold()
}

export function showCorrection() {
  showThreshold()
  const text = textField.value
  const words = entriesOf(vocabularyField.value, ',')
  const options = { minConfidence: threshold.valueAsNumber, vocabulary: words.length > 0 ? words : undefined }
  void card.update(async (nearword) => {
    const result = await nearword.correct({ text, ...options })
    showEdits(text, result)
    offerCopy(result.corrected)
    byId('language').textContent = text.trim() && describeLanguage(result)
  })
}

function showThreshold() {
  threshold.ariaValueText = percent(threshold.valueAsNumber)
  byId('threshold-value').textContent = threshold.ariaValueText
}

/** A reply has `model` only if the language chose it. */
function describeLanguage({ language, model }: CorrectedText): string {
  if (language === null) return `Language unclear${model ? `, so ${model} makes only sure edits` : ''}`
  const guess = `Looks like ${languageNames.of(language)}`
  if (model === undefined) return guess
  return model === null ? `${guess}, which has no model here` : `${guess}, so it went to ${model}`
}

function offerCopy(corrected: string) {
  const copy = byId('copy')
  copy.textContent = 'Copy text'
  copy.onclick = async () => {
    copy.textContent = (await copyOrSelect(corrected, output)) ? 'Copied' : 'Selected for you to copy'
  }
}

type Edit = Correction & { applied: boolean }

function showEdits(text: string, { corrections, suggestions }: CorrectedText) {
  const edits = [
    ...corrections.map((edit) => ({ ...edit, applied: true })),
    ...suggestions.map((edit) => ({ ...edit, applied: false })),
  ].sort((a, b) => a.start - b.start)

  const marks = edits.map((edit) =>
    editMark(edit, () => {
      chosenStart = edit.start
      select(edit)
      detail.scrollIntoView({ block: 'nearest' })
    }),
  )
  function select(chosen?: Edit) {
    for (const [index, mark] of marks.entries()) mark.ariaPressed = String(edits[index] === chosen)
    detail.replaceChildren(...(chosen ? editDetail(chosen) : []))
  }

  const pieces = edits.flatMap((edit, index) => [text.slice(edits[index - 1]?.end ?? 0, edit.start), marks[index]])
  output.replaceChildren(...pieces, text.slice(edits.at(-1)?.end ?? 0))
  byId('edit-count').textContent =
    edits.length > 0 ? `${corrections.length} applied, ${suggestions.length} held back` : 'nothing to change'
  select(edits.find(({ start }) => start === chosenStart) ?? edits[0])
}

/** A space that a selection leaves out. */
const gap = () => element('span', {}, ' ')

function editMark({ original, replacement, confidence, applied }: Edit, onSelect: () => void) {
  const words = applied
    ? [element('del', {}, original), gap(), element('ins', {}, replacement)]
    : [element('u', {}, original)]
  const mark = button(
    applied ? 'edit' : 'edit held',
    onSelect,
    ...words,
    gap(),
    element('small', {}, percent(confidence)),
  )
  mark.title = `“${original}” ${applied ? 'corrected to' : 'left as typed, but may be'} “${replacement}”`
  return mark
}

function editDetail({ original, replacement, confidence, kind, alternatives, applied }: Edit) {
  const choices = [{ word: replacement, confidence }, ...alternatives].map(({ word, confidence }) =>
    scoreRow(word, confidence),
  )
  const notes = (applied ? [kind] : [kind, 'held back']).map((note) => element('small', {}, note))
  return [element('p', {}, element('b', {}, original), ...notes), element('ol', { className: 'scores' }, ...choices)]
}
