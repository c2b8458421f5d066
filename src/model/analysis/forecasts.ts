import { max, range, sum } from 'd3-array'
import { positionAt } from '../../boreholes/path.ts'
import { FORECAST_STEPS, type Forecast, type Forecasts } from '../answers/chances.ts'
import type { Predictor } from '../predictor.ts'
import { isLabelled } from '../samples.ts'
import { collarSweep, isLogged, type TestSplit } from './splits.ts'

const MOST_POINTS = 120

/** What the model expects straight down from each test hole's collar, as a map would show it. */
export function forecastsOf(predictor: Predictor, { training, testHoles }: TestSplit): Forecasts {
  const { classes, step } = predictor.model
  const nearest = collarSweep(training.holes.filter(isLogged), 1)
  const holes = testHoles.filter(isLogged).map(({ path, intervals, ground: given }): Forecast => {
    const [x, y, collar] = path.collar
    const ground = given ?? collar
    const depthAt = (along: number): number => Math.max(0, ground - positionAt(path, along)[2])
    const beds = intervals
      .filter(isLabelled)
      .map(({ from, to, stratum, lithology }) => ({ from: depthAt(from), to: depthAt(to), stratum, lithology }))
    const depth = max(beds, ({ to }) => to) ?? 0
    const spacing = Math.max(step, depth / MOST_POINTS)
    const count = Math.ceil(depth / spacing)
    const levels = range(count).map((at) => ground - (count - at - 0.5) * spacing)
    const { joint } = predictor.column(x, y, levels, ground)
    const chances = new Uint8Array(joint.length)
    for (let at = 0; at < joint.length; at++) {
      const [row, rock] = [Math.floor(at / classes.length), at % classes.length]
      chances[(count - 1 - row) * classes.length + rock] = FORECAST_STEPS * joint[at] + 0.5
    }
    nearest.find(x, y)
    const reach = nearest.distances[0] ** 2
    const crowd = sum(testHoles, ({ path: { collar: at } }) => Number((at[0] - x) ** 2 + (at[1] - y) ** 2 <= reach))
    return { beds, spacing, chances, share: 1 / crowd }
  })
  return { classes, holes }
}
