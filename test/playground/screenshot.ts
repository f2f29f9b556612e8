/** Takes the README's picture of the playground, with the built `en`: node test/playground/screenshot.ts */
import sharp from 'sharp'
import { createApp, modelsIn } from '../../build/runtime/node.ts'
import { listen } from '../support/loopback.ts'
import { launchChromium } from './chromium.ts'

const server = await listen(createApp(modelsIn(), { access: 'open' }))
const browser = await launchChromium()
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, colorScheme: 'light' })
  await page.goto(server.url)
  await page.waitForSelector('#graph .current')
  await page.waitForSelector('[aria-busy="true"]', { state: 'detached' })
  const picture = await page.screenshot({ fullPage: true, animations: 'disabled' })
  await sharp(picture).png({ palette: true, dither: 0 }).toFile('docs/playground.png')
} finally {
  await browser.close()
  server.close()
}
