import { Hono } from 'hono'
import { expect, inject, onTestFinished, test, vi } from 'vitest'
import { listen } from '../support/loopback.ts'

/** Stands in for Telegram's Bot API: one user sends these texts, and the bot's replies are collected. The first one fails. */
function telegramWith(texts) {
  const user = { id: 7, is_bot: false, first_name: 'User' }
  const updates = texts.map((text, index) => ({
    update_id: index + 1,
    message: { message_id: index + 1, date: 0, from: user, chat: { id: user.id, type: 'private' }, text },
  }))
  const replies = []
  const methods = {
    getMe: () => ({ id: 1, is_bot: true, first_name: 'Bot', username: 'test_bot' }),
    deleteWebhook: () => true,
    // A long poll stays open while there is nothing new.
    getUpdates: ({ timeout }) => (timeout && updates.length === 0 ? new Promise(() => {}) : updates.splice(0)),
    sendMessage: ({ text }) => ({ message_id: replies.push(text) }),
  }
  let sent = 0
  const app = new Hono()
    .post('/:token/sendMessage', (c, next) =>
      sent++ === 0 ? c.json({ ok: false, error_code: 403, description: 'Forbidden: blocked' }, 403) : next(),
    )
    .post('/:token/:method', async (c) =>
      c.json({ ok: true, result: await methods[c.req.param('method')](await c.req.json()) }),
    )
  return { app, replies }
}

test('the bot outlives a failed reply, understands a misspelt request, and leaves the username as typed', async () => {
  const { app, replies } = telegramWith(['hello', 'I wnt to cancel my subscripton', 'subscripton'])
  const telegram = await listen(app)
  vi.spyOn(console, 'error').mockImplementation(() => {})
  vi.stubEnv('TELEGRAM_API', telegram.url)
  vi.stubEnv('TELEGRAM_TOKEN', '1:test')
  vi.stubEnv('NEARWORD_ARTIFACTS', inject('artifacts'))
  const { bot } = await import('../../docs/examples/telegram-bot.ts')
  onTestFinished(() => bot.stop().finally(telegram.close))

  await expect
    .poll(() => replies, { timeout: 30_000 })
    .toEqual(['What is your username?', 'The subscription of subscripton is cancelled.'])
})
