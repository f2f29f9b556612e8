/**
 * A Telegram bot on grammY, with the engine in its own process. After `npm install grammy`, on Node 24:
 *
 *     TELEGRAM_TOKEN=… node telegram-bot.ts
 */
import { Bot, type Context, type SessionFlavor, session } from 'grammy'
import { loadEngine } from 'nearword'
import { correctMessage } from 'nearword/hook'

type Session = { step: 'request' | 'username' }

const nearword = await loadEngine()

// TELEGRAM_API names a Bot API server of your own.
export const bot = new Bot<Context & SessionFlavor<Session>>(process.env.TELEGRAM_TOKEN ?? '', {
  client: { apiRoot: process.env.TELEGRAM_API ?? 'https://api.telegram.org' },
})
bot.use(session({ initial: (): Session => ({ step: 'request' }) }))

bot.on('message:text', async (ctx) => {
  const { step } = ctx.session
  // A username may look like a typo, so that step is left alone.
  const { corrected } = await correctMessage(nearword, ctx.message.text, { enabled: step !== 'username' })

  if (step === 'username') {
    ctx.session.step = 'request'
    await ctx.reply(`The subscription of ${corrected} is cancelled.`)
  } else if (/\bcancel\b.*\bsubscription\b/i.test(corrected)) {
    ctx.session.step = 'username'
    await ctx.reply('What is your username?')
  } else {
    await ctx.reply('I can cancel a subscription for you.')
  }
})

// Without this, grammY stops at the first reply that fails, as one does when a user has blocked the bot.
bot.catch(({ message }) => console.error(`A message was not answered: ${message}`))

void bot.start()
