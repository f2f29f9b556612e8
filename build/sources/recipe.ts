import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import * as v from 'valibot'
import { type Recipe, recipeSchema } from '../recipes/schema.ts'
import { InputError } from '../support/error.ts'
import { packagePath } from '../support/paths.ts'
import { readJson } from './text-file.ts'

export interface LocatedRecipe {
  recipe: Recipe
  /** The folder that its relative paths start from. */
  folder: string
}

export function parseRecipe(data: unknown, origin: string): Recipe {
  const result = v.safeParse(recipeSchema, data)
  if (result.success) return result.output
  const [issue] = result.issues
  const fault = issue.expected === 'never' ? 'there is no such field' : issue.message
  throw new InputError(`${origin}: ${v.getDotPath(issue) ?? 'recipe'}: ${fault}`)
}

const shippedPath = (name: string) => packagePath('build', 'recipes', name, 'recipe.json')

export const isShipped = (name: string) => existsSync(shippedPath(name))

/** Loads a recipe file, or a recipe that ships with nearword by its name. */
export async function loadRecipe(nameOrPath: string, rename?: string): Promise<LocatedRecipe> {
  const path = isShipped(nameOrPath) ? shippedPath(nameOrPath) : resolve(nameOrPath)
  const data = (await readJson(path)) as object
  return { recipe: parseRecipe(rename ? { ...data, name: rename } : data, path), folder: dirname(path) }
}
