import { range } from 'd3-array'
import type { Interval } from '../../boreholes/records.ts'
import type { RockClass } from '../../layers/voxels.ts'
import { BLANK, labelCoder, unitCount, type ClassTable, type Codes } from '../classes.ts'

/** A pair of labels as it was logged, blanks and all. */
export interface LoggedLabel extends Codes {
  /** An index into `Labels.lithologies`. */
  lithology: number
  /** The classes that would not contradict it. */
  compatible: number[]
}

export interface Labels {
  list: LoggedLabel[]
  lithologies: (string | null)[]
  indexOf(logged: RockClass): number
}

/** With no strata, the first stage tells the lithologies apart, and so learns from their contacts too. */
export function unitsForNeighbours(table: ClassTable): ClassTable {
  const { classes } = table
  if (classes.some(({ stratum }) => stratum !== null)) return table
  return {
    ...table,
    starts: new Int32Array(range(classes.length + 1)),
    shares: new Float32Array(classes.length).fill(1),
  }
}

export function unitOfEachClass(table: ClassTable): number[] {
  return range(unitCount(table)).flatMap((unit) => range(table.starts[unit], table.starts[unit + 1]).map(() => unit))
}

export function loggedLabels(intervals: Interval[], table: ClassTable): Labels {
  const { classes } = table
  const codesOf = labelCoder(table)
  const lithologies = [...new Set(classes.map(({ lithology }) => lithology))]
  const pairs = new Map(
    Array.from(
      Map.groupBy(intervals, ({ stratum }) => stratum),
      ([stratum, within]) => [stratum, Map.groupBy(within, ({ lithology }) => lithology)],
    ),
  )

  const labelOf = ({ stratum, lithology }: RockClass): LoggedLabel => {
    const compatible = range(classes.length).filter(
      (rock) =>
        (stratum ?? classes[rock].stratum) === classes[rock].stratum &&
        (lithology ?? classes[rock].lithology) === classes[rock].lithology,
    )
    return {
      ...codesOf({ stratum, lithology }),
      lithology: lithology === null ? BLANK : lithologies.indexOf(lithology),
      compatible,
    }
  }

  const list: LoggedLabel[] = []
  const indices = new Map<Interval[] | undefined, number>()
  for (const alike of [...pairs.values()].flatMap((within) => [...within.values()])) {
    indices.set(alike, list.push(labelOf(alike[0])) - 1)
  }
  return {
    list,
    lithologies,
    indexOf: ({ stratum, lithology }) => indices.get(pairs.get(stratum)?.get(lithology)) as number,
  }
}
