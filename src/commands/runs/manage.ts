import { textTable } from '../../common/text.ts'
import { chooseRun, deleteRun, listRuns, renameRun, type Run } from '../../project/runs.ts'
import type { Handler } from '../command.ts'

export const list: Handler<unknown, { runs: Run[] }> = {
  run: (_input, { project }) => ({ runs: listRuns(project).sort((a, b) => b.id - a.id) }),
  describe: ({ runs }) =>
    textTable([
      ['Run', 'Kind', 'Name', 'Made', 'State', 'In use'],
      ...runs.map((run) => [
        run.id,
        run.kind,
        run.name ?? '',
        run.created,
        run.outOfDate ? 'out of date' : 'current',
        run.inUse ? 'yes' : '',
      ]),
    ]),
}

export const rename: Handler<{ run: number; name: string }, { run: number; name: string }> = {
  run(input, { project }) {
    renameRun(project, input.run, input.name)
    return input
  },
  describe: ({ run, name }) => `Run ${run} is now "${name}".`,
}

export const use: Handler<{ run: number }, { run: number }> = {
  run(input, { project }) {
    chooseRun(project, input.run)
    return input
  },
  describe: ({ run }) => `Run ${run} is now the one in use.`,
}

export const remove: Handler<{ run: number }, { run: number }> = {
  run(input, { project }) {
    deleteRun(project, input.run)
    return input
  },
  describe: ({ run }) => `Deleted run ${run}.`,
}
