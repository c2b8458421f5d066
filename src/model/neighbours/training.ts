// The training samples, each described by the other holes alone.
import { range, sum } from 'd3-array'
import { Random } from '../../common/random.ts'
import { BLANK } from '../classes.ts'
import type { PointColumn } from '../column.ts'
import type { ModelInputs } from '../inputs.ts'
import type { LoggedLabel } from './labels.ts'
import type { Logs } from './logs.ts'

/** The samples down one segment. */
export interface TrainingColumn {
  hole: number
  column: PointColumn
  labels: LoggedLabel[]
  spacing: number
  /** Names the segment's own hole, and any drilled on the same spot. */
  ignores: (hole: number) => boolean
}

/** The forests learn how to read neighbours, which a part of a large site teaches as well as the whole. */
const MOST_SAMPLES = 20_000
const MOST_SEGMENTS = 2000

/** A deep hole is sampled more thinly, so that a few of them do not teach the whole site. */
export const MOST_SAMPLES_A_SEGMENT = 80

/** Past that limit, segments are still added until each unit is in this many. */
const FEWEST_SEGMENTS_A_UNIT = 8

const SAME_SPOT_METRES = 0.5

/** `phase` is how far into each step its sample lies. */
export function trainingColumnOf(
  { holes, step, metre, verticalScale }: ModelInputs,
  logs: Logs,
  segment: number,
  phase: number,
): TrainingColumn {
  const beds = range(logs.starts[segment], logs.starts[segment + 1]).filter(
    (bed) => logs.labels[logs.label[bed]].unit !== BLANK,
  )
  const ground = logs.ground[segment]
  const length = sum(beds, (bed) => logs.top[bed] - logs.base[bed])
  const spacing = Math.max(Math.min(step, 0.5 * metre), length / MOST_SAMPLES_A_SEGMENT)
  const samples = beds
    .flatMap((bed) => {
      const [from, to] = [logs.top[bed], logs.base[bed]].map((level) => Math.ceil((ground - level) / spacing - phase))
      return range(from, to).map((count) => ({
        level: ground - (count + phase) * spacing,
        label: logs.labels[logs.label[bed]],
      }))
    })
    .sort((a, b) => a.level - b.level)
  const hole = logs.hole[segment]
  const [x, y] = holes[hole].path.collar
  return {
    hole,
    column: {
      x: logs.x[segment],
      y: logs.y[segment],
      ground,
      levels: Float64Array.from(samples, ({ level }) => level),
    },
    labels: samples.map(({ label }) => label),
    spacing,
    ignores(other) {
      const { collar } = holes[other].path
      return (collar[0] - x) ** 2 + (collar[1] - y) ** 2 <= (SAME_SPOT_METRES * metre * verticalScale) ** 2
    },
  }
}

export function trainingColumns(inputs: ModelInputs, logs: Logs, units: number, seed: number): TrainingColumn[] {
  const random = new Random(seed)
  const segmentsWith = new Uint32Array(units)
  const columns: TrainingColumn[] = []
  let samples = 0
  for (const segment of random.shuffle(range(logs.x.length))) {
    const met = new Set(
      Array.from(
        logs.label.subarray(logs.starts[segment], logs.starts[segment + 1]),
        (label) => logs.labels[label].unit,
      ),
    )
    met.delete(BLANK)
    const isFull = samples >= MOST_SAMPLES || columns.length >= MOST_SEGMENTS
    if (isFull && ![...met].some((unit) => segmentsWith[unit] < FEWEST_SEGMENTS_A_UNIT)) continue
    // Each segment starts its steps at another depth, so that beds thinner than a step are learnt too.
    const sampled = trainingColumnOf(inputs, logs, segment, random.next())
    for (const unit of met) segmentsWith[unit]++
    samples += sampled.labels.length
    // Holes on one spot count as one, or a tree that saw one of them would judge the other.
    const twin = columns.find(({ hole }) => sampled.ignores(hole))
    if (sampled.labels.length > 0) columns.push({ ...sampled, hole: twin?.hole ?? sampled.hole })
  }
  return columns
}
