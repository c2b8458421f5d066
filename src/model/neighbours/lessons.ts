// The training samples, each described by the other holes alone.
import { range, sum } from 'd3-array'
import { Random } from '../../common/random.ts'
import { BLANK } from '../classes.ts'
import type { Column } from '../column.ts'
import type { ModelInputs } from '../inputs.ts'
import type { Label } from './labels.ts'
import type { Logs } from './logs.ts'

/** The samples down one leg. */
export interface Lesson {
  hole: number
  column: Column
  labels: Label[]
  spacing: number
  /** Names the leg's own hole, and any drilled on the same spot. */
  ignores: (hole: number) => boolean
}

/** The forests learn how to read neighbours, which a part of a large site teaches as well as the whole. */
const MOST_SAMPLES = 20_000
const MOST_LEGS = 2000

/** A deep hole is sampled more thinly, so that a few of them do not teach the whole site. */
export const MOST_SAMPLES_A_LEG = 80

/** Past that limit, legs are still added until each unit is in this many. */
const FEWEST_LEGS_A_UNIT = 8

const SAME_SPOT_METRES = 0.5

/** `phase` is how far into each step its sample lies. */
export function lessonOf(
  { holes, step, metre, verticalScale }: ModelInputs,
  logs: Logs,
  leg: number,
  phase: number,
): Lesson {
  const beds = range(logs.starts[leg], logs.starts[leg + 1]).filter(
    (bed) => logs.labels[logs.label[bed]].unit !== BLANK,
  )
  const ground = logs.ground[leg]
  const length = sum(beds, (bed) => logs.top[bed] - logs.base[bed])
  const spacing = Math.max(Math.min(step, 0.5 * metre), length / MOST_SAMPLES_A_LEG)
  const samples = beds
    .flatMap((bed) => {
      const [from, to] = [logs.top[bed], logs.base[bed]].map((level) => Math.ceil((ground - level) / spacing - phase))
      return range(from, to).map((count) => ({
        level: ground - (count + phase) * spacing,
        label: logs.labels[logs.label[bed]],
      }))
    })
    .sort((a, b) => a.level - b.level)
  const hole = logs.hole[leg]
  const [x, y] = holes[hole].path.collar
  return {
    hole,
    column: { x: logs.x[leg], y: logs.y[leg], ground, levels: Float64Array.from(samples, ({ level }) => level) },
    labels: samples.map(({ label }) => label),
    spacing,
    ignores(other) {
      const { collar } = holes[other].path
      return (collar[0] - x) ** 2 + (collar[1] - y) ** 2 <= (SAME_SPOT_METRES * metre * verticalScale) ** 2
    },
  }
}

export function chooseLessons(inputs: ModelInputs, logs: Logs, units: number, seed: number): Lesson[] {
  const random = new Random(seed)
  const legsWith = new Uint32Array(units)
  const lessons: Lesson[] = []
  let samples = 0
  for (const leg of random.shuffle(range(logs.x.length))) {
    const met = new Set(
      Array.from(logs.label.subarray(logs.starts[leg], logs.starts[leg + 1]), (label) => logs.labels[label].unit),
    )
    met.delete(BLANK)
    const isFull = samples >= MOST_SAMPLES || lessons.length >= MOST_LEGS
    if (isFull && ![...met].some((unit) => legsWith[unit] < FEWEST_LEGS_A_UNIT)) continue
    // Each leg starts its steps at another depth, so that beds thinner than a step are learnt too.
    const lesson = lessonOf(inputs, logs, leg, random.next())
    for (const unit of met) legsWith[unit]++
    samples += lesson.labels.length
    // Holes on one spot count as one, or a tree that saw one of them would judge the other.
    const twin = lessons.find(({ hole }) => lesson.ignores(hole))
    if (lesson.labels.length > 0) lessons.push({ ...lesson, hole: twin?.hole ?? lesson.hole })
  }
  return lessons
}
