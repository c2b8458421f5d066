import { greatest, max, range, sum } from 'd3-array'
import { collect } from '../../common/progress.ts'
import { inOrderOfPlace } from '../../geostatistics/places.ts'
import type { Task, ThreadPool, Started } from '../../parallel/thread-pool.ts'
import { unitCount } from '../classes.ts'
import type { ModelInputs } from '../inputs.ts'
import { ColumnBuffer } from '../column-buffer.ts'
import { gatherEvidence, neighbourSetting } from './evidence.ts'
import { Features } from './features.ts'
import { trainingColumnOf, MOST_SAMPLES_A_SEGMENT } from './training.ts'

/** How a hole's strata, or its lithologies where there are none, compare with the votes of the holes around it. */
export interface Misfit {
  /** An index into the inputs' holes. */
  hole: number
  /** The mean share of the votes that went to what was logged. */
  agreement: number
  /** The length over which the votes favour something else, and their commonest mistake. */
  wrongLength: number
  logged: string | null
  expected: string | null
  nearestDistance: number
}

interface Vote {
  share: number
  length: number
  logged: number
  expected: number
}

const HOLES_A_PART = 250

function misfitFinder(inputs: ModelInputs): (part: number) => Misfit[] {
  const setting = neighbourSetting(inputs)
  const { table } = setting
  const evidence = gatherEvidence(inputs, setting)
  const { logs } = evidence
  const buffer = new ColumnBuffer(
    table,
    MOST_SAMPLES_A_SEGMENT + (max(logs.x, (_, segment) => logs.starts[segment + 1] - logs.starts[segment]) as number),
  )
  const features = new Features({ ...evidence, featured: [] }, [], buffer, true)
  const schemes = features.layout.units
  const nameOf = (unit?: number): string | null => {
    const rock = unit === undefined ? undefined : table.classes[table.starts[unit]]
    return rock?.stratum ?? rock?.lithology ?? null
  }

  const judge = (segment: number): Vote[] => {
    const { column, labels, ignores, spacing } = trainingColumnOf(inputs, logs, segment, 0.5)
    features.describe(column, ignores)
    if (features.near.count === 0) return []
    const shares = new Float64Array(unitCount(table))
    return labels.map(({ unit }, row) => {
      shares.fill(0)
      for (const scheme of schemes)
        for (let at = 0; at < scheme.length; at++) shares[at] += features.values[scheme[at] * buffer.capacity + row]
      return {
        share: shares[unit] / schemes.length,
        length: spacing,
        logged: unit,
        expected: shares.indexOf(Math.max(...shares)),
      }
    })
  }

  const holes = inOrderOfPlace(
    [...Map.groupBy(range(logs.x.length), (segment) => logs.hole[segment])],
    ([, [first]]) => ({ x: logs.x[first], y: logs.y[first] }),
  )
  return (part) =>
    holes.slice(part * HOLES_A_PART, (part + 1) * HOLES_A_PART).flatMap(([hole, segments]): Misfit[] => {
      const votes = segments.flatMap(judge)
      if (votes.length === 0) return []
      const wrong = votes.filter(({ logged, expected }) => logged !== expected)
      const mistakes = Map.groupBy(wrong, ({ logged, expected }) => logged * unitCount(table) + expected)
      const commonest = greatest(mistakes.values(), ({ length }) => length)?.[0]
      return [
        {
          hole,
          agreement: sum(votes, ({ share }) => share) / votes.length,
          wrongLength: sum(wrong, ({ length }) => length),
          logged: nameOf(commonest?.logged),
          expected: nameOf(commonest?.expected),
          nearestDistance: features.nearestDistance,
        },
      ]
    })
}

export const findMisfits: Task<ModelInputs, Misfit[]> = { name: 'model/misfits', prepare: misfitFinder }

/** Worst first. */
export function startMisfits(inputs: ModelInputs, pool: ThreadPool): Started<Misfit[]> {
  const parts = Math.ceil(inputs.holes.length / HOLES_A_PART)
  // Test results are most of what there is to send, and have no vote.
  const results = pool.run(
    findMisfits,
    { ...inputs, holes: inputs.holes.map((hole) => ({ ...hole, samples: [] })) },
    parts,
  )
  return (progress) =>
    collect(results, parts, progress)
      .flat()
      .sort((a, b) => a.agreement - b.agreement || a.hole - b.hole)
}
