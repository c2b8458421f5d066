// A model run's parts: "model" is the fitted model, and "tile 0", "tile 1" and so on are its cells. An empty tile is not stored.
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { fromBinary, toBinary } from '../common/binary.ts'
import type { Grid3 } from '../geometry/grid.ts'
import { emptyTile, tileExtent, type RockClass, type Voxels, type VoxelTile } from '../layers/voxels.ts'
import { readRenames } from './labels.ts'
import type { Project } from './project.ts'
import { findRun, hasPart, readPart, type Run } from './runs.ts'
import type { FittedModel } from '../model/method.ts'
import { decodeModel } from '../model/model.ts'
import type { ModelSettings } from '../model/inputs.ts'

export interface ModelSummary {
  grid: Grid3
  classes: RockClass[]
  holes: number
  /** Those classified, and how many of them are extrapolated. */
  cells: number
  extrapolatedCells: number
  /** In bits. */
  maxEntropy: number
  /** Names and values of the validation's main figures; empty without one. */
  scores: [label: string, value: string][]
}

export type ModelRun = Run<
  ModelSettings & {
    cell?: Grid3['cell']
    validate: boolean
    /** False where it was built from the facts alone. */
    interpretation?: boolean
    /** The run that the user built, where this one only follows later interpretation. */
    updates?: number
  },
  ModelSummary
>

/** A model keeps the labels that it was built with, and is shown under the names that they have now. */
function renamer(project: Project): <Labels extends Partial<RockClass>>(labels: Labels) => Labels {
  const [strata, lithologies] = [readRenames(project, 'stratum'), readRenames(project, 'lithology')]
  return (labels) => ({
    ...labels,
    ...(labels.stratum && { stratum: strata.get(labels.stratum) ?? labels.stratum }),
    ...(labels.lithology && { lithology: lithologies.get(labels.lithology) ?? labels.lithology }),
  })
}

export function findModelRun(project: Project, run?: number): ModelRun {
  const found: ModelRun = findRun(project, 'model', run)
  return { ...found, summary: { ...found.summary, classes: found.summary.classes.map(renamer(project)) } }
}

export function tilePart(index: number, tile: VoxelTile): [name: string, value: Uint8Array] {
  return [`tile ${index}`, zstdCompressSync(toBinary(tile), { params: { [constants.ZSTD_c_compressionLevel]: 1 } })]
}

export function readModel(project: Project, run?: number): FittedModel {
  const { id, version } = findModelRun(project, run)
  const [model, renamed] = [decodeModel(readPart(project, id, 'model'), version), renamer(project)]
  return { ...model, classes: model.classes.map(renamed), order: model.order.map(renamed) }
}

/** Its tiles can be read for as long as the project is open. */
export function readVoxels(project: Project, run?: number): Voxels {
  const { id, summary } = findModelRun(project, run)
  const { grid, classes, maxEntropy } = summary
  const tile = (index: number): VoxelTile =>
    hasPart(project, id, `tile ${index}`) || !hasPart(project, id, 'model')
      ? fromBinary(zstdDecompressSync(readPart<Uint8Array>(project, id, `tile ${index}`)))
      : emptyTile(tileExtent(grid, index), grid.size[2])
  return { grid, classes, maxEntropy, tile }
}
