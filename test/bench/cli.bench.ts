/** The packaged command, from process start to exit, beside Node doing nothing. */
import { execFileSync } from 'node:child_process'
import { buildShop, multiply, titlesOf } from '../accuracy/shop.ts'
import { artifacts, buildWith } from './custom-models.ts'
import { evalLines, microsPerItem, report } from './measure.ts'

await buildShop('shop', multiply(titlesOf('department-store'), 100_000))
buildWith('es')
process.env.NEARWORD_ARTIFACTS = artifacts

const lines = `${evalLines('corpora', 'banking.txt').join('\n')}\n`
const milliseconds = async (args, input = '', rounds = 9) =>
  (await microsPerItem([args], () => execFileSync(process.execPath, args, { input, maxBuffer: 1 << 28 }), rounds)) /
  1000
const nearword = (args, input, rounds) => milliseconds(['dist/cli.js', ...args], input, rounds)

report('Node, doing nothing', await milliseconds(['--eval', '']), 'ms')
report('nearword --help', await nearword(['--help']), 'ms')
report('nearword inspect', await nearword(['inspect']), 'ms')
for (const model of ['en', 'auto', 'shop']) {
  const correct = (input, rounds) => nearword(['correct', '--model', model], input, rounds)
  report(`nearword correct, ${model}, one line`, await correct('I wnt to cancel my subscripton\n'), 'ms')
  report(`nearword correct, ${model}, 10,000 lines`, await correct(lines, 2), 'ms')
  report(`nearword correct, ${model}, 100,000 lines`, await correct(lines.repeat(10), 1), 'ms')
}
