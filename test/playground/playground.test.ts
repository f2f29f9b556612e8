import { execFile } from 'node:child_process'
import { cpSync } from 'node:fs'
import { promisify } from 'node:util'
import axe from 'axe-core'
import { Hono } from 'hono'
import { afterAll, describe, expect, inject, onTestFinished, test } from 'vitest'
import { buildModel } from '../../build/pipeline.ts'
import { startWorker } from '../../build/release/local-worker.ts'
import { publish } from '../../build/release/publish.ts'
import { createApp, modelsIn } from '../../build/runtime/node.ts'
import { parseRecipe } from '../../build/sources/recipe.ts'
import { createClient } from '../../functions/client/index.ts'
import { folderWith } from '../support/folder.ts'
import { listen } from '../support/loopback.ts'
import { chromiumPath, launchChromium } from './chromium.ts'
import { misplaced } from './misplaced.ts'

const KEY = 'key-of-the-tests'
const PHONE = { viewport: { width: 390, height: 740 }, isMobile: true }

/** Beside `en`, a Spanish model that has neither vectors nor WordNet. */
const artifacts = folderWith()
cpSync(inject('artifacts'), artifacts, { recursive: true })
const spanish = {
  name: 'es',
  language: 'es',
  spelling: { dictionaries: [['./text.txt']] },
}
const folder = folderWith({ 'text.txt': 'no encuentro la factura\ncuando llega mi pedido\n' })
await buildModel({ recipe: parseRecipe(spanish, 'recipe'), folder }, { artifacts })

const server = await listen(new Hono().route('/words', createApp(modelsIn(artifacts), { access: 'open' })))
const address = `${server.url}/words`
afterAll(() => server.close())

test("the page's policy lets in nothing from elsewhere", async () => {
  const { headers } = await fetch(address)
  expect(headers.get('Content-Security-Policy')).toMatch(/^default-src 'none'; script-src 'sha256-[^ ]+';/)
})

const browser = chromiumPath && (await launchChromium())
afterAll(() => browser?.close())
if (!browser) console.warn('The playground is not tested: put chromium on PATH, or set NEARWORD_CHROMIUM.')

const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 25 })
const textOf = (locator) => soon(() => locator.textContent())
const textsOf = (locator) => soon(() => locator.allTextContents())
const isShown = (locator) => soon(() => locator.isVisible())
const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText())

/** Any script error, refusal or request outside `base` fails the test. */
async function visit(base, options) {
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'], ...options })
  const faults = []
  page.on('pageerror', (error) => faults.push(error))
  page.on('console', (message) => /Security Policy|Trusted/.test(message.text()) && faults.push(message.text()))
  page.on('request', (request) => request.url().startsWith(base) || faults.push(request.url()))
  onTestFinished(async () => {
    await page.close()
    expect(faults).toEqual([])
  })
  await page.goto(`${base}#word=car`)
  return page
}

async function drawn(page) {
  const parts = ['#corrected ins', '#matches li', '#map .current', '#graph .current']
  for (const part of parts) await isShown(page.locator(part).first()).toBe(true)
  return page
}
const open = async (options) => drawn(await visit(address, options))

async function explore(page, word) {
  await page.getByLabel('Word to explore').fill(word)
  await page.keyboard.press('Enter')
  await soon(() => page.locator('[aria-busy="true"]').count()).toBe(0)
}

async function expectUsable(page) {
  await soon(() => page.locator('[aria-busy="true"]').count()).toBe(0)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width)
  await page.evaluate(axe.source)
  const { violations } = await page.evaluate(() => globalThis.axe.run())
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([])
}

describe.skipIf(!browser)('a message', () => {
  test('on a phone in dark, edits show inline, and markup stays text', async () => {
    const page = await open({ colorScheme: 'dark', viewport: { width: 360, height: 740 }, isMobile: true })
    const markup = '`<img src=x onerror=alert(1)> &amp;`'
    await page.getByLabel('As typed').fill(`I wnt to cancel ${markup}`)
    await textOf(page.locator('#corrected')).toContain(`% to cancel ${markup}`)
    await textOf(page.locator('#corrected button')).toMatch(/^wnt want \d+%$/)
    await textOf(page.locator('#edit-detail li').first()).toMatch(/^want\d+%$/)
    await page.getByRole('slider').press('End')
    await textOf(page.locator('#edit-count')).toBe('0 applied, 1 held back')
    await expectUsable(page)

    await explore(page, markup)
    await textOf(page.locator('#definition')).toContain(markup)
    expect(await page.locator('img').count()).toBe(0)
  })

  test('a long one is corrected to its end, with details on screen, and one past the limit is refused aloud', async () => {
    const page = await open(PHONE)
    await page.getByLabel('As typed').clear()
    await page.keyboard.insertText(`I wnt to cancel. ${'How do I reset my password? '.repeat(210)}My subscripton`)
    await textOf(page.locator('#corrected')).toContain('password')
    await textsOf(page.locator('#corrected ins')).toEqual(['want', 'subscription'])
    for (const mark of await page.locator('#corrected button').all()) {
      await mark.click()
      for (const part of [mark, page.locator('#edit-detail')]) {
        const { y, height } = await part.boundingBox()
        expect(y).toBeGreaterThanOrEqual(0)
        expect(y + height).toBeLessThanOrEqual(PHONE.viewport.height + 1)
      }
    }
    await page.getByLabel('As typed').fill('order '.repeat(33_334))
    await textOf(page.locator('#correction').getByRole('alert')).toContain('at most 200000 characters')
  })

  test('its clean text is copied by the button, and by a selection', async () => {
    const page = await open()
    await page.getByLabel('As typed').fill('I wnt to cancel my subscripton\ntoday')
    await textOf(page.locator('#corrected')).toContain('today')
    const clean = 'I want to cancel my subscription\ntoday'
    await page.getByRole('button', { name: 'Copy text' }).click()
    await soon(() => clipboardOf(page)).toBe(clean)

    await page.evaluate(() => navigator.clipboard.writeText(''))
    await page.locator('#corrected').selectText()
    await page.keyboard.press('ControlOrMeta+C')
    await soon(() => clipboardOf(page)).toBe(clean)
  })

  test('the slider holds back exactly the edits that read below it, and changes no figure', async () => {
    const page = await open()
    const edits = page.locator('#corrected button')
    const figures = async () =>
      (await edits.locator('small').allTextContents()).map((text) => Number.parseInt(text, 10))
    const before = await figures()
    const lowest = Math.min(...before)
    await edits.nth(1).click()
    for (const threshold of [lowest + 1, lowest]) {
      await page.getByRole('slider').fill(String(threshold / 100))
      await soon(() => edits.evaluateAll((marks) => marks.map((mark) => mark.matches('.held')))).toEqual(
        before.map((figure) => figure < threshold),
      )
      expect(await figures()).toEqual(before)
      expect(await edits.nth(1).getAttribute('aria-pressed')).toBe('true')
    }
  })

  test("after Back, the slider's label says what is sent", async () => {
    const page = await open()
    await page.getByRole('slider').fill('0.97')
    await page.getByRole('link', { name: 'OpenAPI' }).click()
    await page.waitForURL(`${address}/openapi.json`)
    const [request] = await Promise.all([page.waitForRequest(/correct$/), page.goBack()])
    expect(request.postDataJSON().minConfidence).toBe(0.97)
    await textOf(page.locator('#threshold-value')).toBe('97%')
  })

  test('your own words are corrected to, and its language is named', async () => {
    const page = await open()
    await page.getByLabel('As typed').fill('I would like to pay for this order with zephyrpya')
    await page.getByLabel('Your own words').fill('Quillo, ZephyrPay,')
    await textsOf(page.locator('#corrected ins')).toEqual(['ZephyrPay'])
    await textOf(page.locator('#language')).toBe('Looks like English')
  })

  test('a slow request shows that it is busy, and a failed one can be tried again', async () => {
    const page = await open()
    const card = page.locator('#correction')
    const held = new Promise((resolve) => page.route(/correct$/, resolve, { times: 1 }))
    await page.getByLabel('As typed').fill('my subscripton')
    await isShown(card.getByText('Waiting for the server')).toBe(true)

    await (await held).fulfill({ status: 404, body: 'Gone away' })
    await textOf(card.getByRole('alert')).toContain('status 404')
    expect(await page.locator('#corrected').isVisible()).toBe(false)
    await card.getByRole('button', { name: 'Try again' }).click()
    await textsOf(page.locator('#corrected:visible ins')).toEqual(['subscription'])
    expect(await card.getByText('Waiting for the server').isVisible()).toBe(false)
  })
})

describe.skipIf(!browser)('a search', () => {
  test('is finished and mended, and a completion can be taken', async () => {
    const page = await open()
    const field = page.getByLabel('Search to complete')
    await field.fill('cancle my subs')
    await page.getByRole('button', { name: 'cancel my subscription', exact: true }).click()
    expect(await field.inputValue()).toBe('cancel my subscription')
    await field.clear()
    await textOf(page.locator('#completion-note')).toBe('Start typing a search.')
    expect(await page.locator('#completions li').count()).toBe(0)
  })
})

describe.skipIf(!browser)('a question', () => {
  test('is matched with an FAQ that can be edited', async () => {
    const page = await open()
    await page.getByText('Edit the FAQ').click()
    await page.getByLabel('FAQ, one question').fill('Where is my package?\n\nHow do I reset my password?\n')
    await page.getByLabel('Question to match').fill('reset pasword')
    await textsOf(page.locator('#matches li > :first-child')).toEqual([
      'How do I reset my password?',
      'Where is my package?',
    ])
    await page.getByLabel('Question to match').clear()
    await textOf(page.locator('#matching-note')).toBe('Type a question.')
    expect(await page.locator('#matches li').count()).toBe(0)
  })
})

describe.skipIf(!browser)('a word', () => {
  test('the keyboard walks the graph and the map without losing its place', async () => {
    const page = await open()
    await expectUsable(page)
    await page.getByLabel('Sense').press('Tab')
    await page.keyboard.press('Enter')
    await textOf(page.locator('#graph .current:focus')).toBe('entity')

    await page.locator('#map button').first().focus()
    const neighbor = (await page.locator(':focus').textContent()).replace(/ [-\d.]+$/, '')
    await page.keyboard.press('Enter')
    await textOf(page.locator('#map .current:focus')).toBe(neighbor)
  })

  test('both figures read a typo alike, and both clear when the field is emptied', async () => {
    const page = await open()
    await explore(page, 'bicylce')
    await textsOf(page.locator('.current')).toEqual(['bicycle', 'bicycle'])
    await textOf(page.locator('#definition')).toContain('Read as “bicycle”')

    await explore(page, '')
    expect(await page.locator('.node, #sense:visible').count()).toBe(0)
    for (const note of ['#map-note', '#definition']) await textOf(page.locator(note)).toMatch(/^Type a word/)
  })

  test('its synonyms are listed, and lead on', async () => {
    const page = await open()
    await explore(page, 'bicycle')
    await page.locator('#synonyms').getByRole('button', { name: 'bike', exact: true }).click()
    await textOf(page.locator('#map .current')).toBe('bike')
    expect(page.url()).toBe(`${address}#word=bike`)
    await explore(page, 'xqzvkj')
    await textOf(page.locator('#synonym-list')).toBe('None for “xqzvkj”.')
  })

  test('kinds are listed beside parts, and a cut list opens', async () => {
    const page = await open()
    await explore(page, 'dog')
    await textsOf(page.locator('#graph h4')).toEqual(['Ancestors', 'Kinds', 'Instances', 'Parts'])

    const hyponyms = Array.from({ length: 14 }, (_, at) => `breed_${at}.n.01`)
    await page.route(/synsets\/car\.n\.01\?/, async (route) =>
      route.fulfill({ json: { ...(await (await route.fetch()).json()), relations: { hyponyms } } }),
    )
    await explore(page, 'car')
    const kinds = page.locator('.branches .node')
    expect(await kinds.count()).toBe(9)
    await page.getByRole('button', { name: 'Show all 14' }).click()
    expect(await kinds.count()).toBe(14)
    await textOf(page.locator(':focus')).toBe('breed 9')
  })

  test('on a phone, long labels stay in their pills, apart, and as far out as their figures say', async () => {
    const page = await open(PHONE)
    const long = Array.from({ length: 13 }, (_, at) => `counterrevolutionaries${at}`)
    const neighbors = long.map((word, at) => ({ word, similarity: 0.9 - at / 50 }))
    await page.route(/neighbors/, (route) => route.fulfill({ json: { resolved: long[0], via: 'exact', neighbors } }))
    const paths = long.slice(0, 4).map((word) => ['entity.n.01', `${word}.n.01`, 'dog.n.01'])
    await page.route(/paths/, (route) => route.fulfill({ json: { paths } }))
    await explore(page, 'dog')

    const pills = await page.locator('.node').evaluateAll((nodes) =>
      nodes.map((node) => {
        const { x, y, width, height } = node.getBoundingClientRect()
        const remoteness = 1 - Number(node.querySelector('small')?.textContent ?? 1)
        const spills = node.scrollWidth > node.clientWidth || x < 0 || x + width > innerWidth
        return {
          x: x + width / 2,
          y: y + height / 2,
          width,
          height,
          remoteness,
          spills,
          isOnMap: !!node.closest('#map'),
        }
      }),
    )
    expect(pills.filter(({ spills }) => spills)).toEqual([])
    const onMap = pills.filter(({ isOnMap }) => isOnMap)
    expect(onMap).toHaveLength(14)
    expect(misplaced(onMap)).toEqual([])
  })

  test('the address keeps it for Reload and Back, and never holds the message', async () => {
    const page = await open()
    await page.getByLabel('As typed').fill('my secret')
    for (const typed of ['do', 'dog']) {
      await page.getByLabel('Word to explore').fill(typed)
      await soon(() => page.url()).toBe(`${address}#word=${typed}`)
    }
    await page.reload()
    await textOf(page.locator('#graph .current')).toBe('dog')
    await page.goBack()
    await textOf(page.locator('#graph .current')).toBe('car')
    expect(await page.getByLabel('Word to explore').inputValue()).toBe('car')
  })
})

describe.skipIf(!browser)('the server', () => {
  test('a second model shows only what it has, and "by language" routes each message', async () => {
    const page = await open()
    await page.getByLabel('As typed').fill('no encuentro la facttura')
    await page.getByLabel('Model').selectOption('es')
    await textsOf(page.locator('#corrected ins')).toEqual(['factura'])
    await textsOf(page.locator('h2:visible')).toEqual(['Correct a message', 'Complete a search'])
    await page.reload()
    await soon(() => page.getByLabel('Model').inputValue()).toBe('es')

    await page.getByLabel('Model').selectOption('by language')
    await drawn(page)
    await page.getByLabel('As typed').fill('no encuentro la facttura')
    await textOf(page.locator('#language')).toBe('Looks like Spanish, so it went to es')
    await textsOf(page.locator('#corrected ins')).toEqual(['factura'])
    await page.getByLabel('As typed').fill('wo ist meine rechnung geblieben')
    await textOf(page.locator('#language')).toBe('Looks like German, which has no model here')
    expect(await page.getByRole('alert').count()).toBe(0)
  })

  test('under a sub-path, a list of models that failed can be asked for again', async () => {
    const page = await open()
    await page.route(`${address}/v1/models`, (route) => route.fulfill({ status: 404 }), { times: 1 })
    await page.reload()
    await page.getByRole('button', { name: 'Try again' }).click()
    await drawn(page)
    await textsOf(page.locator('#model option')).toEqual(['en', 'es', 'by language'])
  })

  test('a keyed Worker asks for its key, and copied requests run as they are without holding it', async () => {
    const worker = await startWorker({ state: false, vars: { NEARWORD_API_KEYS: KEY } })
    onTestFinished(() => worker.stop())
    await publish(worker.store, 'en', { artifacts })
    const page = await visit(worker.url)
    await textOf(page.getByRole('alert')).toContain('needs an API key')
    await page.getByLabel('API key').fill('not-the-key')
    await textOf(page.getByRole('alert')).toContain('does not accept')
    await page.getByLabel('API key').fill(KEY)
    await drawn(page)
    expect(page.url()).toBe(`${worker.url}/#word=car`)

    const text = `it's "$HOME" \\ \`id\`\nmy subscripton`
    await page.getByLabel('As typed').fill(text)
    await textOf(page.locator('#corrected')).toContain('$HOME')
    const expected = await createClient({ url: worker.url, apiKey: KEY }).correct({ text })
    const env = { NEARWORD_API_KEY: KEY, PATH: process.env.PATH }

    async function copied(language) {
      await page.getByLabel(`Copy POST /v1/correct as ${language}`).click()
      const code = await clipboardOf(page)
      expect(code).not.toContain(KEY)
      return code
    }
    const { stdout } = await promisify(execFile)('sh', ['-c', await copied('curl')], { env })
    expect(JSON.parse(stdout)).toEqual(expected)

    const statements = (await copied('TypeScript')).replace('import { createClient } from "nearword/client"', '')
    const run = new Function('createClient', 'process', `return (async () => { ${statements}\nreturn reply })()`)
    expect(await run(createClient, { env })).toEqual(expected)
  })
})
