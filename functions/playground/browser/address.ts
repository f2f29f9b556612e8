/** What the address keeps. It lies after the `#`, which no server sees. A message is private, and is never put there. */
import { DEFAULT_MODEL } from '../../store/models.ts'

const DEFAULTS = { word: 'bicycle', model: DEFAULT_MODEL }
type Place = typeof DEFAULTS

const fields = () => new URLSearchParams(location.hash.slice(1))

export const readAddress = (): Place => ({ ...DEFAULTS, ...Object.fromEntries(fields()) })

/** `pushState` makes a step that Back undoes, and `replaceState` amends the last one. */
export function writeAddress(name: keyof Place, value: string, how: 'pushState' | 'replaceState' = 'pushState') {
  if (readAddress()[name] === value) return
  const changed = fields()
  changed.set(name, value)
  history[how](null, '', `#${changed}`)
}
