import { bisect } from 'd3-array'
import { tidyLength } from '../common/rounding.ts'
import type { Curve, Sample } from './records.ts'

/** From readings in any order. */
export function curveOf(named: Omit<Curve, 'depths' | 'values'>, depths: number[], values: number[]): Curve {
  const isOrdered = depths.every((depth, at) => at === 0 || depth >= depths[at - 1])
  const order = isOrdered ? undefined : [...depths.keys()].sort((a, b) => depths[a] - depths[b])
  const inOrder = (all: number[]): Float64Array => new Float64Array(order?.map((at) => all[at]) ?? all)
  return { ...named, depths: inOrder(depths), values: inOrder(values) }
}

/** The newer curve, with what the older has above and below it. */
export function joinCurves(older: Curve, newer: Curve): Curve {
  const [top, base] = [newer.depths[0], newer.depths[newer.depths.length - 1]]
  const kept = [...older.depths.keys()].filter((at) => older.depths[at] < top || older.depths[at] > base)
  const joined = (column: 'depths' | 'values'): number[] => [...kept.map((at) => older[column][at]), ...newer[column]]
  return kept.length === 0 ? newer : curveOf(newer, joined('depths'), joined('values'))
}

/** The mean of each step down the hole. No mean reaches across one of `contacts`, which ascend. */
export function averaged({ holeId, property, depths, values }: Curve, step: number, contacts: number[] = []): Sample[] {
  const samples: Sample[] = []
  for (let first = 0; first < depths.length;) {
    const base = Math.min(
      (Math.floor(depths[first] / step + 1e-9) + 1) * step,
      contacts[bisect(contacts, depths[first])] ?? Infinity,
    )
    let [end, total] = [first + 1, values[first]]
    for (; depths[end] < base - 1e-9; end++) total += values[end]
    samples.push({
      holeId,
      property,
      depth: tidyLength((depths[first] + depths[end - 1]) / 2),
      value: total / (end - first),
    })
    first = end
  }
  return samples
}
