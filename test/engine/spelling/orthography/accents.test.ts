import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Accents } from '../../../../functions/engine/spelling/orthography/accents.ts'
import { buildLanguage } from '../../../support/tiny-languages.ts'

const transliterations = { ü: 'ue', ß: 'ss' }

test.each([
  ['arbol', 'árbol', 'lost'],
  ['tuer', 'tür', 'lost'],
  ["eta'", 'età', 'lost'],
  ['eté', 'été', 'partlyLost'],
  ['èté', 'été', 'wrong'],
  ['arból', 'árbol', 'moved'],
  ['sól', 'sol', 'added'],
  ['quil', "qu'il", 'lostApostrophe'],
  ["d'ans", 'dans', 'addedApostrophe'],
  ['sol', 'sol', undefined],
  ['sol', 'sal', undefined],
  ["arbol'", 'árbol', undefined],
])('%s for %s is %s', (typed, meant, slip) => {
  expect(new Accents(transliterations).slipBetween(typed, meant)).toBe(slip)
})

test('the index finds the same respellings as a scan of every word', async () => {
  const word = fc.string({ unit: fc.constantFrom(...'uüeésß'), minLength: 1, maxLength: 4 })
  const entries = [...new Set(fc.sample(word, { numRuns: 600, seed: 1 }))]
  const { corrector } = await buildLanguage({
    dictionaries: [{ entries }],
    lines: entries,
    spelling: { orthography: { transliterations } },
  })
  const { orthography, lexicon } = corrector.model
  const offered = Array.from({ length: lexicon.index.size }, (_, id) => id)
  expect(offered.length).toBeGreaterThan(200)
  fc.assert(
    fc.property(word, (typed) => {
      const scanned = offered.filter((id) => orthography.accents.slipBetween(typed, lexicon.at(id)))
      expect(orthography.respellingsOf(typed).sort((a, b) => a - b)).toEqual(scanned)
    }),
  )
})
