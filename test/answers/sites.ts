import { assembleHoles } from '../../src/boreholes/holes.ts'
import type { BoreholeRecords } from '../../src/boreholes/records.ts'
import { noProgress } from '../../src/common/progress.ts'
import type { Grid3 } from '../../src/geometry/grid.ts'
import { emptyTile, tileExtent, type Voxels } from '../../src/layers/voxels.ts'
import { oneThread } from '../../src/parallel/thread-pool.ts'
import { startValidation } from '../../src/model/analysis/validate.ts'
import { inputsOfHoles, type ModelInputs, type ModelSettings } from '../../src/model/inputs.ts'
import type { FittedModel } from '../../src/model/method.ts'
import { fitModel } from '../../src/model/model.ts'
import { tileFiller } from '../../src/model/tiles.ts'

export const QUICK: ModelSettings = { method: 'neighbours', trees: 20, seed: 1, properties: false }

export function inputsOf(...all: BoreholeRecords[]) {
  return inputsOfHoles(all.flatMap((records) => assembleHoles(records, 1)))
}

export function fitted(inputs: ModelInputs, settings = QUICK) {
  return fitModel(inputs, settings, oneThread)
}

export function validated(inputs: ModelInputs, settings = QUICK) {
  return startValidation(inputs, settings, oneThread)(noProgress).validation!
}

export function voxelsOf(model: FittedModel, grid: Grid3): Voxels {
  const fill = tileFiller(model, grid)
  return {
    grid,
    classes: model.classes,
    maxEntropy: 1,
    tile: (index) => fill(index).tile ?? emptyTile(tileExtent(grid, index), grid.size[2]),
  }
}

export type Layers = [to: number, stratum: string | null, lithology: string | null][]

/** Holes 20 m apart on a square of flat ground at level 100, from (0, 0). */
export function flatSite(across: number, logAt: (x: number, y: number) => Layers) {
  const records: BoreholeRecords = { collars: [], intervals: [], samples: [], surveys: [] }
  for (let hole = 0; hole < across ** 2; hole++) {
    const [holeId, x, y] = [`H${hole}`, 20 * (hole % across), 20 * Math.floor(hole / across)]
    records.collars.push({ holeId, x, y, z: 100, ground: null })
    logAt(x, y).forEach(([to, stratum, lithology], at, log) =>
      records.intervals.push({ holeId, from: log[at - 1]?.[0] ?? 0, to, stratum, lithology }),
    )
  }
  return records
}
