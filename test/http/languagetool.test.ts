import fc from 'fast-check'
import gramma from 'gramma'
import { afterAll, describe, expect, inject, test } from 'vitest'
import { createApp, modelsIn } from '../../build/runtime/node.ts'
import { Passage } from '../../functions/http/languagetool/passage.ts'
import { listen } from '../support/loopback.ts'

const app = createApp(modelsIn(inject('artifacts')))
const keyed = { fetch: (request) => app.fetch(request, { NEARWORD_API_KEYS: 'k1' }) }
const server = await listen(keyed)
afterAll(() => server.close())

async function check(fields) {
  const body = new URLSearchParams({ language: 'en-US', apiKey: 'k1', ...fields })
  return (await fetch(`${server.url}/v2/check`, { method: 'POST', body })).json()
}
const flagged = async (fields) => (await check(fields)).matches.map(({ offset, length }) => [offset, length])
const annotated = (...annotation) => ({ data: JSON.stringify({ annotation }) })

describe('gramma, a LanguageTool client', () => {
  async function fixed(text, options) {
    const { matches } = await gramma.check(text, { api_url: `${server.url}/v2/check?apiKey=k1`, ...options })
    const edits = matches.map(({ offset, length, replacements }) => ({ offset, length, change: replacements[0].value }))
    return gramma.replaceAll(text, edits)
  }

  test('fixes plain text', async () => {
    expect(await fixed('😡 I wnt to cancel my subscripton')).toBe('😡 I want to cancel my subscription')
  })

  test('fixes Markdown, but not its markup', async () => {
    const markdown = (word) => `# Help\n\nCancel my **${word}** [here](subscripton).\n\n    subscripton\n`
    expect(await fixed(markdown('subscripton'), { markdown: true })).toBe(markdown('subscription'))
  })

  test('keeps the words in its own dictionary, and can switch typos off', async () => {
    expect(await fixed('my subscripton', { dictionary: ['subscripton'] })).toBe('my subscripton')
    expect(await fixed('my subscripton', { rules: { typos: false } })).toBe('my subscripton')
  })
})

test('a match quotes its sentence and its surroundings, without halving an emoji', async () => {
  const [match] = (await check({ text: `${'😡'.repeat(30)} Hello.\nCancel my subscripton now. Thanks` })).matches
  expect(match.sentence).toBe('Cancel my subscripton now.')
  expect(match.context.text.substr(match.context.offset, match.context.length)).toBe('subscripton')
  expect(match.context.text).toMatch(/^\ufffd?😡+ Hello\. Cancel/u)
})

test('offsets count markup, and a word that markup divides is left alone', async () => {
  const paragraph = { markup: '<p>', interpretAs: '\n\n' }
  expect(await flagged(annotated(paragraph, { text: 'my subs' }, { text: 'cripton' }))).toEqual([[6, 11]])
  expect(await flagged(annotated({ text: 'my subs' }, { markup: '<b>' }, { text: 'cripton' }))).toEqual([])
  expect(await flagged(annotated({ text: 'my ' }, { markup: '{x}', interpretAs: 'subscripton' }))).toEqual([])
  expect(await flagged({ data: '{"text": "my subscripton"}' })).toEqual([[3, 11]])
})

test('an offset leads to the same characters in the document', () => {
  const part = fc.oneof(fc.record({ text: fc.string() }), fc.record({ markup: fc.string(), interpretAs: fc.string() }))
  fc.assert(
    fc.property(fc.array(part, { minLength: 1 }), (parts) => {
      const passage = new Passage(parts)
      const document = parts.map(({ text, markup }) => text ?? markup).join('')
      for (let start = 0; start + 3 <= passage.text.length; start++) {
        const offset = passage.offsetOf(start, start + 3)
        if (offset !== undefined) expect(document.substr(offset, 3)).toBe(passage.text.substr(start, 3))
      }
    }),
  )
})

test.each([
  [{ disabledRules: 'OTHER, NEARWORD_MISSPELLING' }, 0],
  [{ disabledRules: 'NEARWORD_MISSPELLING_SPELLER_RULE' }, 0],
  [{ disabledRules: 'NEARWORD_SPACING' }, 1],
  [{ enabledOnly: 'yes', enabledRules: 'NEARWORD_SPACING_SPELLER_RULE' }, 0],
  [{ enabledOnly: 'yes', enabledRules: 'NEARWORD_MISSPELLING_SPELLER_RULE' }, 1],
  [{ mode: 'textLevelOnly' }, 0],
  [{ mode: 'allButTextLevelOnly', username: 'any', motherTongue: 'de', useragent: 'plug-in' }, 1],
  [{ enabledOnly: 'true', enabledRules: 'NEARWORD_SPACING' }, 0],
  [{ enabledOnly: 'true', enabledCategories: 'TYPOS' }, 1],
  [{ disabledCategories: 'TYPOS', enabledRules: 'NEARWORD_MISSPELLING' }, 1],
])('%j leaves %i matches', async (fields, count) => {
  expect(await flagged({ text: 'my subscripton', ...fields })).toHaveLength(count)
})

test('a text of nothing but typos gets a bounded reply that says so', async () => {
  const { matches, warnings } = await check({ text: 'Cancel my subscripton. '.repeat(2100) })
  expect(matches).toHaveLength(2000)
  expect(warnings.incompleteResults).toBe(true)
})

test('a check by GET is the same, and no cache may keep it', async () => {
  const fields = { text: 'my subscripton', language: 'en-US', apiKey: 'k1' }
  const response = await fetch(`${server.url}/v2/check?${new URLSearchParams(fields)}`)
  expect(await response.json()).toEqual(await check(fields))
  expect(response.headers.get('Cache-Control')).toBe('no-store')
})

test("a match's rule is one that editors take for spelling, and that the Office extension is told of", async () => {
  const post = (path, body) => fetch(server.url + path, { method: 'POST', body })
  const { parameter, rules } = await (await post('/v2/configinfo', 'language=en-US')).json()
  const [{ rule }] = (await check({ text: 'my subscripton' })).matches
  expect(rule.id).toMatch(/_SPELLER_RULE$/)
  expect(rules).toContainEqual(expect.objectContaining({ ruleId: rule.id, isDictionaryBasedSpellingRule: 'yes' }))
  expect([parameter.maxTextLength, await (await post('/v2/maxtextlength', '\0')).text()]).toEqual([200_000, '200000'])
})

test('languages are listed without a key, and each one is accepted', async () => {
  const languages = await (await fetch(`${server.url}/v2/languages`)).json()
  expect(languages).toContainEqual({ name: 'English (US)', code: 'en', longCode: 'en-US' })
  for (const { name, longCode } of [...languages, { name: 'English', longCode: 'auto' }]) {
    expect((await check({ text: '', language: longCode })).language.name).toBe(name)
  }
})

test.each([
  [{ text: 'a', apiKey: '' }, 'unauthorized', 'required'],
  [{ text: 'a', apiKey: 'k2' }, 'unauthorized', 'not valid'],
  [{}, 'invalid_request', '"text"'],
  [{ data: '{"annotation": [' }, 'invalid_request', '"data" must be valid JSON'],
  [annotated({ text: 7 }), 'invalid_request', '"data.annotation[0].text" must be a string'],
  [annotated({ text: 'a'.repeat(200_001) }), 'limit_exceeded', '200000'],
  [{ text: 'a', language: 'de-DE' }, 'invalid_request', '/v2/languages'],
  [{ text: 'a', language: '' }, 'invalid_request', '/v2/languages'],
  [{ text: 'a', model: 'bank' }, 'model_not_found', '"bank"'],
])('a faulty check (%#) is refused with its cause', async (fields, code, cause) => {
  expect(await check(fields)).toMatchObject({ code, detail: expect.stringContaining(cause) })
})
