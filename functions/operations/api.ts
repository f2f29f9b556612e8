/**
 * The one interface that the HTTP client, the service binding and the in-process engine share. It imports only types, so the
 * client can use it without bundling the engine.
 */
import type { InferInput, InferOutput } from 'valibot'
import type { ModelChoice } from '../store/models.ts'
import type { modelsReply } from './service.ts'
import type { operations } from './table/index.ts'

type Operations = typeof operations
export type OperationName = keyof Operations

export type { ModelChoice }

export type RequestOf<Name extends OperationName> = InferInput<Operations[Name]['request']> & ModelChoice
export type ReplyOf<Name extends OperationName> = InferOutput<Operations[Name]['reply']>

export type CorrectOptions = Omit<RequestOf<'correct'>, 'text' | 'texts'>
export type CorrectedText = Extract<ReplyOf<'correct'>, { corrected: string }>
export type CorrectedTexts = Extract<ReplyOf<'correct'>, { results: unknown }>
export type Correction = CorrectedText['corrections'][number]
export type Vectors = Extract<ReplyOf<'vectorInContext'>, { results: unknown }>
export type ModelList = InferOutput<typeof modelsReply>

/** `Rest` is what a transport takes after the request. */
export type Nearword<Rest extends unknown[] = []> = {
  [Name in Exclude<OperationName, 'correct' | 'vectorInContext'>]: (
    request: RequestOf<Name>,
    ...rest: Rest
  ) => Promise<ReplyOf<Name>>
} & {
  correct(request: CorrectOptions & { texts: string[]; text?: never }, ...rest: Rest): Promise<CorrectedTexts>
  correct(request: CorrectOptions & { text: string; texts?: never }, ...rest: Rest): Promise<CorrectedText>
  vectorInContext<Request extends RequestOf<'vectorInContext'> & ({ word: string } | { texts: string[] })>(
    request: Request,
    ...rest: Rest
  ): Promise<Request extends { texts: string[] } ? Vectors : ReplyOf<'vector'>>
}

/** Makes a method for each operation in `table`, out of one function that serves them all. */
export function methodsFrom(
  table: Record<OperationName, unknown>,
  call: (name: OperationName, request: ModelChoice, ...rest: never[]) => Promise<unknown>,
): Nearword {
  const names = Object.keys(table) as OperationName[]
  return Object.fromEntries(names.map((name): [string, unknown] => [name, call.bind(undefined, name)])) as Nearword
}
