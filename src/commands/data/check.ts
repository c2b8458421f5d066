import { checkIntervals, checkSurveys } from '../../boreholes/check/logs.ts'
import { checkCollars, checkPicks, looseId } from '../../boreholes/check/positions.ts'
import { PROBLEM_KINDS, type Problem, type ProblemKind } from '../../boreholes/check/problems.ts'
import { assembleHoles } from '../../boreholes/holes.ts'
import { nearDuplicates } from '../../boreholes/near-duplicates.ts'
import type { Collar, Interval, Stored } from '../../boreholes/records.ts'
import { LABEL_KINDS } from '../../boreholes/table-kinds.ts'
import { counted, formatCount, inQuotes } from '../../common/text.ts'
import { selectRows } from '../../project/data-tables.ts'
import { countLabels } from '../../project/labels.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import { outlyingCollars } from '../../model/ground.ts'
import { inputsOfHoles } from '../../model/inputs.ts'
import type { Context } from '../command.ts'

export interface CheckReport {
  /** How many there are of each kind, listed or not. */
  counts: Partial<Record<ProblemKind, number>>
  problems: Problem[]
}

function* withoutCollars({ db }: Project, collars: Collar[]): Generator<Problem> {
  const likely = new Map(collars.map(({ holeId }) => [looseId(holeId), holeId]))
  for (const table of ['intervals', 'samples', 'surveys', 'water_strikes']) {
    const orphans = db.prepare<[], { holeId: string; row: number; count: number }>(
      `SELECT hole_id AS holeId, min(id) AS row, count(*) AS count FROM ${table} GROUP BY hole_id
       HAVING hole_id NOT IN (SELECT hole_id FROM collars)`,
    )
    for (const { holeId, row, count } of orphans.all()) {
      const hint = likely.has(looseId(holeId)) ? ` It may be ${likely.get(looseId(holeId))}.` : ''
      const message = `${holeId}: ${counted(count, table.replace('_', ' ').slice(0, -1))}, but no collar.${hint}`
      yield { kind: 'no-collar', holeId, layer: table.replace('_', '-'), row, message }
    }
  }
}

/** The very holes that the model keeps out of its ground surface. */
function outlyingLevels(project: Project, collars: Stored<Collar>[]): Problem[] {
  const holes = assembleHoles({ collars, intervals: [], samples: [], surveys: [] }, 1)
  const outlying = new Set([...outlyingCollars(inputsOfHoles(holes, readSite(project)))].map(({ id }) => id))
  return collars
    .filter(({ holeId }) => outlying.has(holeId))
    .map(({ id: row, holeId, z, ground }) => ({
      kind: 'outlying-level',
      holeId,
      layer: 'collars',
      row,
      message: `${holeId}: its level, ${ground ?? z}, is far from those of the holes around it.`,
    }))
}

function samplesBelowLogs({ db }: Project): Problem[] {
  const deepest = db.prepare<[], { holeId: string; row: number; depth: number; base: number }>(
    `SELECT * FROM (SELECT hole_id AS holeId, id AS row, max(depth) AS depth,
       (SELECT max(to_depth) FROM intervals WHERE intervals.hole_id = samples.hole_id) AS base
     FROM samples GROUP BY hole_id) WHERE depth > 1.05 * base + 0.5`,
  )
  return deepest.all().map(({ holeId, row, depth, base }) => ({
    kind: 'below-log',
    holeId,
    layer: 'samples',
    row,
    message: `${holeId}: a sample is at ${depth}, but the log ends at ${base}. It may be an elevation, or in another unit.`,
  }))
}

function* findProblems(project: Project): Generator<Problem> {
  const collars = selectRows(project, 'collars')
  const intervals = project.db.prepare<[], Stored<Interval>>(
    'SELECT id, hole_id AS holeId, from_depth AS "from", to_depth AS "to" FROM intervals ORDER BY hole_id, from_depth, to_depth',
  )
  yield* checkIntervals(intervals.iterate())
  yield* withoutCollars(project, collars)
  yield* checkCollars(collars)
  yield* outlyingLevels(project, collars)
  yield* checkSurveys(selectRows(project, 'surveys'))
  yield* samplesBelowLogs(project)
  yield* checkPicks(selectRows(project, 'picks'))
  for (const kind of LABEL_KINDS) {
    for (const { into, labels } of nearDuplicates(countLabels(project, kind))) {
      yield { kind: 'similar-labels', layer: kind, message: `The ${kind} ${inQuotes(labels)} may be "${into}".` }
    }
  }
}

export function run({ limit }: { limit: number }, { project }: Context): CheckReport {
  const found = new Map(Object.keys(PROBLEM_KINDS).map((kind) => [kind, { count: 0, listed: [] as Problem[] }]))
  project.read(() => {
    for (const problem of findProblems(project)) {
      const own = found.get(problem.kind)
      if (own && ++own.count <= limit) own.listed.push(problem)
    }
  })
  const kinds = [...found].filter(([, { count }]) => count > 0)
  return {
    counts: Object.fromEntries(kinds.map(([kind, { count }]) => [kind, count])),
    problems: kinds.flatMap(([, { listed }]) => listed),
  }
}

export function describe({ counts, problems }: CheckReport): string {
  const parts = Object.entries(counts).map(([kind, count]) => {
    const lines = problems.filter((problem) => problem.kind === kind).map(({ message }) => message)
    if (count > lines.length) lines.push(`… and ${formatCount(count - lines.length)} more; raise --limit to list them.`)
    return [`${PROBLEM_KINDS[kind as ProblemKind].title} (${formatCount(count)})`, ...lines].join('\n  ')
  })
  return parts.join('\n') || 'No problems were found.'
}
