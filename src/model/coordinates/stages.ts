import type { Forest } from '../../learn/forest/nodes.ts'
import { Voter } from '../../learn/forest/predict.ts'
import { unitCount } from '../classes.ts'
import type { Interpolator } from '../properties.ts'
import type { Classifier, ColumnBuffer } from '../column-buffer.ts'

/** The features are x, y and z; the second stage adds the properties, then the one-hot stratum. */
export const AXES = 3

/** A stage with nothing to tell apart has no forest. */
export interface CoordinateStages {
  method: 'coordinates'
  /** Of the samples, along each axis. */
  ranges: [low: number, high: number][]
  first: Forest | null
  second: Forest | null
}

export function normalise([low, high]: [number, number], value: number): number {
  return (value - low) / (high - low || 1)
}

export function coordinateClassifier(
  stages: CoordinateStages,
  properties: Interpolator[],
  buffer: ColumnBuffer,
): Classifier {
  const { ranges } = stages
  const { capacity, table } = buffer
  const units = unitCount(table)
  const oneHot = AXES + properties.length
  const features = buffer.channels(oneHot + units)
  const [first, second] = [stages.first, stages.second].map(
    (forest) => forest && new Voter(forest, buffer.arena, capacity),
  )
  const within = Array.from({ length: units }, (_, unit) => buffer.withinUnit(unit))
  if (!first) buffer.units.fill(1)
  return (column) => {
    const { x, y, levels } = column
    const rows = levels.length
    features.fill(normalise(ranges[0], x), 0, rows)
    features.fill(normalise(ranges[1], y), capacity, capacity + rows)
    for (let row = 0; row < rows; row++) features[2 * capacity + row] = normalise(ranges[2], levels[row])
    properties.forEach((interpolate, at) => interpolate(column, features, (AXES + at) * capacity))
    first?.vote(features, buffer.units, 0, rows)
    for (let unit = 0; second && unit < units; unit++) {
      if (within[unit].length === capacity) continue
      const { from, to } = buffer.spanOf(unit, rows)
      const channel = (oneHot + unit) * capacity
      features.fill(1, channel + from, channel + to)
      second.vote(features, within[unit], from, to, table.starts[unit])
      features.fill(0, channel + from, channel + to)
    }
    buffer.combine(rows)
  }
}
