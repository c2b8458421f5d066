// What has moved between one issue and the next. An issue keeps the model's levels, as its run may be deleted.
import { greatest, max, min, range } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import { metresIn } from '../../common/units.ts'
import { planDistance, type Point2 } from '../../geometry/points.ts'
import { patchesOver } from '../../model/answers/patches.ts'
import { GroundModel } from '../../model/ground-model.ts'
import { topOf } from '../../model/solids/profile.ts'
import { readHolePositions } from '../../project/boreholes.ts'
import type { Project } from '../../project/project.ts'
import { listWorks } from '../../project/works.ts'
import type { ViewContext } from '../layers/source.ts'
import { askVolumes, openModel } from '../model/questions.ts'
import { askQuantities } from '../works/quantities.ts'
import { readProfiles } from './profiles.ts'

/** In metres. A surface that moves less has not moved. */
export const LEAST_MOVE = 0.1
/** As a share. */
const LEAST_CHANGE = 0.005
const WHOLE_MODEL = 'The whole model'

interface Quantity {
  works: string
  unit: string
  volume: number
  low: number
  high: number
}

export interface IssuedModel {
  run: number
  /** Spread evenly over the ground that the holes speak for; and then, from `spread` on, at the holes. */
  places: Point2[]
  spread: number
  /** By unit. NaN where it is absent. */
  tops: [unit: string, levels: Float32Array][]
  quantities: Quantity[]
}

export interface SurfaceMove {
  unit: string
  /** The greatest each way, and where the greater of the two is. */
  rise: number
  fall: number
  at: Point2
  nearestHole: string | null
  /** Of the unit's area: how much has moved, come or gone. */
  share: number
}

export interface ModelChanges {
  surfaces: SurfaceMove[]
  quantities: (Quantity & { before: number })[]
}

function topsAt(project: Project, places: Point2[]): IssuedModel['tops'] {
  const { units, profileAt } = readProfiles(project, {})
  const profiles = places.map((place) => profileAt(...place))
  return units.map(({ name }, unit) => [name, Float32Array.from(profiles, (profile) => topOf(profile, unit))])
}

/** Works that the model no longer takes in have no quantities. */
function quantitiesOf(works: string, context: ViewContext): Quantity[] {
  try {
    return askQuantities({ works }, context).units.map(({ name, volume, low, high }) => ({
      works,
      unit: name,
      volume,
      low,
      high,
    }))
  } catch (error) {
    if (error instanceof UserError) return []
    throw error
  }
}

export function recordModel(context: ViewContext): IssuedModel {
  const { project } = context
  const { answer, model } = openModel(project)
  const { floor } = new GroundModel(model)
  const patches = patchesOver(readProfiles(project, {}).polygons, model.coverage.reach).filter(
    ({ x, y }) => floor(x, y) < Infinity,
  )
  const places = [...patches.map(({ x, y }): Point2 => [x, y]), ...readHolePositions(project).values()]
  const whole = askVolumes({}, context).strata.map(({ stratum, ...volumes }) => ({
    works: WHOLE_MODEL,
    unit: stratum,
    ...volumes,
  }))
  const quantities = [...listWorks(project).flatMap((works) => quantitiesOf(works, context)), ...whole]
  return { run: answer.run, places, spread: patches.length, tops: topsAt(project, places), quantities }
}

export function changesSince(before: IssuedModel, now: IssuedModel, project: Project): ModelChanges {
  const least = LEAST_MOVE / metresIn(openModel(project).answer.verticalUnit)
  const holes = [...readHolePositions(project)]
  const [earlier, later] = [new Map(before.tops), new Map(topsAt(project, before.places))]
  const surfaces = [...new Set([...later.keys(), ...earlier.keys()])].flatMap((unit): SurfaceMove[] => {
    const levelIn = (tops: typeof later, at: number): number => tops.get(unit)?.[at] ?? NaN
    const moves = before.places.map((_, at) => levelIn(later, at) - levelIn(earlier, at))
    const present = range(before.spread).filter((at) =>
      [earlier, later].some((tops) => !Number.isNaN(levelIn(tops, at))),
    )
    const moved = present.filter((at) => !(Math.abs(moves[at]) < least))
    const [rise, fall] = [Math.max(0, max(moves) ?? 0), Math.max(0, -(min(moves) ?? 0))]
    const most =
      Math.max(rise, fall) >= least ? moves.findIndex((move) => Math.abs(move) === Math.max(rise, fall)) : moved[0]
    if (most === undefined) return []
    const at = before.places[most]
    const nearestHole = greatest(holes, ([, place]) => -planDistance(place, at))?.[0] ?? null
    return [{ unit, rise, fall, at, nearestHole, share: moved.length / (present.length || 1) }]
  })
  const keyOf = ({ works, unit }: Quantity): string => JSON.stringify([works, unit])
  const [old, current] = [before, now].map(
    ({ quantities }) => new Map(quantities.map((quantity) => [keyOf(quantity), quantity])),
  )
  const gone = before.quantities
    .filter((quantity) => !current.has(keyOf(quantity)))
    .map((quantity) => ({ ...quantity, volume: 0, low: 0, high: 0 }))
  const quantities = [...now.quantities, ...gone]
    .map((quantity) => ({ ...quantity, before: old.get(keyOf(quantity))?.volume ?? 0 }))
    .filter(({ volume, before: was }) => Math.abs(volume - was) > Math.max(0.5, LEAST_CHANGE * was))
  return { surfaces, quantities }
}
