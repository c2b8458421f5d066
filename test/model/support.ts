import type { BoreholeRecords } from '../../src/boreholes/records.ts'
import type { RockClass } from '../../src/layers/voxels.ts'
import type { FittedModel } from '../../src/model/method.ts'
import { Predictor } from '../../src/model/predictor.ts'
import type { Layers } from '../answers/sites.ts'

export const nameOf = (rock?: RockClass) => rock && `${rock.stratum ?? ''}/${rock.lithology ?? ''}`

/** A function from a point to what the model says there. */
export function probe(model: FittedModel) {
  const predictor = new Predictor(model)
  return (...point: number[]) => {
    const [x, y, z] = point.map((value) => Float64Array.of(value))
    const { classes, probability, entropy, extrapolated, joint } = predictor.points({ x, y, z })
    return {
      name: nameOf(model.classes[classes[0] - 1]),
      probability: probability[0],
      entropy: entropy[0],
      extrapolated: extrapolated[0] === 1,
      chanceOf: (name: string) => joint[model.classes.map(nameOf).indexOf(name)],
    }
  }
}

export function addHole(records: BoreholeRecords, holeId: string, [x, y, z]: number[], log: Layers) {
  records.collars.push({ holeId, x, y, z, ground: null })
  log.forEach(([to, stratum, lithology], at) =>
    records.intervals.push({ holeId, from: log[at - 1]?.[0] ?? 0, to, stratum, lithology }),
  )
  return records
}
