// The lithology within each stratum: a forest for each, blended with the neighbours' votes.
import { range } from 'd3-array'
import { FULL_SHARE, type Forest } from '../../learn/forest/nodes.ts'
import { Voter } from '../../learn/forest/predict.ts'
import { unitCount } from '../classes.ts'
import type { ColumnBuffer } from '../column-buffer.ts'
import type { PointColumn } from '../column.ts'
import { powerOf, type Blend } from './blend.ts'
import type { Features } from './features.ts'
import type { NeighbourStages } from './fit.ts'
import { MOST_DOUBT, Undrilled } from './undrilled.ts'

/** Where a unit is less likely than this, the votes alone share it among its lithologies. */
const WORTH_A_FOREST = 0.08

/** Where a unit is less likely than this all down a column, its overall mix of lithologies will do. */
const WORTH_A_COUNT = 0.01

/** The units share one blend, in which a forest that learnt from only this many holes gets half its weight. */
const FEW_HOLES = 10

export function perVote(weight: number, forest: Forest | null): number {
  return weight / (FULL_SHARE * (forest?.roots.length ?? 1))
}

/** The weight of the whole site's mix, which grows beyond the distances that were tested. */
export function mixWeight({ weights }: Blend, { tried }: NeighbourStages, { nearestDistance }: Features): number {
  const doubt = MOST_DOUBT * Math.max(0, 1 - tried[1] / nearestDistance)
  return weights[weights.length - 1] + doubt / (1 - doubt)
}

/** `fill` needs the buffer's first stage, and the features of the same column. */
export function secondStage(
  stages: NeighbourStages,
  features: Features,
  buffer: ColumnBuffer,
): { fill: (column: PointColumn) => void; undrilled: Undrilled } {
  const { kernel, capacity, table } = buffer
  const { layout, values } = features
  const blend = stages.blends[1]
  const undrilled = new Undrilled(stages.logs, buffer)
  const mixes = range(unitCount(table)).map((unit) => table.shares.subarray(table.starts[unit], table.starts[unit + 1]))
  const voters = stages.second.map((forest) => forest && new Voter(forest, buffer.arena, capacity))
  const weights = stages.trainingHoles.map((holes, unit) =>
    blend.weights.with(0, perVote((blend.weights[0] * holes) / (holes + FEW_HOLES), stages.second[unit])),
  )
  const within = stages.second.map((_, unit) => buffer.withinUnit(unit))
  const fill = (column: PointColumn): void => {
    const rows = column.levels.length
    undrilled.find(column, features.near)
    buffer.clear(buffer.within)
    within.forEach((target, unit) => {
      const choices = target.length / capacity
      const likely = buffer.spanOf(unit, rows, WORTH_A_COUNT)
      if (choices === 1 || likely.from === likely.to) return
      const { from, to } = buffer.spanOf(unit, rows, WORTH_A_FOREST)
      features.votes.countWithin(unit)
      voters[unit]?.vote(values, target, from, to)
      features.blendInto(target, weights[unit], layout.classes, table.starts[unit], rows)
      for (let choice = 0; choice < choices; choice++) {
        kernel.addToRun(
          buffer.pointer(target, choice),
          0,
          rows,
          mixWeight(blend, stages, features) * mixes[unit][choice],
        )
      }
      kernel.sharpen(target.byteOffset, choices, capacity, rows, powerOf(blend, features.remoteness))
      undrilled.dilute(target, mixes[unit])
    })
  }
  return { fill, undrilled }
}
