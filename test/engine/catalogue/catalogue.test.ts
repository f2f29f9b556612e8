import fc from 'fast-check'
import { expect, test } from 'vitest'
import { CatalogueBuilder } from '../../../build/models/own/catalogue.ts'
import { Catalogue } from '../../../functions/engine/catalogue/catalogue.ts'
import { catalogueFormat } from '../../../functions/engine/catalogue/format.ts'
import { SoundKeys } from '../../../functions/engine/spelling/channel/sound-key.ts'

const TERMS = ['oak', 'desk', 'lamp', 'x2', '40', 'écru']

test('counts what a scan of the titles counts, and gives them back', () => {
  const title = fc.uniqueArray(fc.constantFrom(...TERMS), { minLength: 1 })
  fc.assert(
    fc.property(fc.array(title, { minLength: 1, maxLength: 20 }), (titles) => {
      const builder = new CatalogueBuilder()
      for (const terms of titles) builder.add(terms.join(' '))
      const catalogue = new Catalogue(catalogueFormat.decode(catalogueFormat.encode(builder.finish(new SoundKeys([])))))
      expect([...catalogue.titles()]).toEqual(titles.map((terms) => terms.join(' ')))

      const count = (test) => titles.filter(test).length
      const ids = [...Array(catalogue.keys.size).keys()]
      for (const [a, b] of ids.flatMap((one) => ids.filter((other) => other !== one).map((other) => [one, other]))) {
        const [first, second] = [catalogue.spellingOf(a), catalogue.spellingOf(b)]
        expect([catalogue.countPair(a, b), catalogue.countShared(a, b)]).toEqual([
          count((terms) => terms.some((term, at) => term === first && terms[at + 1] === second)),
          count((terms) => terms.includes(first) && terms.includes(second)),
        ])
      }
    }),
    { numRuns: 40 },
  )
})
