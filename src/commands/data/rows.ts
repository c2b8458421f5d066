import { PROBLEM_KINDS, type ProblemKind } from '../../boreholes/check/problems.ts'
import { counted, formatCount, someOf } from '../../common/text.ts'
import { editRows, type Edited, type RowEdit } from '../../importing/edit.ts'
import { levelsFromTerrain, type Levelled } from '../../importing/terrain.ts'
import type { CheckReport } from '../../views/data/check.ts'
import type { Handler } from '../command.ts'

export const check: Handler<{ limit: number }, CheckReport> = {
  run: async ({ limit }, { project }) => (await import('../../views/data/check.ts')).checkData(project, limit),
  describe({ counts, problems }) {
    const parts = Object.entries(counts).map(([kind, count]) => {
      const lines = problems.filter((problem) => problem.kind === kind).map(({ message }) => message)
      if (count > lines.length)
        lines.push(`… and ${formatCount(count - lines.length)} more; raise --limit to list them.`)
      return [`${PROBLEM_KINDS[kind as ProblemKind].title} (${formatCount(count)})`, ...lines].join('\n  ')
    })
    return parts.join('\n') || 'No problems were found.'
  },
}

export const edit: Handler<RowEdit, Edited> = {
  run: (input, { project }) => editRows(project, input),
  describe: ({ action, count }) => `${counted(count, 'row')} ${action}.`,
}

export const levels: Handler<{ holes: string[] }, Levelled> = {
  run: ({ holes }, { project }) => levelsFromTerrain(project, holes),
  describe({ levelled, outside }) {
    const left = outside.length > 0 ? ` The terrain does not cover ${someOf(outside, 20)}.` : ''
    return `${counted(levelled.length, 'hole')} took a level from the terrain.${left}`
  },
}
