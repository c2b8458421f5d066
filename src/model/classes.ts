import { sum } from 'd3-array'
import type { Hole } from '../boreholes/holes.ts'
import { remembered } from '../common/remembered.ts'
import { formatCount } from '../common/text.ts'
import { UserError } from '../common/notes.ts'
import type { RockClass } from '../layers/voxels.ts'
import type { StratumRank } from './inputs.ts'
import { isLabelled } from './samples.ts'

/** The index of a label that the log leaves open. */
export const BLANK = -1

const MOST_CLASSES = 1000

/** Where this much of the logs is of lithologies that no stratum has, the blank is a habit and not an omission. */
const HABITUAL_SHARE = 0.1

/** The classes, grouped into the units that the first stage tells apart. */
export interface ClassTable {
  classes: RockClass[]
  /** The first class of each unit, then the number of classes. */
  starts: Int32Array
  /** Each class's share of its unit's logged length. */
  shares: Float32Array
  /** Whether ground with no stratum is learnt as a unit. Otherwise its classes appear only where they were logged. */
  learnsUnnamed: boolean
}

type Lengths = Map<string | null, Map<string | null, number>>

function loggedLengths(holes: Hole[]): Lengths {
  const lengths: Lengths = new Map()
  for (const { intervals } of holes) {
    for (const { from, to, stratum, lithology } of intervals.filter(isLabelled)) {
      const within = lengths.get(stratum) ?? new Map<string | null, number>()
      lengths.set(stratum, within.set(lithology, (within.get(lithology) ?? 0) + to - from))
    }
  }
  return lengths
}

/**
 * One class for each pair of labels that was logged, and one unit for each stratum. A blank makes a class only where
 * the other label is never logged with a partner, for the model must not invent a pair.
 */
export function classTable(holes: Hole[], order: StratumRank[]): ClassTable {
  const lengths = loggedLengths(holes)
  const logged = sum(lengths.values(), (within) => sum(within.values()))
  for (const { stratum } of order) {
    // A stratum known from its tops alone has no logged length.
    const within = remembered(lengths, stratum, () => new Map<string | null, number>([[null, 1]]))
    if (within.size > 1) within.delete(null)
    for (const lithology of within.keys()) lengths.get(null)?.delete(lithology)
  }
  const units = [...order.map(({ stratum }) => stratum), null].flatMap((stratum) => {
    const members = [...(lengths.get(stratum) ?? [])].sort(([a], [b]) => ((a ?? '') < (b ?? '') ? -1 : 1))
    const total = members.reduce((sum, [, length]) => sum + length, 0)
    return total > 0 ? [members.map(([lithology, length]) => ({ stratum, lithology, share: length / total }))] : []
  })
  const all = units.flat()
  if (all.length > MOST_CLASSES) {
    throw new UserError(
      'too-many-classes',
      `The logs hold ${formatCount(all.length)} different pairs of stratum and lithology, and a model can have ` +
        `${formatCount(MOST_CLASSES)}. Merge labels that mean the same, or check that no description was read as a label.`,
    )
  }
  const starts = new Int32Array(units.length + 1)
  units.forEach((members, unit) => (starts[unit + 1] = starts[unit] + members.length))
  const classes = all.map(({ stratum, lithology }) => ({ stratum, lithology }))
  const learnsUnnamed = sum(lengths.get(null)?.values() ?? []) >= HABITUAL_SHARE * logged
  return { classes, starts, shares: Float32Array.from(all, ({ share }) => share), learnsUnnamed }
}

export function unitCount({ starts }: ClassTable): number {
  return starts.length - 1
}

/** What the labels of an interval settle, as indices; `BLANK` where they leave it open. */
export interface Codes {
  unit: number
  rock: number
}

export function labelCoder({ classes, starts, learnsUnnamed }: ClassTable): (labels: RockClass) => Codes {
  const codes = new Map<string | null, Map<string | null, Codes>>()
  for (let unit = 0; unit + 1 < starts.length; unit++) {
    for (let rock = starts[unit]; rock < starts[unit + 1]; rock++) {
      const { stratum, lithology } = classes[rock]
      if (stratum === null && !learnsUnnamed) continue
      const within = codes.get(stratum) ?? new Map([[null as string | null, { unit, rock: BLANK }]])
      codes.set(stratum, within.set(lithology, { unit, rock }))
    }
  }
  const open = { unit: BLANK, rock: BLANK }
  return ({ stratum, lithology }) => codes.get(stratum)?.get(lithology) ?? open
}
