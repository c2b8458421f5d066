import { pairs, range } from 'd3-array'
import { FaultSurface, type Fault } from '../../faults/fault-surface.ts'
import { cellAt } from '../../geometry/grid.ts'
import type { Point3 } from '../../geometry/points.ts'
import { NO_DATA, type RockClass, type Voxels } from '../../layers/voxels.ts'
import { cellColumn } from '../cell-column.ts'

/** A strip of a fault's surface. Its corners run along the base, and back along the top. */
export interface WallPanel {
  name: string
  corners: [Point3, Point3, Point3, Point3]
}

type Span = [base: number, top: number]

const [STRIPS, LEVELS] = [60, 60]

/** Whether the fault cuts a rock. `classes` are the model's, which run from young to old. */
export function cutBy({ youngestStratum }: Fault, classes: RockClass[]): (rock: RockClass) => boolean {
  const strata = classes.map(({ stratum }) => stratum)
  const youngest = youngestStratum === null ? 0 : strata.indexOf(youngestStratum)
  return ({ stratum }) => strata.indexOf(stratum) >= youngest
}

/** The fault between two levels, as far as `isShown` holds at the middles of `steps` equal parts of them, and up to `runOn` lengths beyond its ends. */
export function faultPanels(
  surface: FaultSurface,
  [low, high]: Span,
  isShown: (...place: Point3) => boolean = () => true,
  steps = LEVELS,
  runOn = 0,
): WallPanel[] {
  const { fault, frame } = surface
  const levelOf = (step: number): number => low + (step * (high - low)) / steps
  const edges = range(-runOn * STRIPS, (1 + runOn) * STRIPS + 1).map((strip) => {
    const along = (strip * frame.length) / STRIPS
    const shown = range(steps).map((step) => {
      const place: Point3 = [...surface.pointAt(along, levelOf(step + 0.5)), levelOf(step + 0.5)]
      return (strip >= 0 && strip <= STRIPS ? surface.reaches(...place) : surface.isAt(...place)) && isShown(...place)
    })
    const ends = shown.includes(true) ? [shown.indexOf(true), shown.lastIndexOf(true) + 1] : []
    return ends.map(levelOf).map((level): Point3 => [...surface.pointAt(along, level), level])
  })
  return pairs(edges).flatMap(([start, end]): WallPanel[] =>
    start.length * end.length > 0 ? [{ name: fault.name, corners: [start[0], end[0], end[1], start[1]] }] : [],
  )
}

/** As far as it passes through the shown cells that it cuts. */
export function faultWall(surface: FaultSurface, voxels: Voxels, extrapolated: boolean): WallPanel[] {
  const { grid, classes } = voxels
  const isCut = classes.map(cutBy(surface.fault, classes))
  const isShown = (...place: Point3): boolean => {
    const cell = place.map((value, axis) => cellAt(grid, axis, value))
    if (cell.some((index, axis) => index < 0 || index >= grid.size[axis])) return false
    const { tile, first } = cellColumn(voxels, cell[0], cell[1])
    const rock = tile.classes[first + cell[2]]
    return rock !== NO_DATA && isCut[rock - 1] && (extrapolated || !tile.extrapolated[first + cell[2]])
  }
  return faultPanels(surface, [grid.origin[2], grid.origin[2] + grid.size[2] * grid.cell[2]], isShown, grid.size[2], 1)
}
