import { extent } from 'd3-array'
import type { Bounds } from '../../src/geometry/extent.ts'
import type { ModelRun } from '../../src/project/model-runs.ts'
import type { FacesRequest, SurfacesRequest } from '../../src/views/sections/scene.ts'
import type { CellBox } from '../../src/drawing/scene/bodies.ts'
import type { Grid3 } from '../../src/geometry/grid.ts'
import { RADIANS, type Point2, type Point3 } from '../../src/geometry/points.ts'
import type { RockClass } from '../../src/layers/voxels.ts'
import type { SectionLine } from '../../src/project/sections.ts'
import type { SceneSettings } from './settings.ts'
import { cornersOf, gridBounds } from './space.ts'

export function isHidden({ hidden }: Pick<SceneSettings, 'hidden'>, { stratum, lithology }: RockClass): boolean {
  return hidden.stratum.includes(stratum) || hidden.lithology.includes(lithology)
}

function cellBox({ size }: Grid3, box: SceneSettings['box']): CellBox {
  const [low, high] = [0, 1].map((end) => size.map((count, axis) => Math.round(box[axis][end] * count)) as Point3)
  return { low, high }
}

export function boxBounds(grid: Grid3, box: SceneSettings['box']): Bounds {
  const { low, high } = cellBox(grid, box)
  const place = (cells: Point3): Point3 =>
    cells.map((index, axis) => grid.origin[axis] + index * grid.cell[axis]) as Point3
  return { low: place(low), high: place(high) }
}

/** A line right across the grid on a bearing, at a share of the way from its far left to its far right. */
export function sliceLine(grid: Grid3, bearing: number, share: number): Point2[] {
  const [east, north] = [Math.sin(bearing * RADIANS), Math.cos(bearing * RADIANS)]
  const corners = cornersOf(gridBounds(grid))
  const [left = 0, right = 0] = extent(corners, ([x, y]) => x * north - y * east)
  const inset = Math.min(grid.cell[0], grid.cell[1]) / 2
  const aside = left + inset + share * (right - left - 2 * inset)
  return extent(corners, ([x, y]) => x * east + y * north).map((ahead = 0) => [
    ahead * east + aside * north,
    ahead * north - aside * east,
  ])
}

export function sliceLevel({ size }: Grid3, share: number): number {
  return Math.round(share * (size[2] - 1))
}

function cutsOf(grid: Grid3, settings: SceneSettings, bearing: number, sections: SectionLine[]): FacesRequest['cuts'] {
  const { form, hiddenFences, slices } = settings
  if (form === 'block') return undefined
  if (form === 'fences')
    return { lines: sections.filter(({ name }) => !hiddenFences.includes(name)).map(({ line }) => line) }
  return {
    lines: [0, 1]
      .filter((turn) => slices[turn].shown)
      .map((turn) => sliceLine(grid, bearing - 90 * turn, slices[turn].at)),
    level: slices[2].shown ? sliceLevel(grid, slices[2].at) : undefined,
  }
}

export function faceRequest(
  { id, summary: { grid, classes } }: ModelRun,
  settings: SceneSettings,
  { bearing, sections, property }: { bearing: number; sections: SectionLine[]; property?: string },
): FacesRequest {
  const { colouring, extrapolated, entropy, leastProbability, cutOut } = settings
  const hiddenClasses = classes.flatMap((rock, index) => (isHidden(settings, rock) ? [index] : []))
  const box = cellBox(grid, settings.box)
  return {
    run: id,
    filter: { hiddenClasses, extrapolated, entropy, leastProbability, box, cutOut, apart: settings.apart > 0 },
    cuts: cutsOf(grid, settings, bearing, sections),
    measure: colouring === 'entropy' || colouring === 'probability' ? colouring : undefined,
    property,
  }
}

/** Hiding and lifting strata need no new meshes. */
export function surfacesRequest(
  { run, cuts, filter: { box, cutOut, extrapolated } }: FacesRequest,
  realisation?: number,
): SurfacesRequest {
  return { run, cuts, realisation, filter: { box, cutOut, extrapolated } }
}
