import { Voter } from '../../learn/forest/predict.ts'
import { unitCount } from '../classes.ts'
import type { Classifier, ColumnBuffer } from '../column-buffer.ts'
import type { PointColumn } from '../column.ts'
import type { Interpolator } from '../properties.ts'
import { favourFor, powerOf } from './blend.ts'
import { Features } from './features.ts'
import type { NeighbourStages } from './fit.ts'
import { LogHonourer } from './honour.ts'
import { depthBand } from './profile.ts'
import { mixWeight, perVote, secondStage } from './second-stage.ts'
import { OrderKeeper } from './succession.ts'

export function neighbourClassifier(
  stages: NeighbourStages,
  properties: Interpolator[],
  buffer: ColumnBuffer,
): Classifier {
  const { blends, profile, metre } = stages
  const { kernel, capacity, table } = buffer
  const units = unitCount(table)
  const features = new Features(stages, properties, buffer)
  const honourer = new LogHonourer(stages, buffer, features)
  const succession = new OrderKeeper(stages, buffer)
  const second = secondStage(stages, features, buffer)
  // The site's own mix would put its commonest cover under the bedrock; an even one keeps the favourite.
  const evenMix = new Float32Array(units).fill(1 / units)
  const first = stages.first && new Voter(stages.first, buffer.arena, capacity)
  const weights = blends[0].weights.with(0, perVote(blends[0].weights[0], stages.first))
  const favour = favourFor(stages.unitShares)

  const addProfile = ({ ground, levels }: PointColumn, weight: number): void => {
    for (let row = 0; row < levels.length; row++) {
      const mix = depthBand((ground - levels[row]) / metre) * units
      for (let unit = 0; unit < units; unit++) buffer.units[unit * capacity + row] += weight * profile[mix + unit]
    }
  }

  return (column) => {
    const rows = column.levels.length
    features.describe(column)
    buffer.clear(buffer.units)
    first?.vote(features.values, buffer.units, 0, rows)
    features.blendInto(buffer.units, weights, features.layout.units, 0, rows)
    addProfile(column, mixWeight(blends[0], stages, features))
    for (let unit = 0; unit < units; unit++) {
      const channel = buffer.pointer(buffer.units, unit)
      kernel.addScaled(channel, channel, favour[unit] - 1, rows)
    }
    kernel.sharpen(buffer.units.byteOffset, units, capacity, rows, powerOf(blends[0], features.remoteness))
    second.fill(column)
    second.undrilled.dilute(buffer.units, evenMix)
    buffer.combine(rows)
    if (honourer.honour(column)) buffer.combine(rows)
    succession.enforce(rows, features.near)
  }
}
