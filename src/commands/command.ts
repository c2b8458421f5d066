import { z } from 'zod'
import { LENGTH_UNITS } from '../common/units.ts'
import type { Project } from '../project/project.ts'
import type { OutputFile } from '../exporting/whole-files.ts'
import type { ViewContext } from '../views/layers/source.ts'

export interface Context extends ViewContext {
  /** Hands files to the user, all or none: to disk from the command line, as a download from the app. */
  deliver: (files: OutputFile[]) => void
}

export type Delivered<Made> = Omit<Made, 'files'> & { files: string[] }

/** Delivers the files of a result, and leaves their names in their place. */
export function delivered<Made extends { files: OutputFile[] }>(made: Made, { deliver }: Context): Delivered<Made> {
  deliver(made.files)
  return { ...made, files: made.files.map(({ name }) => name) }
}

export interface Handler<Input, Result> {
  run(input: Input, context: Context): Result | Promise<Result>
  /** The result in words. A command without it serves the app only. */
  describe?(result: Result): string
}

export interface Command<Schema extends z.ZodObject = z.ZodObject, Result = unknown> {
  /** One line of help. A command without it serves the app only, and the command line does not offer it. */
  summary?: string
  /** What it does to the project. The app refreshes its views after anything that writes. */
  access: 'none' | 'read' | 'write' | 'create'
  /** Slow enough that the app runs it on a thread of its own, with progress and cancel. */
  job?: boolean
  /** Shares its work among threads, which then start while the project opens. */
  parallel?: boolean
  /** Keeps a model's cells in memory between calls, so the app runs all such commands on one thread. */
  cells?: boolean
  input: Schema
  /** The inputs that the command line takes in order, after the project; the rest are options. */
  positionals?: (keyof z.input<Schema> & string)[]
  /** Loaded on first use, so that a small command starts quickly. */
  load(): Promise<Handler<z.output<Schema>, Result>>
}

export function command<Schema extends z.ZodObject, Result>(
  declared: Command<Schema, Result>,
): Command<Schema, Result> {
  return declared
}

/** A command that serves the window only: it hands its input to a function of the project, which by default only reads. */
export function query<Schema extends z.ZodObject, Result>(
  input: Schema,
  load: () => Promise<(project: Project, input: z.output<Schema>) => Result>,
  options: Partial<Pick<Command, 'cells' | 'access'>> = {},
): Command<Schema, Result> {
  return {
    access: 'read',
    ...options,
    input,
    async load() {
      const read = await load()
      return { run: (given, { project }) => read(project, given) }
    },
  }
}

/** A file's name and bytes. The command line reads it from a path; the app uploads it. */
export const inputFile = z
  .object({ name: z.string(), bytes: z.custom<Uint8Array>((value) => value instanceof Uint8Array) })
  .meta({ file: 'input' })
export type InputFile = z.output<typeof inputFile>

/** The name of a file to deliver. The command line takes a path, and adds `--overwrite`. */
export const outputFile = z.string().min(1).meta({ file: 'output' })

export const noInput = z.strictObject({})

export const seedInput = z
  .int()
  .min(0)
  .max(2 ** 31 - 1)
  .default(1)
  .describe('The same seed gives the same result')

export const runInput = z.int().positive().describe('The number of a run')

export const lengthUnitInput = z.enum(LENGTH_UNITS)

export { MOST_VERTICES } from '../geometry/polyline.ts'
export const FARTHEST = 1e9

export const coordinateInput = z.number().min(-FARTHEST).max(FARTHEST)
