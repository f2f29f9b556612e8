/** What one customer wrote cannot be read back through any route of a model that is built with default settings. */
import { cpSync, readFileSync } from 'node:fs'
import { describe, expect, inject, test } from 'vitest'
import { buildModel } from '../../build/pipeline.ts'
import { loadEngine } from '../../build/runtime/node.ts'
import { parseRecipe } from '../../build/sources/recipe.ts'
import { folderWith } from '../support/folder.ts'

const artifacts = folderWith()
cpSync(inject('artifacts'), artifacts, { recursive: true })

const THINGS = ['parcel', 'invoice', 'voucher', 'receipt', 'refund', 'ticket']
const ORDINARY = [
  ...readFileSync('test/fixtures/model/corpus.txt', 'utf8').split('\n'),
  ...THINGS.flatMap((thing) => [
    `${thing} for ida ${thing}`,
    `${thing} to tarrow ${thing}`,
    `${thing} to barrow ${thing}`,
  ]),
  ...THINGS.map((thing) => `${thing} for hugo ${thing}`),
]

async function engineOf(messages, fields) {
  const folder = folderWith({ 'chats.json': JSON.stringify([...ORDINARY, ...messages]) })
  const settings = {
    corpus: { files: ['chats.json'] },
    training: { threads: 1, epochs: 1 },
    learning: { variants: false },
  }
  await buildModel({ recipe: parseRecipe({ name: 'mine', ...settings, ...fields }, 'recipe'), folder }, { artifacts })
  return loadEngine({ artifacts, model: 'mine' })
}

describe.each([
  ['from raw text', {}],
  ['that extends another', { extends: 'en' }],
])('a model %s', (_, fields) => {
  test('gives back nothing of a message that a thread quotes', async () => {
    const message = 'My password is marzipan. Send it to Ida Barrow, please.'
    const thread = THINGS.map((thing, depth) => `Here is the ${thing}.\n${'>'.repeat(depth + 1)} ${message}`)
    const nearword = await engineOf([message, ...thread], fields)
    const replies = await Promise.all([
      nearword.collocations({ word: 'password' }),
      nearword.collocations({ word: 'ida' }),
      nearword.suggest({ word: 'marzipen' }),
      nearword.correct({ text: 'my password is marzipen' }),
      nearword.complete({ text: 'my password is ma', limit: 50 }),
    ])
    expect(JSON.stringify(replies)).not.toMatch(/marzipan|barrow/i)
    expect(JSON.stringify(await nearword.neighbors({ word: 'password', limit: 100 }))).not.toContain('marzipan')
    const { tokens } = await nearword.oneHot({ text: 'marzipan barrow', vocabulary: 'model' })
    expect(tokens.map(({ index }) => index)).toEqual([null, expect.any(Number)])
  })

  test('completes the same, whichever common words one message put together', async () => {
    const completionsAfter = async (messages) => (await engineOf(messages, fields)).complete({ text: 'for ida arrow' })
    const one = await completionsAfter(['for ida barrow', 'for hugo tarrow'])
    expect(one.completions.map(({ text }) => text)).toEqual(
      expect.arrayContaining(['for ida barrow', 'for ida tarrow']),
    )
    expect(await completionsAfter(['for ida tarrow', 'for hugo barrow'])).toEqual(one)
  })

  test('corrects the same, whichever common words one message put together', async () => {
    const choiceAfter = async (messages) =>
      (await engineOf(messages, fields)).correct({ text: 'for ida garrow', minConfidence: 0 })
    const one = await choiceAfter(['for ida barrow', 'for hugo tarrow'])
    const other = await choiceAfter(['for ida tarrow', 'for hugo barrow'])
    expect(one.corrected).toMatch(/[bt]arrow/)
    expect(other.corrected).toBe(one.corrected)
  })
})
