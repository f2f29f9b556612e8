import fc from 'fast-check'
import { expect, test } from 'vitest'
import { loadDetector } from '../../../build/runtime/detector.ts'
import { createNgramBuffer, NGRAM_ROWS, writeNgramRows } from '../../../functions/engine/language/format.ts'
import { hashText } from '../../../functions/engine/structures/hash.ts'

const detector = loadDetector()

test.each(
  Object.entries({
    en: 'my parcel has not arrived',
    es: 'mi paquete no ha llegado',
    pt: 'minha encomenda não chegou',
    fr: "mon colis n'est pas arrivé",
    de: 'mein Paket ist nicht angekommen',
    it: 'il mio pacco non è arrivato',
    nl: 'mijn pakket is niet aangekomen',
    ca: 'el meu paquet no ha arribat',
    ro: 'coletul meu nu a ajuns',
    id: 'paket saya belum sampai',
    pl: 'moja paczka nie dotarła',
    tr: 'kargom hâlâ gelmedi',
    sv: 'mitt paket har inte kommit',
    vi: 'gói hàng của tôi chưa đến',
    ru: 'моя посылка ещё не пришла',
    uk: 'моя посилка ще не прийшла',
    ar: 'لم يصل الطرد حتى الآن',
    fa: 'بسته من هنوز نرسیده است',
    el: 'το δέμα μου δεν έφτασε',
    he: 'החבילה שלי לא הגיעה',
    hi: 'मेरा पार्सल नहीं आया',
    th: 'พัสดุของฉันยังไม่มา',
    ko: '택배가 안 왔어요',
    ja: '荷物が届いていません',
    zh: '我的包裹还没到',
  }),
)('%s: %s', (language, text) => expect(detector.detect(text)).toBe(language))

test.each([
  ['typos', 'my parcle hasnt arived', 'en'],
  ['missing accents', 'ate agora nao recebi a devolucao', 'pt'],
  ['an elision', "l'ecran s'eteint", 'fr'],
  ['capitals', 'WO IST MEINE RECHNUNG', 'de'],
  ['a headline', 'Governo Anuncia Novas Medidas', 'pt'],
  ['a name', 'quiero hablar con William Thompson', 'es'],
  ['a link and code', 'non funziona https://example.com/how-to-get-the-thing `if this then that`', 'it'],
  ['a brand in another script', '我的iPhone坏了', 'zh'],
  ['a quoted word in another script', 'what does 包裹 mean here', 'en'],
  ['a long opening of code', `~~~\n${'if this then that\n'.repeat(200)}~~~\n我的包裹还没到`, 'zh'],
  ['a long run with no spaces', '我的包裹还没到'.repeat(20), 'zh'],
])('it stands %s', (_, text, language) => expect(detector.detect(text)).toBe(language))

test.each(['', '  ', '4821', '👍', 'ok', 'https://example.com/the/help/page', 'π'])('"%s" is too little', (text) =>
  expect(detector.detect(text)).toBeNull(),
)

test('`before` decides only a text that is too short to tell, and that may be in its language', () => {
  const texts = ['no', 'where is my parcel', '4821']
  expect(detector.detectAll(texts, '¿Quieres cambiar la dirección?')).toEqual(['es', 'en', null])
  expect(detector.detectAll(['ok'], '주소를 바꾸시겠어요?')).toEqual(['ko'])
  expect(detector.detectAll(['por favor'], 'Möchten Sie die Adresse ändern?')).not.toEqual(['de'])
})

test('any text gets a known language or null, whatever came before it', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.string({ unit: 'grapheme' }), (text, other) => {
      const language = detector.detect(text)
      expect(language === null || detector.knows(language)).toBe(true)
      detector.detect(other)
      expect(detector.detect(text)).toBe(language)
    }),
  )
})

test('the rolling hashes are those of each pair and triple', () => {
  const rows = createNgramBuffer()
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), (word) => {
      const padded = ` ${word} `
      const ngrams = [2, 3].flatMap((n) =>
        Array.from({ length: padded.length - n + 1 }, (_, at) => padded.slice(at, at + n)),
      )
      const expected = Int32Array.from(ngrams, (ngram) => hashText(ngram) & (NGRAM_ROWS - 1))
      expect(rows.slice(0, writeNgramRows(word, rows)).sort()).toEqual(expected.sort())
    }),
  )
})
