import { range, sum } from 'd3-array'
import { expect, test } from 'vitest'
import { exampleSite } from '../../src/example/site.ts'
import { cellCentre } from '../../src/geometry/grid.ts'
import { ENTROPY_STEPS, NO_DATA, tileCount } from '../../src/layers/voxels.ts'
import { predictForest } from '../../src/learn/forest/predict.ts'
import { normalise, type CoordinateStages } from '../../src/model/coordinates/stages.ts'
import { modelGrid } from '../../src/model/model-grid.ts'
import { Predictor } from '../../src/model/predictor.ts'
import { fitted, inputsOf, QUICK, voxelsOf } from '../answers/sites.ts'

const site = exampleSite({ holes: 30 })
const inputs = inputsOf(site.records)
const settings = { ...QUICK, method: 'coordinates', trees: 10 } as const

test.for([false, true])('every cell is what the forests say at its centre (properties: %s)', (properties) => {
  const model = fitted(inputs, { ...settings, properties })
  const grid = modelGrid(inputs, [12, 9, properties ? 4 : 1])
  const levels = range(grid.size[2]).map((level) => cellCentre(grid, 2, level))
  const [voxels, predictor] = [voxelsOf(model, grid), new Predictor(model)]
  expect(tileCount(grid)).toBeGreaterThan(1)
  for (const tile of range(tileCount(grid)).map((index) => voxels.tile(index))) {
    for (let column = 0; column < tile.columns * tile.rows; column += 7) {
      const x = cellCentre(grid, 0, tile.firstColumn + (column % tile.columns))
      const y = cellCentre(grid, 1, tile.firstRow + Math.floor(column / tile.columns))
      const { classes, entropy } = predictor.column(x, y, levels)
      const cells = [column * levels.length, (column + 1) * levels.length]
      expect(tile.classes.subarray(...cells).join()).toBe(classes.join())
      expect(tile.entropy.subarray(...cells).join()).toBe(
        entropy.map((bits) => Math.round(bits * ENTROPY_STEPS)).join(),
      )
      expect(classes.filter((rock) => rock !== NO_DATA).length).toBe(
        levels.filter((z) => z <= predictor.ground(x, y)).length,
      )
    }
  }
})

test("the joint probability and entropy follow the paper's equations", () => {
  const model = fitted(inputs, settings)
  const { first, second, ranges } = model.stages as CoordinateStages
  const [x, y] = [site.origin[0] + 200, site.origin[1] + 150]
  const predictor = new Predictor(model)
  const bits = (chances: number[]) => -sum(chances, (chance) => chance * Math.log2(chance))
  const rowOf = (values: number[]) => ({ rows: 1, columns: values.length, values: new Float32Array(values) })
  let uncertain = 0
  for (const z of range(1, 30, 2).map((depth) => predictor.ground(x, y) - depth)) {
    const place = [x, y, z].map((value, axis) => normalise(ranges[axis], value))
    const strata = [...predictForest(first!, rowOf(place)).values]
    const within = strata.map((_, unit) => {
      const votes = predictForest(second!, rowOf([...place, ...strata.map((_, other) => Number(other === unit))]))
      const own = [...votes.values.subarray(model.starts[unit], model.starts[unit + 1])]
      return sum(own) > 0
        ? own.map((vote) => vote / sum(own))
        : [...model.shares.subarray(model.starts[unit], model.starts[unit + 1])]
    })
    const { classes, probability, entropy } = predictor.column(x, y, [z])
    const stratum = strata.indexOf(Math.max(...strata))
    expect(model.classes[classes[0] - 1].stratum).toBe(model.order[stratum].stratum)
    expect(probability[0]).toBeCloseTo(strata[stratum] * Math.max(...within[stratum]), 4)
    expect(entropy[0]).toBeCloseTo(bits(strata) + sum(strata, (chance, unit) => chance * bits(within[unit])), 3)
    uncertain += entropy[0]
  }
  expect(uncertain).toBeGreaterThan(5)
})
