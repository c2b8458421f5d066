import { checkIntervals, checkSurveys } from '../../boreholes/check/logs.ts'
import { checkAgainstTerrain, checkCollars, checkPicks, looseId } from '../../boreholes/check/positions.ts'
import { PROBLEM_KINDS, type Problem, type ProblemKind } from '../../boreholes/check/problems.ts'
import { assembleHoles } from '../../boreholes/holes.ts'
import { nearDuplicates } from '../../boreholes/near-duplicates.ts'
import type { Collar, Stored } from '../../boreholes/records.ts'
import { LABEL_KINDS } from '../../boreholes/table-kinds.ts'
import { toFigures } from '../../common/rounding.ts'
import { counted, inQuotes } from '../../common/text.ts'
import { metresIn, verticalScale, withUnit } from '../../common/units.ts'
import { valueAt } from '../../layers/raster.ts'
import { inputsOfHoles } from '../../model/inputs.ts'
import { outlyingCollars } from '../../model/outlying-collars.ts'
import { slippedHoles } from '../../model/slipped-holes.ts'
import { deepestSamples, findOrphans, streamSpans } from '../../project/boreholes.ts'
import { DOWNHOLE_TABLES, logTable, selectRows } from '../../project/data-tables.ts'
import { countLabels } from '../../project/labels.ts'
import { readTerrain } from '../../project/map-layers.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'

export interface CheckReport {
  /** How many there are of each kind, listed or not. */
  counts: Partial<Record<ProblemKind, number>>
  problems: Problem[]
}

/** Beyond this many holes, kriging every surface takes longer than a check should. */
const MOST_COMPARED = 5000

function* withoutCollars(project: Project, collars: Collar[]): Generator<Problem> {
  const likely = new Map(collars.map(({ holeId }) => [looseId(holeId), holeId]))
  for (const table of DOWNHOLE_TABLES.filter((own) => own !== 'units')) {
    for (const { holeId, row, count } of findOrphans(project, table)) {
      const hint = likely.has(looseId(holeId)) ? ` It may be ${likely.get(looseId(holeId))}.` : ''
      const message = `${holeId}: ${counted(count, table.replace('_', ' ').slice(0, -1))}, but no collar.${hint}`
      yield { kind: 'no-collar', holeId, layer: table.replace('_', '-'), row, message }
    }
  }
}

/** The very holes that the model keeps out of its ground surface, of those that the terrain cannot vouch for. */
function outlyingLevels(
  project: Project,
  collars: Stored<Collar>[],
  isUnchecked: (collar: Collar) => boolean,
): Problem[] {
  const holes = assembleHoles({ collars, intervals: [], samples: [], surveys: [] }, 1)
  const outlying = new Set([...outlyingCollars(inputsOfHoles(holes, readSite(project)))].map(({ id }) => id))
  return collars
    .filter((collar) => outlying.has(collar.holeId) && isUnchecked(collar))
    .map(({ id: row, holeId, z, ground }) => ({
      kind: 'outlying-level',
      holeId,
      layer: 'collars',
      row,
      message: `${holeId}: its level, ${ground ?? z}, is far from those of the holes around it.`,
    }))
}

function slippedLevels(
  project: Project,
  collars: Stored<Collar>[],
  isUnchecked: (collar: Collar) => boolean,
): Problem[] {
  if (!collars.some(isUnchecked) || collars.length > MOST_COMPARED) return []
  const rows = new Map(collars.filter(isUnchecked).map(({ holeId, id }) => [holeId, id]))
  const [site, intervals, surveys] = [
    readSite(project),
    selectRows(project, logTable(project)),
    selectRows(project, 'surveys'),
  ]
  const slips = slippedHoles(
    inputsOfHoles(assembleHoles({ collars, intervals, surveys, samples: [] }, verticalScale(site)), site),
  )
  return slips
    .filter(({ hole }) => rows.has(hole.id))
    .map(({ hole: { id: holeId }, shift }) => ({
      kind: 'slipped-level',
      holeId,
      layer: 'collars',
      row: rows.get(holeId),
      message: `${holeId}: it lies about ${withUnit(toFigures(Math.abs(shift), 2), site.verticalUnit)} ${shift > 0 ? 'higher' : 'lower'} than the other holes predict. Its level may be mistyped.`,
    }))
}

function samplesBelowLogs(project: Project): Problem[] {
  return deepestSamples(project)
    .filter(({ depth, base }) => base !== null && depth > 1.05 * base + 0.5)
    .map(({ holeId, row, depth, base }) => ({
      kind: 'below-log',
      holeId,
      layer: 'samples',
      row,
      message: `${holeId}: a sample is at ${depth}, but the log ends at ${base}. It may be an elevation, or in another unit.`,
    }))
}

function* findProblems(project: Project): Generator<Problem> {
  const collars = selectRows(project, 'collars')
  yield* checkIntervals(streamSpans(project))
  yield* withoutCollars(project, collars)
  yield* checkCollars(collars)
  const terrain = readTerrain(project)
  const levelAt = (x: number, y: number): number => (terrain ? valueAt(terrain, x, y) : NaN)
  const metre = 1 / metresIn(readSite(project).verticalUnit)
  yield* checkAgainstTerrain(collars, levelAt, terrain?.grid.cell[0] ?? 0, metre)
  const isUnchecked = ({ x, y }: Collar): boolean => Number.isNaN(levelAt(x, y))
  const outlying = outlyingLevels(project, collars, isUnchecked)
  const named = new Set(outlying.map(({ holeId }) => holeId))
  yield* outlying
  yield* slippedLevels(project, collars, (collar) => isUnchecked(collar) && !named.has(collar.holeId))
  yield* checkSurveys(selectRows(project, 'surveys'))
  yield* samplesBelowLogs(project)
  yield* checkPicks(selectRows(project, 'picks'))
  for (const kind of LABEL_KINDS) {
    for (const { into, labels } of nearDuplicates(countLabels(project, kind))) {
      yield { kind: 'similar-labels', layer: kind, message: `The ${kind} ${inQuotes(labels)} may be "${into}".` }
    }
  }
}

export function checkData(project: Project, limit: number): CheckReport {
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
