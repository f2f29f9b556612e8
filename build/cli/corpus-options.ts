/** The flags of every command that reads a corpus. */
import { Option } from 'commander'

export const corpusOption = () =>
  new Option('--corpus <paths...>', 'text, JSON, CSV, TSV or Excel: files, folders, globs, or - for standard input')

export const columnOption = () =>
  new Option('--column <name>', 'the column (by name or number) or field that holds the text (default: text)')

export const authorColumnOption = () =>
  new Option('--author-column <name>', 'the one that says who wrote it: each writer then counts once')

export const formatOption = () =>
  new Option('--format <format>', "text, csv, tsv, jsonl, json or xlsx (default: by each file's extension)")
