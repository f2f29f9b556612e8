import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { openModel } from '../../../../../build/artifacts/read.ts'
import { buildModel } from '../../../../../build/pipeline.ts'
import { parseRecipe } from '../../../../../build/sources/recipe.ts'
import { loadCorrector } from '../../../../../functions/engine/spelling/load.ts'
import { wordsOf } from '../../../../../functions/engine/text/tokenize.ts'
import { folderWith } from '../../../../support/folder.ts'
import { buildLanguage, sentences, split } from '../../../../support/tiny-languages.ts'

const wordsIn = (lines) => [...new Set(lines.flatMap(wordsOf))]

describe('accents and inflections', async () => {
  const verbs = split('cantar bailar pintar limpiar cocinar caminar saltar')
  const lines = [
    ...sentences(['El tren', 'Mi perro', 'Tu hermano', 'La tienda', 'El pedido'], ['está aquí.', 'está cerca.']),
    ...sentences(['Quiero', 'Compro', 'Busco', 'Tengo'], ['esta canción.', 'esta lámpara.', 'esta mesa.']),
  ]
  const language = {
    dictionaries: [
      {
        aff: 'FLAG UTF-8\nCOMPOUNDFLAG C\nSFX á Y 2\nSFX á ar ábamos ar\nSFX á ar aremos ar\n',
        entries: [...wordsIn(lines), ...verbs.map((verb) => `${verb}/á`), 'Málaga', 'dibuja'],
      },
    ],
    lines,
    counts: {
      cancion: 300,
      málaga: 100,
      dibuja: 100,
      ...Object.fromEntries(verbs.map((verb) => [verb, 100])),
      ...Object.fromEntries(verbs.slice(1).map((verb) => [verb.replace(/ar$/, 'aremos'), 20])),
    },
    spelling: { orthography: { enclitics: ['me', 'lo'] } },
  }
  const built = await buildLanguage(language)

  test.each([
    ['quiero esta cancion', 'quiero esta canción'],
    ['Busco esta LAMPARA', 'Busco esta LÁMPARA'],
    ['mi perro esta aqui', 'mi perro está aquí'],
    ['El tren está aquì.', 'El tren está aquí.'],
    ['Compro esta lanpara.', 'Compro esta lámpara.'],
  ])('%s', (typed, meant) => expect(built.fix(typed)).toBe(meant))

  test('a misspelling is wrong however common the list finds it', () => {
    expect(built.corrector.knows('cancion')).toBe(false)
    expect(built.corrector.suggest('cancion', 1).suggestions[0].word).toBe('canción')
  })

  test.each(['cantaremos', 'dibújamelo'])('keeps %s, which no list has', (word) => {
    expect(built.corrector.model.lexicon.traitsOf(word)).toBe(0)
    expect(built.corrector.knows(word)).toBe(true)
    expect(built.fix(`Tu hermano ${word} aquí.`)).toBe(`Tu hermano ${word} aquí.`)
  })

  test('an ending does not make a word of any other', () => expect(built.corrector.knows('perroremos')).toBe(false))

  test('the same recipe gives the same version', async () => {
    expect((await built.build()).version).toBe(built.manifest.version)
  })

  test('a model that extends it has its orthography, and new words', async () => {
    const { artifacts } = built
    const folder = folderWith({ 'names.txt': 'Zorbatel' })
    const recipe = parseRecipe({ name: 'shop', extends: 'tiny', spelling: { names: ['names.txt'] } }, 'test')
    await buildModel({ recipe, folder }, { artifacts })
    const corrector = await (await openModel('shop', artifacts)).part(loadCorrector)
    expect(corrector.knows('Zorbatel')).toBe(true)
    expect(corrector.correct('busco esta cancion').corrected).toBe('busco esta canción')
  })

  test('a dictionary of another language is refused', async () => {
    const dictionaries = [{ entries: ['house', 'garden'] }]
    await expect(buildLanguage({ ...language, dictionaries })).rejects.toThrow(/Only 0% of the words.*one language/)
  })

  test('a dictionary with nothing to judge is refused', async () => {
    const folder = folderWith({ 'a.aff': 'SET UTF-8\nCOMPOUNDFLAG C\n', 'a.dic': '1\nhaus/C\n' })
    const recipe = parseRecipe({ name: 'bare', spelling: { dictionaries: [['a.dic']] } }, 'test')
    await expect(buildModel({ recipe, folder }, { artifacts: join(folder, 'out') })).rejects.toThrow(
      /Give "spelling.frequencies", or a "corpus"/,
    )
  })
})

describe('elisions and hyphens', async () => {
  const lines = [
    ...sentences(["C'est", 'Voici', 'Je vois', 'Je cherche'], ["l'école.", 'une église.', 'un arc-en-ciel.']),
    ...sentences(['Voulez-vous', 'Cherchez-vous'], ['une église ?', "l'école ?", 'un étage ?', 'un ami ?']),
  ]
  const dictionaries = [{ aff: "WORDCHARS '\n", entries: [...wordsIn(lines), 'école'] }]
  const built = await buildLanguage({ dictionaries, lines, spelling: { orthography: { elisions: ['l', 'c', 'd'] } } })

  test.each([
    ["je vois l'ecole", "je vois l'école"],
    ['Je vois l’eglise.', 'Je vois l’église.'],
    ["Je cherche l'églisse.", "Je cherche l'église."],
    ['cest une eglise', "c'est une église"],
    ['je cherche leglise', "je cherche l'église"],
    ['Voulez vous un ami ?', 'Voulez-vous un ami ?'],
    ["Voici l'ami d'un ami.", "Voici l'ami d'un ami."],
  ])('%s', (typed, meant) => {
    expect(built.fix(typed)).toBe(meant)
    expect(built.fix(meant)).toBe(meant)
  })

  test('no pair gets a hyphen by chance', () => {
    const { orthography } = built.corrector.model
    const pairs = Array.from({ length: 300_000 }, (_, at) => orthography.hyphenLogOdds('', `a${at}`, 'b', ''))
    expect(pairs.filter((logOdds) => logOdds !== undefined)).toEqual([])
  })

  test('a word is known with an elision, if it is without', () => {
    expect(["d'étage", "d'étaje", "z'étage"].map((word) => built.corrector.knows(word))).toEqual([true, false, false])
  })
})

test('an apostrophe for an accent is replaced, but not a truncation or a quotation mark', async () => {
  const lines = sentences(['Vado in città', 'Bevo un caffè', 'Resto un po'], ['oggi.', 'domani.', 'con te.'])
  const spelling = { orthography: { truncations: ['po'] } }
  const { fix } = await buildLanguage({ dictionaries: [{ entries: wordsIn(lines) }], lines, spelling })
  expect(fix("vado in citta' oggi")).toBe('vado in città oggi')
  expect(fix("resto un po' con te")).toBe("resto un po' con te")
  expect(fix("'bevo un caffe' oggi")).toBe("'bevo un caffè' oggi")
})

test('a stray elision goes, and the word after it stays as it is', async () => {
  const lines = sentences(['Vedo', 'Cerco', 'Ecco', 'Ho'], ['un gatto.', 'un orso.', "un'orsa.", 'la casa.'])
  const dictionaries = [{ aff: "WORDCHARS '\n", entries: wordsIn(lines) }]
  const { fix } = await buildLanguage({ dictionaries, lines, spelling: { orthography: { elisions: ['un'] } } })
  expect(fix("Vedo un'orso.")).toBe('Vedo un orso.')
})

describe('capitals, transliterations and compounds', async () => {
  const nouns = split('Straße Tür Rechnung Garten Schlüssel Wohnung')
  const lines = sentences(
    ['Ich suche die', 'Wir sehen die', 'Das ist die'],
    ['Straße.', 'Tür.', 'Rechnung.', 'große Wohnung.'],
  )
  const built = await buildLanguage({
    dictionaries: [{ entries: [...split('ich suche wir sehen das ist die große süß'), ...nouns] }],
    lines,
    counts: { garten: 100, schlüssel: 100, wohnung: 100, rechnung: 100, süss: 100 },
    spelling: {
      orthography: {
        transliterations: { ü: 'ue', ß: 'ss' },
        optionalLetters: ['ß'],
        linkers: ['', 's'],
        capitalNouns: true,
      },
    },
  })

  test.each([
    ['Ich suche die Tuer.', 'Ich suche die Tür.'],
    ['Ich suche die rechnnug.', 'Ich suche die Rechnung.'],
    ['ich suche die rechnnug', 'ich suche die rechnung'],
    ['Wir sehen die große Strasse.', 'Wir sehen die große Straße.'],
    ['Das ist die Gartenschlüsselrechnung.', 'Das ist die Gartenschlüsselrechnung.'],
    ['Das ist die Gartenschlüsel.', 'Das ist die Gartenschlüssel.'],
  ])('%s', (typed, meant) => expect(built.fix(typed)).toBe(meant))

  test('an optional letter is only suggested to a writer who never types it', () => {
    const { corrections, suggestions } = built.corrector.correct('Ich suche die Strasse.')
    expect(corrections).toEqual([])
    expect(suggestions.map(({ replacement }) => replacement)).toEqual(['Straße'])
    expect(built.corrector.correct('DIE STRASSE').suggestions).toEqual([])
  })

  test('a letter that the list has folded away gets its uses back', () => {
    expect(built.corrector.suggest('suß', 1).suggestions[0].word).toBe('süß')
  })
})

test("one region's spelling is not changed to another's", async () => {
  const lines = sentences(['Um prêmio', 'O prêmio', 'Este prêmio'], ['grande.', 'novo.', 'bom.'])
  const shared = split('um o este grande novo bom')
  const dictionaries = [{ entries: [...shared, 'prêmio'] }, { entries: [...shared, 'prémio'] }]
  const { corrector, fix } = await buildLanguage({ dictionaries, lines, counts: { prémio: 1 } })
  expect(corrector.correct('Um prémio grande.', { minConfidence: 0.001 }).corrections).toEqual([])
  expect(fix('um premio grande')).toBe('um prêmio grande')
})
