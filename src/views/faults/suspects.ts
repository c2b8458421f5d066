import type { HorizonPick } from '../../boreholes/records.ts'
import { isStepped } from '../../faults/classify.ts'
import { pickAt, type Pick } from '../../faults/picks.ts'
import { Locator } from '../../geometry/locator.ts'
import { OUTSIDE } from '../../geometry/triangulation.ts'
import { figureColumn, numberColumn, textColumn } from '../../layers/columns.ts'
import type { FeatureLayer } from '../../layers/layer.ts'
import { pointShapes } from '../../layers/shapes.ts'
import { readExcludedPicks } from '../../project/horizons.ts'
import type { Project } from '../../project/project.ts'
import { listResults, readResult, requireResults, type Result, type Scope } from './results.ts'
import { PICK_CLASSES } from './wording.ts'

export interface DoubtfulPick extends HorizonPick {
  /** It disagrees with its neighbours, or with another pick at the same spot, or the user has left it out. */
  status: 'suspect' | 'conflicting' | 'excluded'
  /** What its neighbours suggest; null beyond the outermost of them. */
  expected: number | null
  /** That it is wrong, where the detector has judged it. */
  probability: number | null
}

const placeOf = ({ x, y }: Pick): string => `${x} ${y}`

function doubtsOn(result: Result, excluded: Pick[]): DoubtfulPick[] {
  const { name: horizon, picks, mesh } = result
  const locator = new Locator(picks, mesh)
  const suspects = (isStepped(result) ? result.detection.suspects : []).map(
    ({ pick, expected, probability }): DoubtfulPick => ({
      horizon,
      ...pickAt(picks, pick),
      status: 'suspect',
      expected,
      probability,
    }),
  )
  const judged = new Map(suspects.map((suspect) => [placeOf(suspect), suspect]))
  const doubt = (pick: Pick, status: DoubtfulPick['status']): DoubtfulPick => {
    const between = locator.find(pick.x, pick.y) === OUTSIDE ? null : locator.level()
    const { expected = between, probability = null } = judged.get(placeOf(pick)) ?? {}
    return { horizon, x: pick.x, y: pick.y, z: pick.z, holeId: pick.holeId, status, expected, probability }
  }
  const gone = new Set(excluded.flatMap((pick) => [placeOf(pick), `${placeOf(pick)} ${pick.z}`]))
  const rivals = Map.groupBy(
    result.conflicting.filter((pick) => !gone.has(`${placeOf(pick)} ${pick.z}`)),
    placeOf,
  )
  return [
    ...suspects.filter((suspect) => !gone.has(placeOf(suspect))),
    ...[...rivals.values()].flatMap((spot) => (spot.length > 1 ? spot.map((pick) => doubt(pick, 'conflicting')) : [])),
    ...excluded.map((pick) => doubt(pick, 'excluded')),
  ]
}

/** From the step detector's results where there are any: the published method finds only conflicts. */
export function readDoubtfulPicks(project: Project, scope: Scope): DoubtfulPick[] {
  const stepped = listResults(project, { ...scope, stepOnly: true })
  const excluded = Map.groupBy(readExcludedPicks(project), ({ horizon }) => horizon)
  return (stepped.length > 0 ? stepped : requireResults(project, scope)).flatMap((listed) =>
    doubtsOn(readResult(project, listed), excluded.get(listed.name) ?? []),
  )
}

export function suspectsLayer(project: Project, scope: Scope): FeatureLayer {
  const picks = readDoubtfulPicks(project, scope)
  const classes = Object.entries(PICK_CLASSES).flatMap(([value, look]) =>
    picks.some(({ status }) => status === value) ? { value, ...look } : [],
  )
  return {
    kind: 'features',
    count: picks.length,
    columns: [
      textColumn('horizon', picks, ({ horizon }) => horizon),
      textColumn('hole_id', picks, ({ holeId }) => holeId),
      ...(['x', 'y', 'z'] as const).map((axis) => numberColumn(axis, picks, (pick) => pick[axis])),
      figureColumn('expected', picks, ({ expected }) => expected, 6),
      figureColumn('off_by', picks, (pick) => pick.z - (pick.expected ?? NaN)),
      figureColumn('probability', picks, ({ probability }) => probability, 3),
      textColumn('status', picks, ({ status }) => status),
    ],
    shapes: pointShapes(picks.map((pick) => [pick.x, pick.y, pick.z])),
    columnsHoldShape: true,
    style: { colouring: { kind: 'classes', column: 'status', classes }, outline: '#3a3f44', size: 14 },
  }
}
