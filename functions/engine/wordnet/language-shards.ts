import type { DataOf } from '../artifact/format.ts'
import type { Model } from '../model.ts'
import { shardOfForm } from './lookup.ts'
import { type Entry, entryRecords, type Link, linkRecords } from './records.ts'
import { ShardSeries } from './shard-series.ts'
import { dictionaryFormat, type RecordKind, TextStore } from './text-store.ts'
import { WordIndex, wordIndexFormat } from './word-index.ts'

/** Only the database's own language has `relations`. */
export const shardPrefix = (language: string, part: 'words' | 'entries' | 'relations') => `wordnet/${language}/${part}`

/** One language's shards. Those already read are returned without a promise, so a warm lookup never waits. */
export class LanguageShards {
  readonly language: string
  readonly #model: Model
  readonly #words: ShardSeries<DataOf<typeof wordIndexFormat>, WordIndex>
  #entries?: TextStore<Entry>
  #links?: TextStore<Link[]>

  constructor(model: Model, language: string) {
    this.language = language
    this.#model = model
    this.#words = new ShardSeries(model, shardPrefix(language, 'words'), wordIndexFormat, (data) => new WordIndex(data))
  }

  indexFor(form: string): WordIndex | Promise<WordIndex> {
    const number = shardOfForm(form, this.#words.loaded.length)
    return this.#words.loaded[number] ?? this.#words.load(number)
  }

  entries(): TextStore<Entry> | Promise<TextStore<Entry>> {
    return this.#entries ?? this.#open('entries', entryRecords).then((store) => (this.#entries ??= store))
  }

  links(): TextStore<Link[]> | Promise<TextStore<Link[]>> {
    return this.#links ?? this.#open('relations', linkRecords).then((store) => (this.#links ??= store))
  }

  async #open<Parsed extends object>(part: 'entries' | 'relations', kind: RecordKind<Parsed>) {
    const prefix = shardPrefix(this.language, part)
    return new TextStore(this.#model, prefix, await this.#model.shard(dictionaryFormat, `${prefix}/dictionary`), kind)
  }
}
