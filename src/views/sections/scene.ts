// What the 3D view asks for.
import {
  cellColumn,
  entropyMeasure,
  probabilityMeasure,
  propertyMeasure,
  type Measure,
} from '../../drawing/cell-column.ts'
import type { Legend } from '../../drawing/legend/legend.ts'
import type { PickedHorizon } from '../../drawing/picked-horizons.ts'
import type { CellFilter } from '../../drawing/scene/bodies.ts'
import { blockFaces, cutFaces, type Faces } from '../../drawing/scene/faces.ts'
import { faultWall, type WallPanel } from '../../drawing/scene/fault-walls.ts'
import { holeTracks, type HoleTracks } from '../../drawing/scene/hole-tracks.ts'
import { FaultSurface, type Fault } from '../../faults/fault-surface.ts'
import { cellAt, cellCentre, type Grid2 } from '../../geometry/grid.ts'
import { longAxis } from '../../geometry/long-axis.ts'
import type { Point2, Point3 } from '../../geometry/points.ts'
import { ENTROPY_STEPS, NO_DATA, type RockClass, type Voxels } from '../../layers/voxels.ts'
import type { Project } from '../../project/project.ts'
import { listRuns } from '../../project/runs.ts'
import { findModelRun, type ModelRun } from '../../project/model-runs.ts'
import { readCells } from '../model/cells.ts'
import { readLegend } from '../model/legend.ts'
import { propertyValues } from './property.ts'
import { sceneBounds, type Bounds } from './scene-bounds.ts'
import { readSurroundings } from './surroundings.ts'

export interface FacesRequest {
  run: number
  filter: CellFilter
  /** Without them, the faces are those of the solid block. */
  cuts?: { lines: Point2[][]; level?: number }
  measure?: 'entropy' | 'probability'
  property?: string
}

export interface ModelChoices {
  /** The one in use comes first. */
  runs: ModelRun[]
  properties: { name: string; range: [low: number, high: number] }[]
}

export interface Scene {
  legend: Legend
  holes: HoleTracks
  picks: PickedHorizon[]
  faults: Fault[]
  /** Of the logs and picks; null where there are none. */
  bounds: Bounds | null
  /** The holes that lie far outside those bounds. */
  strays: string[]
  /** Of the long axis of a long site; otherwise 0. */
  bearing: number
  hasTerrain: boolean
}

/** A site this many times longer than it is wide is best cut along and across its length. */
const LONG_SITE = 2.5

function modelRuns(project: Project): ModelRun[] {
  return listRuns(project, 'model').map(({ id }) => findModelRun(project, id))
}

export function readModelChoices(project: Project): ModelChoices {
  const properties = readSurroundings(project)
    .properties()
    .map(({ name, range }) => ({ name, range }))
  return { runs: modelRuns(project), properties }
}

export function readScene(project: Project): Scene {
  const surroundings = readSurroundings(project)
  const { holes, picks, inputs } = surroundings
  const { faults, terrain } = inputs
  const { bearing, elongation } = longAxis(holes.map(({ path }): Point2 => [path.collar[0], path.collar[1]]))
  return {
    legend: readLegend(
      project,
      modelRuns(project).flatMap(({ summary }) => summary.classes),
    ),
    holes: holeTracks(holes),
    picks,
    faults,
    ...sceneBounds(surroundings),
    bearing: elongation > LONG_SITE ? Math.round(bearing) % 180 : 0,
    hasTerrain: terrain !== null,
  }
}

function measureOf(project: Project, voxels: Voxels, { measure, property }: FacesRequest): Measure | undefined {
  if (property !== undefined) return propertyMeasure(voxels, propertyValues(readSurroundings(project), property))
  return measure && (measure === 'entropy' ? entropyMeasure(voxels) : probabilityMeasure)
}

export function readFaces(project: Project, request: FacesRequest): Faces & { request: FacesRequest } {
  const { run, filter, cuts } = request
  const voxels = readCells(project, run)
  const measure = measureOf(project, voxels, request)
  const found = cuts ? cutFaces(voxels, filter, cuts.lines, cuts.level, measure) : blockFaces(voxels, filter, measure)
  return { ...found, request }
}

export function readFaultWalls(
  project: Project,
  { run, extrapolated }: { run: number; extrapolated: boolean },
): WallPanel[] {
  const voxels = readCells(project, run)
  return FaultSurface.of(readSurroundings(project).inputs.faults).flatMap((surface) =>
    faultWall(surface, voxels, extrapolated),
  )
}

export function readGroundLevels(project: Project, { grid }: { grid: Grid2 }): Float32Array {
  const { groundAt, isGroundKnown } = readSurroundings(project)
  const [columns, rows] = grid.size
  return Float32Array.from({ length: columns * rows }, (_, cell) => {
    const [x, y] = [cellCentre(grid, 0, cell % columns), cellCentre(grid, 1, Math.floor(cell / columns))]
    return isGroundKnown(x, y) ? groundAt(x, y) : NaN
  })
}

export interface ModelCell extends RockClass {
  probability: number
  /** In bits, and as a share of the grid's greatest. */
  entropy: number
  relativeEntropy: number
  extrapolated: boolean
  properties: [name: string, value: number][]
}

export function readCell(project: Project, { at, run }: { at: Point3; run?: number }): ModelCell | null {
  const voxels = readCells(project, run)
  const place = at.map((value, axis) => cellAt(voxels.grid, axis, value))
  if (place.some((index, axis) => index < 0 || index >= voxels.grid.size[axis])) return null
  const [cells, level] = [cellColumn(voxels, place[0], place[1]), place[2]]
  const { tile, first } = cells
  if (tile.classes[first + level] === NO_DATA) return null
  const surroundings = readSurroundings(project)
  const middle = place.map((index, axis) => cellCentre(voxels.grid, axis, index)) as Point3
  return {
    ...voxels.classes[tile.classes[first + level] - 1],
    probability: probabilityMeasure(cells, level),
    entropy: tile.entropy[first + level] / ENTROPY_STEPS,
    relativeEntropy: entropyMeasure(voxels)(cells, level),
    extrapolated: tile.extrapolated[first + level] !== 0,
    properties: surroundings
      .properties()
      .map(({ name }) => [name, propertyValues(surroundings, name).valueAt(...middle)]),
  }
}
