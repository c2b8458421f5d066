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
import type { Bounds } from '../../geometry/extent.ts'
import { cellAt, cellCentre, sampleGrid, type Grid2 } from '../../geometry/grid.ts'
import { longAxis } from '../../geometry/long-axis.ts'
import type { Point2, Point3 } from '../../geometry/points.ts'
import { ENTROPY_STEPS, NO_DATA, type RockClass, type Voxels } from '../../layers/voxels.ts'
import { givesSurfaces } from '../../model/methods.ts'
import { findModelRun, listModelRuns, type ModelRun } from '../../project/model-runs.ts'
import type { Project } from '../../project/project.ts'
import { readCells } from '../model/cells.ts'
import { readLegend } from '../model/legend.ts'
import { estimatesAt, propertyValues, type NamedEstimate } from './property.ts'
import { sceneBounds } from './scene-bounds.ts'
import { readSurroundings } from './surroundings.ts'
import { knownGround } from '../../drawing/scene/known-ground.ts'
import { smoothModel, type StratumMesh } from '../../drawing/scene/smooth-model.ts'
import { cached } from '../../project/cache.ts'
import { readGroundModel } from './model-cut.ts'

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
  return listModelRuns(project).map(({ id }) => findModelRun(project, id))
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

export interface SurfacesRequest extends Pick<FacesRequest, 'run' | 'cuts'> {
  filter: Pick<CellFilter, 'box' | 'cutOut' | 'extrapolated'>
  realisation?: number
}

/** The box and the level of a cut are in cells, as they are for faces. */
export function readSurfaces(project: Project, request: SurfacesRequest): { meshes: StratumMesh[]; run: number } {
  const run = findModelRun(project, request.run)
  const { grid } = run.summary
  const { filter, cuts, realisation } = request
  const model = readGroundModel(project, run)
  const placed = (cells: Point3): Point3 =>
    cells.map((index, axis) => grid.origin[axis] + index * grid.cell[axis]) as Point3
  const whole = { low: grid.origin, high: placed(grid.size) }
  const known = cached(project, 'known ground', { state: [run.id, run.created] }, () =>
    knownGround(model, [whole.low[0], whole.low[1], whole.high[0], whole.high[1]]),
  )
  const box = { low: placed(filter.box.low), high: placed(filter.box.high) }
  const level = cuts?.level === undefined ? undefined : cellCentre(grid, 2, cuts.level)
  return {
    run: run.id,
    meshes: smoothModel(model, known, { ...filter, whole, box, realisation, cuts: cuts && { ...cuts, level } }),
  }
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
  return sampleGrid(grid, (x, y) => (isGroundKnown(x, y) ? groundAt(x, y) : NaN))
}

export interface ModelCell extends RockClass {
  probability: number
  /** In bits, and as a share of the grid's greatest. */
  entropy: number
  relativeEntropy: number
  extrapolated: boolean
  properties: NamedEstimate[]
}

/** A bed may be thinner than a cell, so surfaces answer for the very point. */
function readPoint(project: Project, run: ModelRun, [x, y, z]: Point3): ModelCell | null {
  const model = readGroundModel(project, run)
  const ground = model.ground(x, y)
  // A click on the drawn ground may fall a little above the true one.
  const level = z < ground + run.summary.grid.cell[2] / 2 ? Math.min(z, ground) : z
  const { classes, probability, entropy, extrapolated } = model.predictor.column(x, y, [level])
  if (classes[0] === NO_DATA) return null
  const rock = model.model.classes[classes[0] - 1]
  return {
    ...rock,
    probability: probability[0],
    entropy: entropy[0],
    relativeEntropy: Math.min(1, entropy[0] / (run.summary.maxEntropy || 1)),
    extrapolated: extrapolated[0] !== 0,
    properties: estimatesAt(readSurroundings(project), [x, y, level], rock),
  }
}

export function readCell(project: Project, { at, run }: { at: Point3; run?: number }): ModelCell | null {
  const found = findModelRun(project, run)
  if (givesSurfaces(found.settings)) return readPoint(project, found, at)
  const voxels = readCells(project, run)
  const place = at.map((value, axis) => cellAt(voxels.grid, axis, value))
  if (place.some((index, axis) => index < 0 || index >= voxels.grid.size[axis])) return null
  const [cells, level] = [cellColumn(voxels, place[0], place[1]), place[2]]
  const { tile, first } = cells
  if (tile.classes[first + level] === NO_DATA) return null
  const rock = voxels.classes[tile.classes[first + level] - 1]
  const middle = place.map((index, axis) => cellCentre(voxels.grid, axis, index)) as Point3
  return {
    ...rock,
    probability: probabilityMeasure(cells, level),
    entropy: tile.entropy[first + level] / ENTROPY_STEPS,
    relativeEntropy: entropyMeasure(voxels)(cells, level),
    extrapolated: tile.extrapolated[first + level] !== 0,
    properties: estimatesAt(readSurroundings(project), middle, rock),
  }
}
