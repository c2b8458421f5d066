// Which surfaces share their shape. One that lies parallel to another tells where that one should be.
import { mean, median, range } from 'd3-array'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import type { ContactTable } from './contacts.ts'
import { leastSquares } from './least-squares.ts'

const NEIGHBOURS = 7
const [FEWEST_SHARED, MOST_COMPARED] = [6, 80]
/** So many of the surfaces above are tried. */
const MOST_ABOVE = 6
/** Two are parallel where the thickness between them is this much smoother than the lower one. */
const PARALLEL = 0.8

export interface Series {
  /** From the highest down. */
  surfaces: number[]
  /** Between any two of them, the variance of the thicknesses between, in units of a usual one. */
  apart: number[][]
}

/** The mean size of all but the largest fifth. */
function usualSize(values: number[]): number {
  const sizes = values.map(Math.abs).sort((a, b) => a - b)
  return mean(sizes.slice(0, Math.ceil(0.8 * sizes.length))) ?? 0
}

/** How rough a surface is and how rough the thickness over it, against planes through the holes that meet both. */
function roughnesses({ x, y, z }: ContactTable, pairs: [upper: number, lower: number][]): number[] {
  const [easts, norths] = [x, y].map((axis) => Float64Array.from(pairs, ([, lower]) => axis[lower]))
  const nearest = new NearestSweep(easts, norths, NEIGHBOURS + 1)
  const fields = [pairs.map(([, lower]) => z[lower]), pairs.map(([upper, lower]) => z[upper] - z[lower])]
  const departures = range(0, pairs.length, Math.ceil(pairs.length / MOST_COMPARED)).map((own) => {
    const count = nearest.find(easts[own], norths[own])
    const others = Array.from(nearest.points.subarray(0, count)).filter((other) => other !== own)
    const reach = nearest.distances[count - 1] || 1
    const plane = [
      others.map(() => 1),
      ...[easts, norths].map((axis) => others.map((other) => (axis[other] - axis[own]) / reach)),
    ]
    return fields.map(
      (field) =>
        leastSquares(
          plane,
          plane,
          [0, 1e-3, 1e-3],
          others.map((other) => field[other] - field[own]),
        )[0],
    )
  })
  return fields.map((_, field) => usualSize(departures.map((both) => both[field])))
}

export function findSeries(table: ContactTable): Series[] {
  const { surfaces, starts, holeOf } = table
  const pickIn = surfaces.map((_, at) => new Map(range(starts[at], starts[at + 1]).map((pick) => [holeOf[pick], pick])))
  const all: Series[] = []
  const thicknesses = new Map<Series, number[]>()
  surfaces.forEach((_, own) => {
    for (let above = own - 1; above >= Math.max(0, own - MOST_ABOVE); above--) {
      const pairs = [...pickIn[own]].flatMap(([hole, lower]): [number, number][] => {
        const upper = pickIn[above].get(hole)
        return upper === undefined ? [] : [[upper, lower]]
      })
      if (pairs.length < FEWEST_SHARED) continue
      const [alone, thickness] = roughnesses(table, pairs)
      const series = all.find((each) => each.surfaces.includes(above))
      if (!series || !(thickness < PARALLEL * alone)) continue
      const variance = thickness ** 2 + (1e-3 * alone) ** 2
      const apart = series.apart[series.surfaces.indexOf(above)].map((before) => before + variance)
      series.apart.forEach((row, other) => row.push(apart[other]))
      series.apart.push([...apart, 0])
      series.surfaces.push(own)
      thicknesses.set(series, [...(thicknesses.get(series) ?? []), variance])
      return
    }
    all.push({ surfaces: [own], apart: [[0]] })
  })
  return all.map((series) => {
    const usual = median(thicknesses.get(series) ?? []) ?? 1
    return { ...series, apart: series.apart.map((row) => row.map((variance) => variance / usual)) }
  })
}
