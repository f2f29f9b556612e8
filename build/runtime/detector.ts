import { readFileSync } from 'node:fs'
import { Detector } from '../../functions/engine/language/detector.ts'
import { detectorFormat } from '../../functions/engine/language/format.ts'
import { packagePath } from '../support/paths.ts'

let detector: Detector | undefined

/** The language detector that ships with nearword. */
export function loadDetector(): Detector {
  detector ??= new Detector(detectorFormat.decode(readFileSync(packagePath('dist', 'kernels', 'detector.bin'))))
  return detector
}
