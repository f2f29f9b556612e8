import * as v from 'valibot'
import { modelName } from '../engine/artifact/manifest.ts'
import { NearwordError } from '../engine/error.ts'
import { AUTO, DEFAULT_MODEL } from '../store/models.ts'
import { exceedsLimit } from './limits.ts'
import { findMisspeltField } from './misspelt-fields.ts'
import type { RequestSchema } from './operation.ts'

/** The fields that every operation takes. */
export const modelChoice = v.object({
  model: v.optional(
    v.pipe(
      modelName,
      v.description(
        `A published model, "${DEFAULT_MODEL}" by default. In a correction, "${AUTO}" chooses one by each text's language.`,
      ),
    ),
  ),
  version: v.optional(
    v.pipe(v.string(), v.description('Pins one release of the model, which makes a lookup immutable.')),
  ),
})

const TYPE_NAMES = new Map([
  ['string', 'a string'],
  ['number', 'a number'],
  ['boolean', 'true or false'],
  ['Array', 'an array'],
  ['Object', 'a JSON object'],
])

/** What to say where a schema has no message of its own. It never repeats what was sent. */
function messageFor({ kind, type, expected, input, requirement }: v.BaseIssue<unknown>): string {
  if (expected === 'never') return 'is not expected: leave it out'
  if (input === undefined) return 'is required'
  if (type === 'non_empty') return 'must not be empty'
  if (type === 'min_length') return `must have a length of at least ${requirement}`
  if (type === 'min_value') return `must be at least ${requirement}`
  if (type === 'max_value') return `must be at most ${requirement}`
  if (type === 'integer') return 'must be a whole number'
  if (kind !== 'schema' || !expected) return `is not valid (${type}${expected ? ` ${expected}` : ''})`
  const choices = expected.replace(/^\((.*)\)$/, '$1').split(' | ')
  return `must be ${choices.map((choice) => TYPE_NAMES.get(choice) ?? choice).join(' or ')}`
}

const config = { abortEarly: true, message: messageFor }

function fieldOf({ path }: v.BaseIssue<unknown>): string {
  const steps = path?.map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
  return steps ? `"${steps.join('').replace(/^\./, '')}"` : 'The request'
}

/** Gives the schema's output, or throws an error that names the field and says what it must be. */
export function validate<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, config)
  if (result.success) return result.output
  const [issue] = result.issues
  const code = exceedsLimit(issue) ? 'limit_exceeded' : 'invalid_request'
  throw new NearwordError(code, `${fieldOf(issue)} ${issue.message}.`)
}

const fieldNames = new WeakMap<RequestSchema, string[]>()

function namesOf(schema: RequestSchema): string[] {
  if (!fieldNames.has(schema)) fieldNames.set(schema, Object.keys({ ...schema.entries, ...modelChoice.entries }))
  return fieldNames.get(schema) as string[]
}

/** Throws if a field is a misspelling of one of the schema's, of `model` or of `version`. */
export function refuseMisspeltFields(schema: RequestSchema, fields: object) {
  const message = findMisspeltField(fields, namesOf(schema), (name, value) => {
    const field = schema.entries[name] ?? (modelChoice.entries as v.ObjectEntries)[name]
    // One item may have been given in place of a list.
    return v.is(field, value) || v.is(field, [value])
  })
  if (message) throw new NearwordError('invalid_request', message)
}

/** Parts a request's fields into its choice of model and the operation's own request, and validates both. */
export function validateRequest<Schema extends RequestSchema>(schema: Schema, fields: object) {
  refuseMisspeltFields(schema, fields)
  return { choice: validate(modelChoice, fields), request: validate(schema, fields) }
}
