import { expect, test } from 'vitest'
import { readPassages } from '../../../build/sources/passages.ts'
import { saved } from './saved.ts'

const prose = (text) => ({ text, isCode: false })
const code = (text) => ({ text, isCode: true })

test.each([
  [[prose('a\r'), code('~~~\rb\r~~~\r'), prose('c\r')]],
  [[prose('a\r\n'), code('~~~js\r\nb\r\n~~~\r\n'), prose('c')]],
  [[code('~~~~\n~~~\n```\n~~~~~')]],
  [[prose('```\n~~~\n```\n'), prose('a\n')]],
  [[prose('~~~ so glad ~~~\n'), prose('a ~~~\n'), prose('b\n')]],
  [[prose('a\n'), prose('~~~\nnever closed\n')]],
])('passages %j', async (expected) => {
  const found = []
  for await (const { passages } of readPassages(saved('a.md', expected.map(({ text }) => text).join(''))))
    found.push(...passages)
  expect(found).toEqual(expected)
})
