import { SingleBar } from 'cli-progress'

/** Tells a stage's progress as a share from 0 to 1. Cheap enough to call every few thousand items. */
export type Advance = (share: number) => void
/** Runs one named stage of a long command. */
export type Stage = <Result>(title: string, work: (advance: Advance) => Result | Promise<Result>) => Promise<Result>

const STEPS = 1000
const TITLE_WIDTH = 44

export const silentStage: Stage = async (_title, work) => work(() => {})

/** A bar with the time left on a terminal. Elsewhere, only a line when the stage is over. */
export const shownStage: Stage = async (title, work) => {
  const started = performance.now()
  const label = title.padEnd(TITLE_WIDTH)
  const bar = new SingleBar({
    format: ({ barsize = 0 }, { progress }) => {
      const secondsLeft = Math.ceil((((performance.now() - started) / 1000) * (1 - progress)) / progress)
      const filled = '█'.repeat(Math.round(progress * barsize)).padEnd(barsize, '░')
      return `  ${label} ${filled} ${progress > 0 ? `${secondsLeft} s left` : ''}`
    },
    barsize: 20,
    clearOnComplete: true,
    gracefulExit: false,
  })
  bar.start(STEPS, 0)
  try {
    const result = await work((share) => bar.update(Math.min(share, 1) * STEPS))
    bar.stop()
    process.stderr.write(`✓ ${label} ${((performance.now() - started) / 1000).toFixed(1)} s\n`)
    return result
  } finally {
    bar.stop()
  }
}
