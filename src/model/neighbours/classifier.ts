import { range } from 'd3-array'
import { FULL_SHARE, type Forest } from '../../learn/forest/nodes.ts'
import { Voter } from '../../learn/forest/predict.ts'
import { unitCount } from '../classes.ts'
import type { PointColumn } from '../column.ts'
import type { Interpolator } from '../properties.ts'
import type { Classifier, ColumnBuffer } from '../column-buffer.ts'
import { favourFor, powerOf, type Blend } from './blend.ts'
import { Features } from './features.ts'
import type { NeighbourStages } from './fit.ts'
import { LogHonourer } from './honour.ts'
import { depthBand } from './profile.ts'
import { Succession } from './succession.ts'
import { MOST_DOUBT, Undrilled } from './undrilled.ts'

/** Where a unit is less likely than this, the votes alone share it among its lithologies. */
const WORTH_A_FOREST = 0.08

/** Where a unit is less likely than this all down a column, its overall mix of lithologies will do. */
const WORTH_A_COUNT = 0.01

/** The units share one blend, in which a forest that learnt from only this many holes gets half its weight. */
const FEW_HOLES = 10

export function neighbourClassifier(
  stages: NeighbourStages,
  properties: Interpolator[],
  buffer: ColumnBuffer,
): Classifier {
  const { blends, profile, metre, tried } = stages
  const { kernel, capacity, table } = buffer
  const units = unitCount(table)
  const features = new Features(stages, properties, buffer)
  const { layout, values } = features
  const honourer = new LogHonourer(stages, buffer, features)
  const succession = new Succession(stages, buffer)
  const undrilled = new Undrilled(stages.logs, buffer)
  // The site's own mix would put its commonest cover under the bedrock; an even one keeps the favourite.
  const evenMix = new Float32Array(units).fill(1 / units)
  const mixes = range(units).map((unit) => table.shares.subarray(table.starts[unit], table.starts[unit + 1]))
  const voterOf = (forest: Forest | null): Voter | null => forest && new Voter(forest, buffer.arena, capacity)
  const [first, second] = [voterOf(stages.first), stages.second.map(voterOf)]
  const perVote = (weight: number, forest: Forest | null): number => weight / (FULL_SHARE * (forest?.roots.length ?? 1))
  const firstWeights = blends[0].weights.with(0, perVote(blends[0].weights[0], stages.first))
  const secondWeights = stages.trainingHoles.map((holes, unit) =>
    blends[1].weights.with(0, perVote((blends[1].weights[0] * holes) / (holes + FEW_HOLES), stages.second[unit])),
  )
  const within = stages.second.map((_, unit) => buffer.withinUnit(unit))

  /** Weighs the forest's votes in `target`, and adds the schemes from their `offset`th choice on. */
  const blendInto = (
    target: Float32Array,
    weights: number[],
    schemes: number[][],
    offset: number,
    rows: number,
  ): void => {
    for (let choice = 0; choice < target.length / capacity; choice++) {
      const channel = buffer.pointer(target, choice)
      kernel.addScaled(channel, channel, weights[0] - 1, rows)
      for (let scheme = 0; scheme < schemes.length; scheme++) {
        kernel.addScaled(channel, buffer.pointer(values, schemes[scheme][offset + choice]), weights[1 + scheme], rows)
      }
    }
  }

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
    undrilled.find(column, features.near)
    const { remoteness } = features
    const doubt = MOST_DOUBT * Math.max(0, 1 - tried[1] / features.nearestDistance)
    const mixWeight = ({ weights }: Blend): number => weights[weights.length - 1] + doubt / (1 - doubt)

    buffer.clear(buffer.units)
    first?.vote(values, buffer.units, 0, rows)
    blendInto(buffer.units, firstWeights, layout.units, 0, rows)
    addProfile(column, mixWeight(blends[0]))
    for (let unit = 0; unit < units; unit++) {
      const channel = buffer.pointer(buffer.units, unit)
      kernel.addScaled(channel, channel, favour[unit] - 1, rows)
    }
    kernel.sharpen(buffer.units.byteOffset, units, capacity, rows, powerOf(blends[0], remoteness))

    buffer.clear(buffer.within)
    within.forEach((target, unit) => {
      const choices = target.length / capacity
      const likely = buffer.spanOf(unit, rows, WORTH_A_COUNT)
      if (choices === 1 || likely.from === likely.to) return
      const { from, to } = buffer.spanOf(unit, rows, WORTH_A_FOREST)
      features.votes.countWithin(unit)
      second[unit]?.vote(values, target, from, to)
      blendInto(target, secondWeights[unit], layout.classes, table.starts[unit], rows)
      for (let choice = 0; choice < choices; choice++) {
        kernel.addToRun(buffer.pointer(target, choice), 0, rows, mixWeight(blends[1]) * mixes[unit][choice])
      }
      kernel.sharpen(target.byteOffset, choices, capacity, rows, powerOf(blends[1], remoteness))
      undrilled.dilute(target, mixes[unit])
    })
    undrilled.dilute(buffer.units, evenMix)

    buffer.combine(rows)
    if (honourer.honour(column)) buffer.combine(rows)
    succession.enforce(rows, features.near)
  }
}
