/** Real-word slips, as a finger makes them: one keystroke that turns a word into another. */
import { restyle } from '../../functions/engine/text/casing.ts'
import { tokenize } from '../../functions/engine/text/tokenize.ts'

const SHORTEST_WORD = 3

function slipsOf(word, { lexicon, keyboard }) {
  const slips = []
  lexicon.within(word, 1, (id) => {
    const slip = lexicon.at(id)
    const isKeystroke = slip !== word && keyboard.keystrokeOf(slip, word) && !slip.includes("'")
    if (isKeystroke && slip.length > 1 && !lexicon.areInflections(slip, word)) slips.push(slip)
  })
  return slips
}

/** The line with one slip, as a labelled text, if any of its words has one. */
export function withSlip(line, model, random) {
  const words = tokenize(line).filter(({ key }) => key.length >= SHORTEST_WORD && !key.includes("'"))
  for (const { key, start, end } of random.shuffle(words)) {
    const slips = slipsOf(key, model)
    if (slips.length === 0) continue
    const meant = line.slice(start, end)
    const typed = restyle(random.pick(slips), meant, "'")
    const text = line.slice(0, start) + typed + line.slice(end)
    return { text, edits: [{ start, end: start + typed.length, replacement: meant }], ignore: [] }
  }
}
