import { IterableHunspellReader } from 'hunspell-reader'
import { InputError } from '../support/error.ts'

/** Every form of every word in a Hunspell dictionary, in its own case. The `.aff` file lies beside the `.dic`. */
export async function readHunspell(dicPath: string): Promise<string[]> {
  const affPath = dicPath.replace(/\.dic$/i, '.aff')
  const reader = await IterableHunspellReader.createFromFiles(affPath, dicPath).catch((error) => {
    throw new InputError(`Could not read the Hunspell dictionary ${dicPath} with ${affPath}: ${error.message}`)
  })
  // A stem may be followed by morphological fields.
  return [...new Set(Array.from(reader.wholeWords(), (form) => form.replace(/\s.*/, '')))]
}
