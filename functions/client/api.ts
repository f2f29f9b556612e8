/** The one interface that the HTTP client, the service binding and the in-process engine share. Types only. */
import type { InferInput, InferOutput } from 'valibot'
import type { modelsReply } from '../operations/service.ts'
import type { routes } from '../operations/table/index.ts'

type Routes = typeof routes
export type Operation = keyof Routes

export interface ModelChoice {
  /** `en` unless set. */
  model?: string
  /** Pins one version of the model. */
  version?: string
}

export type RequestOf<Name extends Operation> = InferInput<Routes[Name]['request']> & ModelChoice
export type ReplyOf<Name extends Operation> = InferOutput<Routes[Name]['reply']>

export type CorrectOptions = Omit<RequestOf<'correct'>, 'text' | 'texts'>
export type CorrectedText = Extract<ReplyOf<'correct'>, { corrected: string }>
export type CorrectedTexts = Extract<ReplyOf<'correct'>, { results: unknown }>
export type Correction = CorrectedText['corrections'][number]
export type ModelList = InferOutput<typeof modelsReply>

/** `Rest` is what a transport takes after the request. */
export type Nearword<Rest extends unknown[] = []> = {
  [Name in Exclude<Operation, 'correct'>]: (request: RequestOf<Name>, ...rest: Rest) => Promise<ReplyOf<Name>>
} & {
  correct(request: CorrectOptions & { texts: string[]; text?: never }, ...rest: Rest): Promise<CorrectedTexts>
  correct(request: CorrectOptions & { text: string; texts?: never }, ...rest: Rest): Promise<CorrectedText>
}
