// A model run's parts: "model" is the fitted model, and "tile 0", "tile 1" and so on are its cells.
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { fromBinary, toBinary } from '../common/binary.ts'
import type { Grid3 } from '../geometry/grid.ts'
import type { RockClass, Voxels, VoxelTile } from '../layers/voxels.ts'
import type { Project } from './project.ts'
import { findRun, readPart, type Run } from './runs.ts'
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

export type ModelRun = Run<ModelSettings & { cell?: Grid3['cell']; validate: boolean }, ModelSummary>

export function findModelRun(project: Project, run?: number): ModelRun {
  return findRun(project, 'model', run)
}

export function tilePart(index: number, tile: VoxelTile): [name: string, value: Uint8Array] {
  return [`tile ${index}`, zstdCompressSync(toBinary(tile), { params: { [constants.ZSTD_c_compressionLevel]: 1 } })]
}

export function readModel(project: Project, run?: number): FittedModel {
  const { id, version } = findModelRun(project, run)
  return decodeModel(readPart(project, id, 'model'), version)
}

/** Its tiles can be read for as long as the project is open. */
export function readVoxels(project: Project, run?: number): Voxels {
  const { id, summary } = findModelRun(project, run)
  const { grid, classes, maxEntropy } = summary
  const tile = (index: number): VoxelTile =>
    fromBinary(zstdDecompressSync(readPart<Uint8Array>(project, id, `tile ${index}`)))
  return { grid, classes, maxEntropy, tile }
}
