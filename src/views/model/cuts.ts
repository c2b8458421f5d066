import { min, sum } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import { percent } from '../../common/text.ts'
import type { Grid3 } from '../../geometry/grid.ts'
import { isInside } from '../../geometry/rings.ts'
import type { Polygons } from '../../model/answers/patches.ts'
import { wholePrism, type VolumeColumn } from '../../model/answers/volumes.ts'
import { coverageFloor } from '../../model/coverage.ts'
import { groundSurface } from '../../model/ground.ts'
import type { FittedModel } from '../../model/method.ts'
import { cutColumns } from '../../model/works/footprint.ts'
import { checkedOutline, type Works } from '../../model/works/works.ts'

/** Works may stray this far past the model's edge, as a share of their area. */
const STRAY_SHARE = 0.01

/** The ground that works take out. It must lie in the model. */
export function worksColumns(works: Works, model: FittedModel, grid: Grid3): VolumeColumn[] {
  const groundAt = groundSurface(model.ground)
  const columns = cutColumns(works, { groundAt, verticalScale: model.verticalScale }).filter(
    ({ x, y, low }) => low < groundAt(x, y),
  )
  const refuse = (code: string, cause: string): never => {
    throw new UserError(code, `"${works.name}" ${cause}`, { values: { works: works.name } })
  }
  if (columns.length === 0)
    refuse('above-ground', 'lies wholly above the ground. Its levels are elevations, not depths.')
  const {
    polygons: [rings],
    levels: [base],
  } = wholePrism(model, grid)
  // With no boundary, the model speaks for all the ground within reach of a hole, though its cells stop at the last.
  const floorAt = coverageFloor(model.coverage)
  const isModelled = ({ x, y }: VolumeColumn): boolean =>
    isInside(rings, x, y) || (!model.boundary && floorAt(x, y) < Infinity)
  const outside = columns.filter((column) => !isModelled(column))
  const share = sum(outside, ({ area }) => area) / sum(columns, ({ area }) => area)
  if (share > STRAY_SHARE)
    refuse(
      'outside-model',
      `lies ${percent(share)} outside the model. Check its coordinates, or give the model a boundary that takes it in.`,
    )
  const lowest = min(columns, ({ low }) => low) as number
  if (lowest < base)
    refuse(
      'outside-model',
      `goes down to ${lowest.toFixed(1)}, below the model's base at ${base}. No hole is that deep.`,
    )
  return columns
}

/** The ground between two levels in a pit whose sides slope out from a polygon at the lower one. */
export function batteredColumns(
  polygons: Polygons | undefined,
  levels: number[] | undefined,
  batter: number,
  model: FittedModel,
): VolumeColumn[] {
  if (polygons?.flat().length !== 1 || !levels)
    throw new UserError(
      'batter-needs-floor',
      'A batter needs one polygon with no holes, and the levels of its floor and its top.',
      { fixes: [{ input: { polygon: null, levels: null } }] },
    )
  const [[floor, high], ground] = [levels, groundSurface(model.ground)]
  const site = { groundAt: (x: number, y: number) => Math.min(high, ground(x, y)), verticalScale: model.verticalScale }
  return cutColumns({ kind: 'excavation', outline: checkedOutline(polygons[0][0]), floor, batter }, site).map(
    (column) => ({ ...column, high }),
  )
}
