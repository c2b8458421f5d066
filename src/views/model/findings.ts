import { UserError } from '../../common/notes.ts'
import { cached } from '../../project/cache.ts'
import type { Project } from '../../project/project.ts'
import { hasPart, partBytes, readPart } from '../../project/runs.ts'
import { readUnits } from '../../project/site.ts'
import { findModelRun } from '../../project/model-runs.ts'
import { readLegend } from './legend.ts'
import type { Figure } from './figures/figure.ts'
import { topicsOf, type Findings } from './figures/topics.ts'

export function storedPart<Name extends 'validation' | 'analysis'>(
  project: Project,
  run: number,
  name: Name,
): Findings[Name] {
  if (!hasPart(project, run, name)) return null
  const state = [run, findModelRun(project, run).created, partBytes(project, run, name)]
  return cached(project, `model ${name}`, { state }, () => readPart<Findings[Name]>(project, run, name))
}

export function readFindings(project: Project, { run }: { run?: number }): Findings {
  return project.read(() => {
    const { id, outOfDate, summary } = findModelRun(project, run)
    return {
      run: id,
      outOfDate,
      ...readUnits(project),
      legend: readLegend(project, summary.classes),
      validation: storedPart(project, id, 'validation'),
      analysis: storedPart(project, id, 'analysis'),
    }
  })
}

export function findFigure(found: Findings, name: string): Figure {
  const all = topicsOf(found).flatMap(({ figures }) => figures)
  const figure = all.find((candidate) => candidate.name === name)
  if (figure) return figure
  const others = found.analysis ? ` It has: ${all.map((other) => other.name).join(', ')}.` : ''
  throw new UserError('no-such-table', `Run ${found.run} has no table "${name}".${others}`, {
    fixes: found.analysis ? [] : [{ command: 'validate' }],
  })
}
