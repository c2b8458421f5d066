// Two stages of forests that read the nearby logs, blended with those logs' plain votes.
import { max, quantile, range, sum } from 'd3-array'
import { stageOf, type Progress } from '../../common/progress.ts'
import { FOLDS } from '../../learn/forest/leave-out.ts'
import type { Forest } from '../../learn/forest/nodes.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { BLANK, unitCount, type ClassTable } from '../classes.ts'
import type { ModelInputs, ModelSettings } from '../inputs.ts'
import { interpolator, type PropertyField } from '../properties.ts'
import { ColumnBuffer } from '../column-buffer.ts'
import { favourFor, fitBlend, type Blend } from './blend.ts'
import type { Evidence } from './evidence.ts'
import { Features } from './features.ts'
import { PLACE, type FeatureLayout } from './layout.ts'
import { trainingColumns, type TrainingColumn } from './training.ts'
import { depthBand, siteProfile } from './profile.ts'
import { Stage } from './stage.ts'

export interface NeighbourStages extends Evidence {
  method: 'neighbours'
  /** A stage with too little to learn from has no forest, and the votes stand in. The second has one for each unit. */
  first: Forest | null
  second: (Forest | null)[]
  /** How many holes each of those learnt from. */
  trainingHoles: number[]
  blends: [first: Blend, second: Blend]
  profile: Float32Array
  /** Between these distances from a hole, holes left out back the probabilities. */
  tried: [nearest: number, farthest: number]
}

/**
 * A leaf holds several samples, so that it is more than one bed of one hole. Such trees, blended with the votes, need
 * only a share of the trees that the published forests do.
 */
const FIRST_FOREST = { leastLeaf: 4, share: 0.56 }
const SECOND_FOREST = { leastLeaf: 8, share: 0.28 }

/** An imported grid knows what no neighbour does, so splits get to try it this many times as often. */
const GRID_COPIES = 12

const MOST_FEATURED_LITHOLOGIES = 16

function firstStage(layout: FeatureLayout, { featured, logs, unitShares }: Evidence, properties: number[]): Stage {
  const uses = new Uint32Array(logs.lithologies)
  for (const label of logs.label) if (logs.labels[label].lithology !== BLANK) uses[logs.labels[label].lithology]++
  const common = range(layout.lithologies[0].length)
    .sort((a, b) => uses[b] - uses[a])
    .slice(0, MOST_FEATURED_LITHOLOGIES)
  const channels = [
    Object.values(PLACE),
    layout.support,
    ...layout.units.map((scheme) => featured.map((unit) => scheme[unit])),
    ...layout.lithologies.map((scheme) => common.map((lithology) => scheme[lithology])),
    ...layout.contacts,
    properties,
  ]
  return new Stage(channels.flat(), layout.units, favourFor(unitShares))
}

function secondStage(
  layout: FeatureLayout,
  { logs }: Evidence,
  { starts }: ClassTable,
  properties: number[],
  unit: number,
): Stage {
  const own = logs.labels.filter((label) => label.unit === unit && label.lithology !== BLANK)
  const lithologies = [...new Set(own.map(({ lithology }) => lithology))].sort((a, b) => a - b)
  const schemes = layout.classes.map((scheme) => scheme.slice(starts[unit], starts[unit + 1]))
  const channels = [
    Object.values(PLACE),
    layout.support,
    ...schemes,
    ...layout.lithologies.map((scheme) => lithologies.map((lithology) => scheme[lithology])),
    layout.units.map((scheme) => scheme[unit]),
    layout.contacts[unit],
    properties,
  ]
  return new Stage(channels.flat(), schemes)
}

export function fitNeighbours(
  inputs: ModelInputs,
  evidence: Evidence,
  table: ClassTable,
  properties: PropertyField[],
  settings: ModelSettings,
  pool: ThreadPool,
  progress: Progress,
): NeighbourStages {
  const { logs, metre, metreAcross } = evidence
  const { starts, shares } = table
  const units = unitCount(table)
  const refines = table.classes.length > units
  const columns = trainingColumns(inputs, logs, units, settings.seed)
  const buffer = new ColumnBuffer(table, max(columns, ({ labels }) => labels.length) ?? 1)
  const features = new Features(
    evidence,
    properties.map((field) => interpolator(field, inputs.verticalScale)),
    buffer,
    true,
  )
  const profile = siteProfile(logs, units, metre)
  const seen = features.layout.properties.flatMap((channel, at) =>
    range(properties[at].isGrid ? GRID_COPIES : 1).map(() => channel),
  )
  const first = firstStage(features.layout, evidence, refines ? [] : seen)
  const second = refines ? range(units).map((unit) => secondStage(features.layout, evidence, table, seen, unit)) : []
  const foldOf = new Map<number, number>()
  const distances: number[] = []

  const addExamples = ({ hole, column, labels, ignores }: TrainingColumn): void => {
    features.describe(column, ignores)
    if (features.near.count === 0) return
    if (!foldOf.has(hole)) foldOf.set(hole, foldOf.size % FOLDS)
    distances.push(features.nearestDistance)
    const place = {
      hole,
      fold: foldOf.get(hole) as number,
      remoteness: features.remoteness,
    }
    if (refines) for (const unit of new Set(labels.map((label) => label.unit))) features.votes.countWithin(unit)
    labels.forEach(({ unit, rock }, row) => {
      const band = depthBand((column.ground - column.levels[row]) / metre)
      if (settings.method === 'neighbours')
        first.add(
          features.values,
          buffer.capacity,
          row,
          profile.subarray(band * units, (band + 1) * units),
          place,
          unit,
        )
      if (rock === BLANK || starts[unit + 1] - starts[unit] < 2) return
      second[unit].add(
        features.values,
        buffer.capacity,
        row,
        shares.subarray(starts[unit], starts[unit + 1]),
        place,
        rock - starts[unit],
      )
    })
  }
  columns.forEach((sampled, at) => {
    addExamples(sampled)
    progress((0.1 * at) / columns.length)
  })

  const stages = [first, ...second]
  const total = sum(stages, ({ size }) => size) || 1
  let done = 0.1
  const [one, ...two] = stages.map((stage) => {
    const report = stageOf(progress, done, (done += (0.9 * stage.size) / total))
    const { leastLeaf, share } = stage === first ? FIRST_FOREST : SECOND_FOREST
    return stage.fit({ trees: Math.round(share * settings.trees) || 1, seed: settings.seed, leastLeaf }, pool, report)
  })
  return {
    ...evidence,
    method: 'neighbours',
    first: one.forest,
    second: two.map(({ forest }) => forest),
    blends: [fitBlend(one.leftOut), fitBlend(two.flatMap(({ leftOut }) => leftOut))],
    profile,
    trainingHoles: second.map(({ holes }) => holes),
    tried: [quantile(distances, 0.05) ?? metreAcross, quantile(distances, 0.99) ?? metreAcross],
  }
}
