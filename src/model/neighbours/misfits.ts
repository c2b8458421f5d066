import { greatest, max, range, sum } from 'd3-array'
import type { Progress } from '../../common/progress.ts'
import type { Hole } from '../../boreholes/holes.ts'
import { unitCount } from '../classes.ts'
import type { ModelInputs } from '../inputs.ts'
import { settingOf } from '../setting.ts'
import { Sheet } from '../sheet.ts'
import { gatherEvidence } from './evidence.ts'
import { Features } from './features.ts'
import { lessonOf, MOST_SAMPLES_A_LEG } from './lessons.ts'

/** How a hole's strata, or its lithologies where there are none, compare with the votes of the holes around it. */
export interface Misfit {
  hole: Hole
  /** The mean share of the votes that went to what was logged. */
  agreement: number
  /** The length over which the votes favour something else, and their commonest mistake. */
  wrongLength: number
  logged: string | null
  expected: string | null
  nearestDistance: number
}

interface Verdict {
  share: number
  length: number
  logged: number
  expected: number
}

/** Worst first. */
export function findMisfits(inputs: ModelInputs, progress: Progress): Misfit[] {
  const setting = settingOf(inputs, 'neighbours')
  const { table } = setting
  const evidence = gatherEvidence(inputs, setting)
  const { logs } = evidence
  const sheet = new Sheet(
    table,
    MOST_SAMPLES_A_LEG + (max(logs.x, (_, leg) => logs.starts[leg + 1] - logs.starts[leg]) as number),
  )
  const features = new Features({ ...evidence, featured: [] }, [], sheet, true)
  const polls = features.layout.units
  const nameOf = (unit?: number): string | null => {
    const rock = unit === undefined ? undefined : table.classes[table.starts[unit]]
    return rock?.stratum ?? rock?.lithology ?? null
  }

  const judge = (leg: number): Verdict[] => {
    const { column, labels, ignores, spacing } = lessonOf(inputs, logs, leg, 0.5)
    features.describe(column, ignores)
    if (features.near.count === 0) return []
    const shares = new Float64Array(unitCount(table))
    return labels.map(({ unit }, row) => {
      shares.fill(0)
      for (const poll of polls)
        for (let at = 0; at < poll.length; at++) shares[at] += features.values[poll[at] * sheet.capacity + row]
      return {
        share: shares[unit] / polls.length,
        length: spacing,
        logged: unit,
        expected: shares.indexOf(Math.max(...shares)),
      }
    })
  }

  const misfits = [...Map.groupBy(range(logs.x.length), (leg) => logs.hole[leg])].flatMap(([hole, legs]): Misfit[] => {
    progress(hole / inputs.holes.length)
    const verdicts = legs.flatMap(judge)
    if (verdicts.length === 0) return []
    const wrong = verdicts.filter(({ logged, expected }) => logged !== expected)
    const mistakes = Map.groupBy(wrong, ({ logged, expected }) => logged * unitCount(table) + expected)
    const commonest = greatest(mistakes.values(), ({ length }) => length)?.[0]
    return [
      {
        hole: inputs.holes[hole],
        agreement: sum(verdicts, ({ share }) => share) / verdicts.length,
        wrongLength: sum(wrong, ({ length }) => length),
        logged: nameOf(commonest?.logged),
        expected: nameOf(commonest?.expected),
        nearestDistance: features.nearestDistance,
      },
    ]
  })
  return misfits.sort((a, b) => a.agreement - b.agreement)
}
