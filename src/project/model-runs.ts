// A model run's parts: "model" is the fitted model, "faults" its faults, and "tile 0", "tile 1" and so on its cells. An
// empty tile is not stored. The terrain may be a hundred times the size of the rest, so runs share it.
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { createHash } from 'node:crypto'
import { fromBinary, toBinary } from '../common/binary.ts'
import type { Grid3 } from '../geometry/grid.ts'
import { emptyTile, tileExtent, type RockClass, type Voxels, type VoxelTile } from '../layers/voxels.ts'
import { cached } from './cache.ts'
import { readRenames } from './labels.ts'
import type { Project } from './project.ts'
import { findRun, hasPart, readPart, saveRun, listRuns, partBytes, type Run, type Digest } from './runs.ts'
import type { FittedModel } from '../model/method.ts'
import { decodeModel, encodeModel, MODEL_VERSION } from '../model/model.ts'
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

/** The one in use comes first. Their classes have the names that they were built with. */
export function listModelRuns(project: Project): ModelRun[] {
  return listRuns(project, 'model')
}

export function hasModel(project: Project): boolean {
  return listModelRuns(project).length > 0
}

export function findModelRun(project: Project, run?: number): ModelRun {
  const found: ModelRun = findRun(project, 'model', run)
  return { ...found, summary: { ...found.summary, classes: found.summary.classes.map(renamer(project)) } }
}

export function tilePart(index: number, tile: VoxelTile): [name: string, value: Uint8Array] {
  return [`tile ${index}`, zstdCompressSync(toBinary(tile), { params: { [constants.ZSTD_c_compressionLevel]: 1 } })]
}

export function saveModelRun(
  project: Project,
  details: Pick<ModelRun, 'settings' | 'summary'> & { digest: Digest },
  model: FittedModel,
  parts: [name: string, value: unknown][],
): number {
  const { terrain } = model.ground
  const stored = encodeModel({ ...model, ground: { ...model.ground, terrain: null } })
  const hash = terrain && createHash('sha1').update(JSON.stringify(terrain.grid)).update(terrain.values).digest('hex')
  return project.write(() => {
    const { db } = project
    const run = saveRun(project, { kind: 'model', version: MODEL_VERSION, ...details }, [
      ['model', stored],
      ['faults', model.faults],
      ...parts,
    ])
    if (!hash) return run
    db.prepare('UPDATE runs SET terrain = ? WHERE id = ?').run(hash, run)
    if (!db.prepare('SELECT 1 FROM run_terrains WHERE hash = ?').get(hash))
      db.prepare('INSERT INTO run_terrains VALUES (?, ?)').run(
        hash,
        toBinary({ grid: terrain.grid, values: terrain.values }),
      )
    return run
  })
}

export function readModel(project: Project, run?: number): FittedModel {
  const { id, created, version } = findModelRun(project, run)
  const bytes = ({ ground }: FittedModel): number =>
    2 * partBytes(project, id, 'model') + (ground.terrain?.values.byteLength ?? 0)
  return cached(project, 'fitted model', { state: [id, created], tables: ['renames'], bytes }, () => {
    const [model, renamed] = [decodeModel(readPart(project, id, 'model'), version), renamer(project)]
    const select = 'SELECT data FROM run_terrains JOIN runs ON terrain = hash WHERE id = ?'
    const terrain = project.db.prepare<[number], Buffer>(select).pluck().get(id)
    if (terrain) model.ground.terrain = fromBinary(terrain)
    return { ...model, classes: model.classes.map(renamed), order: model.order.map(renamed) }
  })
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
