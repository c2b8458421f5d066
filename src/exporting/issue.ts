// Issues every saved sheet, report and export again, from a model that is up to date.
import { basename, join } from 'node:path'
import { note, UserError, type Note } from '../common/notes.ts'
import { noProgress, stageOf, type Progress } from '../common/progress.ts'
import type { Block } from '../drawing/paper/report.ts'
import { readIssues, readOutputs, recordIssue, writeOutput, type SavedOutput } from '../project/issuing.ts'
import { findModelRun, hasModel } from '../project/model-runs.ts'
import { changesSince, recordModel, type ModelChanges, type IssuedModel } from '../views/handover/changes.ts'
import type { ViewContext } from '../views/layers/source.ts'
import { buildRun } from '../views/model/build.ts'
import { changeBlocks, issueNote } from '../views/report/issue-note.ts'
import { printReport } from './print.ts'
import type { OutputFile } from './whole-files.ts'

const ISSUE_NOTE = 'issue.pdf'

export interface IssueRequest {
  folder: string
  revision?: string
  status?: string
}

export interface Issue extends Partial<ModelChanges> {
  files: string[]
  notes: Note[]
  /** The changes in words and tables. */
  moved: Block[]
}

interface Publisher {
  /** Whether that command's output has a title block. */
  isSheet(command: string): boolean
  make(output: SavedOutput, progress: Progress): Promise<OutputFile[]>
  deliver(files: OutputFile[]): void
}

function updateModel(context: ViewContext): Note[] {
  const { outOfDate, settings, summary } = findModelRun(context.project)
  if (!outOfDate) return []
  // A run that only followed the interpretation was not scored itself, but kept the scores of the one before.
  const validate = settings.validate || summary.scores.length > 0
  const { run } = buildRun({ ...settings, validate, updates: undefined }, context)
  return [
    note('model-rebuilt', `The data had changed, so the model was built again, as run ${run}.`, { values: { run } }),
  ]
}

export async function issueAll(
  { folder, ...given }: IssueRequest,
  publisher: Publisher,
  context: ViewContext,
): Promise<Issue> {
  const { project, progress } = context
  const marks = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined))
  const outputs = readOutputs(project).map((output) =>
    publisher.isSheet(output.command) ? { ...output, input: { ...output.input, ...marks } } : output,
  )
  if (outputs.length === 0)
    throw new UserError('nothing-saved', 'No sheet, report or export is saved in the project.', {
      fixes: [{ when: 'To save one', command: 'print-map', input: { save: true } }],
    })
  const isModelled = hasModel(project)
  const notes = isModelled ? updateModel({ ...context, progress: stageOf(progress, 0, 0.3) }) : []
  const files: OutputFile[] = []
  for (const [at, output] of outputs.entries()) {
    const stage = stageOf(
      progress,
      0.3 + (0.6 * at) / outputs.length,
      0.3 + (0.6 * (at + 1)) / outputs.length,
      output.file,
    )
    files.push(
      ...(await publisher.make(output, stage).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error
        throw new UserError(error.note.code, `${output.file} cannot be made, so nothing was issued. ${error.message}`, {
          values: { file: output.file },
        })
      })),
    )
  }
  const model = isModelled ? recordModel({ ...context, progress: stageOf(progress, 0.9, 1) }) : undefined
  // A second try at the same issue is compared with what the first was.
  const last = readIssues<IssuedModel>(project).find(
    (past) => past.revision !== (given.revision ?? null) || past.model?.run !== model?.run,
  )
  const changes = model && last?.model ? changesSince(last.model, model, project) : undefined
  const moved = changeBlocks(project, last, changes)
  const covering = await printReport(ISSUE_NOTE, () => issueNote(project, outputs, moved), {
    ...context,
    progress: noProgress,
  })
  const all = [...covering, ...files].map(({ name, content }) => ({
    name: join(folder, basename(name)),
    content,
    makesFolder: true,
  }))
  const twice = all.find(
    ({ name }, at) => all.findIndex((other) => other.name.toLowerCase() === name.toLowerCase()) < at,
  )
  if (twice)
    throw new UserError('same-name', `Two of the files would be ${basename(twice.name)}. Save one under another name.`)
  publisher.deliver(all)
  project.edit('issue', () => {
    for (const output of outputs) writeOutput(project, output)
    recordIssue(project, given.revision, model)
  })
  return { files: all.map(({ name }) => name), notes, moved, ...changes }
}
