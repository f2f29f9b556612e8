import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import axe from 'axe-core'
import { Hono } from 'hono'
import { afterAll, describe, expect, inject, onTestFinished, test } from 'vitest'
import { createApp, modelsIn } from '../../build/runtime/node.ts'
import { createClient } from '../../functions/client/index.ts'
import { listen } from '../support/loopback.ts'
import { chromiumPath, launchChromium } from './chromium.ts'

const KEY = 'key-of-the-tests'
const host = new Hono().route('/words', createApp(modelsIn(inject('artifacts'))))
const server = await listen({ fetch: (request) => host.fetch(request, { NEARWORD_API_KEYS: KEY }) })
const address = `${server.url}/words`
afterAll(() => server.close())

test('the page needs no key, and its policy lets in nothing from elsewhere', async () => {
  const response = await fetch(address)
  expect(response.status).toBe(200)
  expect(response.headers.get('Content-Security-Policy')).toMatch(/^default-src 'none'; script-src 'sha256-[^ ]+';/)
})

const browser = chromiumPath && (await launchChromium())
afterAll(() => browser?.close())
if (!browser) console.warn('The playground is not tested: put chromium on PATH, or set NEARWORD_CHROMIUM.')

describe.skipIf(!browser)('in Chromium', () => {
  const textOf = (locator) => expect.poll(() => locator.textContent(), { timeout: 20_000 })

  /** Opens the page, gives the key and asks for a word. Any script error, refusal or foreign request fails the test. */
  async function open(options) {
    const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'], ...options })
    const faults = []
    page.on('pageerror', (error) => faults.push(error))
    page.on('console', (message) => /Security Policy|Trusted/.test(message.text()) && faults.push(message.text()))
    page.on('request', (request) => request.url().startsWith(address) || faults.push(request.url()))
    onTestFinished(async () => {
      await page.close()
      expect(faults).toEqual([])
    })
    await page.goto(address)
    await textOf(page.locator('#correction').getByRole('alert', { includeHidden: true })).toContain('needs an API key')
    await page.getByLabel('Word to explore').fill('car')
    await page.getByLabel('API key').fill(KEY)
    for (const drawn of ['#corrected ins', '#map .current', '#graph .current']) await page.waitForSelector(drawn)
    return page
  }

  async function expectUsable(page) {
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width)
    await page.evaluate(axe.source)
    const { violations } = await page.evaluate(() => globalThis.axe.run())
    expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([])
  }

  test('on a phone in dark, edits show inline, the threshold holds them back, and markup stays text', async () => {
    const page = await open({ colorScheme: 'dark', viewport: { width: 360, height: 740 }, isMobile: true })
    const markup = '`<img src=x onerror=alert(1)> &amp;`'
    await page.getByLabel('As typed').fill(`I wnt to cancel ${markup}`)
    await textOf(page.locator('#corrected')).toContain(`% to cancel ${markup}`)
    await textOf(page.locator('#corrected button')).toMatch(/^wnt want \d+%$/)
    await textOf(page.locator('#edit-detail li').first()).toMatch(/^want\d+%$/)

    await page.getByRole('slider').press('End')
    await textOf(page.locator('#edit-count')).toBe('0 applied, 1 held back')
    await expectUsable(page)

    await page.getByLabel('Word to explore').fill(markup)
    await textOf(page.locator('#definition')).toContain(markup)
    expect(await page.locator('img').count()).toBe(0)
  })

  test('the keyboard walks the graph and the map without losing its place', async () => {
    const page = await open()
    await expectUsable(page)
    expect(await page.locator('#graph li').allTextContents()).toEqual(expect.arrayContaining(['entity', 'car']))
    await textOf(page.locator('#graph')).toContain('Parts')

    await page.getByLabel('Sense').press('Tab')
    await page.keyboard.press('Enter')
    await textOf(page.locator('#graph .current:focus')).toBe('entity')

    await page.getByLabel('Word to explore').press('Tab')
    const neighbor = (await page.locator(':focus').textContent()).replace(/ [-\d.]+$/, '')
    await page.keyboard.press('Enter')
    await textOf(page.locator('#map .current:focus')).toBe(neighbor)
  })

  test('copied requests run as they are, and hold no key', async () => {
    const page = await open()
    const text = `it's "$HOME" \\ \`id\`\nmy subscripton`
    await page.getByLabel('As typed').fill(text)
    await textOf(page.locator('#corrected')).toContain('$HOME')
    const expected = await createClient({ url: address, apiKey: KEY }).correct({ text })
    const env = { NEARWORD_API_KEY: KEY, PATH: process.env.PATH }

    async function copied(language) {
      await page.getByLabel(`Copy POST /v1/correct as ${language}`).click()
      const code = await page.evaluate(() => navigator.clipboard.readText())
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
