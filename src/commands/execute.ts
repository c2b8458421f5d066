import { noProgress, type Progress } from '../common/progress.ts'
import { UserError } from '../common/notes.ts'
import { Project } from '../project/project.ts'
import type { Command, Context, Handler } from './command.ts'
import { explainFailure } from './failures.ts'
import { parseInput } from './parse-input.ts'
import { WorkerPool } from '../threads/worker-pool.ts'
import { commands, type CommandName, type InputOf, type ResultOf } from './table.ts'
import { createWhole, writeWhole } from '../exporting/whole-files.ts'

/** What a way in supplies for one call. */
export interface Call {
  projectPath?: string
  progress?: Progress
  deliver?: Context['deliver']
  threads?: number
  /** Called as the project opens. */
  onOpen?: (project: Project) => void
  /** What the user knows an input as, for messages. */
  nameOfInput?: (key: string) => string
}

async function withProject<Result>(
  access: Command['access'],
  path: string | undefined,
  work: (project?: Project) => Result | Promise<Result>,
): Promise<Result> {
  const workOn = async (project: Project): Promise<Result> => {
    try {
      if (access === 'write') project.assertWritable()
      return await work(project)
    } finally {
      project.close()
    }
  }
  if (access === 'none') return work()
  if (path === undefined) throw new UserError('no-project', 'Open a project first.')
  return access === 'create' ? createWhole(path, (draft) => workOn(Project.create(draft))) : workOn(Project.open(path))
}

/** Runs one command on this thread. The project is open only meanwhile, so the app and scripts can share it. */
export async function execute<Name extends CommandName>(
  name: Name,
  input: InputOf<Name>,
  {
    projectPath,
    progress = noProgress,
    deliver = (files) => writeWhole(files, false),
    threads,
    nameOfInput,
    onOpen,
  }: Call,
): Promise<ResultOf<Name>> {
  const declared = commands[name] as Command
  const settings = parseInput(declared.input, input, nameOfInput)
  const pool = new WorkerPool(threads)
  try {
    if (declared.parallel) pool.start()
    const handler = (await declared.load()) as Handler<unknown, ResultOf<Name>>
    return await withProject(declared.access, projectPath, (project) => {
      if (project) onOpen?.(project)
      return handler.run(settings, {
        get project(): Project {
          if (!project) throw new Error(`${name} is declared to need no project`)
          return project
        },
        pool,
        progress,
        deliver,
      })
    })
  } catch (error) {
    throw explainFailure(error)
  } finally {
    pool.close()
  }
}
