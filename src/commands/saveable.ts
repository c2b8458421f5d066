import { basename } from 'node:path'
import { z } from 'zod'
import type { Command } from './command.ts'

const saveInput = z
  .boolean()
  .default(false)
  .meta({ title: 'Keep for the next issue', description: 'Save it in the project, to be issued again' })

type WithSave<Shape extends z.ZodRawShape> = z.ZodObject<Shape & { save: typeof saveInput }, z.core.$strict>

/** Lets a command that writes a file keep its input in the project. Without `save` it still only reads. */
export function saveable<Shape extends z.ZodRawShape, Result>(
  name: string,
  declared: Omit<Command<z.ZodObject<Shape, z.core.$strict>, Result>, 'access' | 'job'>,
): Command<WithSave<Shape>, Result> {
  const plain = declared as unknown as Command<z.ZodObject, Result>
  const saving: Command<z.ZodObject, Result> = {
    ...plain,
    access: 'read',
    job: true,
    input: plain.input.extend({ save: saveInput }),
    async load() {
      const handler = await plain.load()
      return {
        ...handler,
        async run({ save, ...input }, context) {
          const { project } = context
          if (save) project.assertWritable()
          const result = await handler.run(input, context)
          if (!save) return result
          const { writeOutput } = await import('../project/issuing.ts')
          // An issue shows the runs that are in use then.
          const { file: path, run: _run, ...kept } = input
          const file = basename(path as string)
          project.edit(`save ${file}`, () => writeOutput(project, { file, command: name, input: kept }))
          return result
        },
      }
    },
  }
  return saving as unknown as Command<WithSave<Shape>, Result>
}
