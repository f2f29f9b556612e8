/** What an owner adds to a model whose other shards are made: a network for the corpus, a catalogue, replacements and feedback. */
import { MANIFEST_FORMAT } from '../../../functions/engine/artifact/manifest.ts'
import { Catalogue } from '../../../functions/engine/catalogue/catalogue.ts'
import { CATALOGUE_SHARD, catalogueFormat } from '../../../functions/engine/catalogue/format.ts'
import { Model } from '../../../functions/engine/model.ts'
import { SoundKeys } from '../../../functions/engine/spelling/channel/sound-key.ts'
import { Corrector } from '../../../functions/engine/spelling/corrector.ts'
import { SHARDS, wordsFormat } from '../../../functions/engine/spelling/formats.ts'
import { loadCorrector } from '../../../functions/engine/spelling/load.ts'
import { LESSONS_SHARD, type LessonsShard, lessonsFormat } from '../../../functions/engine/spelling/own/format.ts'
import { Lessons } from '../../../functions/engine/spelling/own/lessons.ts'
import { packStringList, packStringTable, StringList } from '../../../functions/engine/structures/string-table.ts'
import { loadKernels } from '../../artifacts/read.ts'
import { readTitles } from '../../sources/catalogue.ts'
import { readFeedback } from '../../sources/labelled.ts'
import { isPlainWord, readReplacements } from '../../sources/misspellings.ts'
import { readAll } from '../../sources/read-all.ts'
import { STANDARD_INPUT } from '../../sources/text-file.ts'
import type { BuildContext, Shards } from '../../support/context.ts'
import { InputError } from '../../support/error.ts'
import type { Ingredients } from '../ingredients.ts'
import { adaptNetwork } from '../network/adapt.ts'
import { restrict } from '../spelling/variants/rewrite-corpus.ts'
import { CatalogueBuilder } from './catalogue.ts'
import { learnFromFeedback, type Teaching } from './feedback.ts'

/** The base with the shards that have been made, before anything is written. */
function modelSoFar({ recipe, base }: BuildContext, made: Shards): Model {
  const entries = Object.entries(made).map(([name, { length }]) => [name, { hash: '', checksum: '', bytes: length }])
  const shards = { ...base?.manifest.shards, ...Object.fromEntries(entries) }
  const manifest = { format: MANIFEST_FORMAT, name: recipe.name, version: '', language: 'und', shards, sources: [] }
  const asBytes = { kind: 'any', encode: (bytes: Uint8Array) => bytes, decode: (bytes: Uint8Array) => bytes }
  return new Model(manifest, async (name) => made[name] ?? base?.read(asBytes, name), loadKernels())
}

const locateAll = ({ locate }: BuildContext, files: string[]) =>
  files.map((file) => (file === STANDARD_INPUT ? file : locate(file)))

/** The base's catalogue goes into the new one. */
async function buildCatalogue(context: BuildContext, made: Shards): Promise<Shards> {
  const { recipe, base, stage } = context
  if (recipe.catalogue.files.length === 0) return {}
  const builder = new CatalogueBuilder()
  await stage('Read the catalogue', () =>
    readTitles(locateAll(context, recipe.catalogue.files), recipe.catalogue, (title) => builder.add(title)),
  )
  if (builder.isEmpty) throw new InputError('The catalogue holds no names.')
  return stage('Index the catalogue', async () => {
    if (base?.has(CATALOGUE_SHARD))
      for (const title of new Catalogue(await base.shard(catalogueFormat, CATALOGUE_SHARD)).titles()) builder.add(title)
    const { sounds } = await modelSoFar(context, made).shard(wordsFormat, SHARDS.words)
    return { [CATALOGUE_SHARD]: catalogueFormat.encode(builder.finish(new SoundKeys(sounds))) }
  })
}

const packLessons = ({ rewrites, logOdds }: Teaching): LessonsShard => ({
  rewrites: packStringList(rewrites.flat()),
  edits: packStringTable([...logOdds.keys()]),
  logOdds: Float32Array.from(logOdds.values()),
})

async function inheritedTeaching({ base }: BuildContext): Promise<Teaching> {
  if (!base?.has(LESSONS_SHARD)) return { rewrites: [], logOdds: new Map() }
  const { rewrites, edits, logOdds } = await base.shard(lessonsFormat, LESSONS_SHARD)
  const phrases = new StringList(rewrites)
  return {
    rewrites: Array.from({ length: phrases.size / 2 }, (_, at) => [phrases.at(2 * at), phrases.at(2 * at + 1)]),
    logOdds: new Map(new StringList(edits).toArray().map((key, at) => [key, logOdds[at]])),
  }
}

async function buildLessons(context: BuildContext, made: Shards): Promise<Shards> {
  const { recipe, base, stage } = context
  // A language's own list of single words is part of its spelling, and costs a request nothing.
  const replacements = (await readAll(locateAll(context, recipe.spelling.replacements), readReplacements)).filter(
    (pair) => base || !isPlainWord(pair),
  )
  const feedback = await readAll(locateAll(context, recipe.feedback.files), readFeedback)
  if (replacements.length + feedback.length === 0) return {}

  const inherited = await inheritedTeaching(context)
  let teaching = { ...inherited, rewrites: [...inherited.rewrites, ...replacements] }
  if (feedback.length > 0) {
    teaching = await stage('Learn from the feedback', async () => {
      const { model, ranker, queries } = await modelSoFar(context, made).part(loadCorrector)
      const correctorWith = (taught: Teaching) =>
        new Corrector(model, ranker, { catalogue: queries?.catalogue, lessons: new Lessons(packLessons(taught)) })
      return learnFromFeedback(feedback, teaching, correctorWith)
    })
  }
  return { [LESSONS_SHARD]: lessonsFormat.encode(packLessons(teaching)) }
}

/** `made` are the build's other shards. Feedback comes last, since it mends what all the rest gets wrong. */
export async function buildOwnWords(
  context: BuildContext,
  { corpus, learned }: Ingredients,
  made: Shards,
): Promise<Shards> {
  const rightWords = [...corpus.words.keys()].filter((id) => learned?.words.has(corpus.words[id]))
  const shards = {
    ...(await adaptNetwork(context, restrict(corpus, rightWords))),
    ...(await buildCatalogue(context, made)),
  }
  return { ...shards, ...(await buildLessons(context, { ...made, ...shards })) }
}
