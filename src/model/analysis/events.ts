// Temporal topology: the order of events that the model's contacts imply.
import { sum } from 'd3-array'
import type { StratumRank } from '../inputs.ts'
import { censusByStratum, type Census } from './census.ts'

export interface GeologicalEvent {
  name: string
  kind: 'deposition' | 'intrusion' | 'faulting'
  /** 1 is the oldest. Events share a stage where no contact puts one before the other. */
  stage: number
  /** The indices of the events directly before it. */
  follows: number[]
}

export interface DatedFault {
  name: string
  youngestStratum: string | null
}

/** A few stray cells under an intrusion make no host. */
const LEAST_HOST_SHARE = 0.1

/** For each event, those known to be older. They form no loop, as every link but an intrusion's runs down the order. */
function olderEvents(order: StratumRank[], { classes, touches }: Census, faults: DatedFault[]): Set<number>[] {
  const rankOf = (name: string | null): number => order.findIndex(({ stratum }) => stratum === name)
  const older = [...order, ...faults].map(() => new Set<number>())
  const beneath = order.map(() => new Float64Array(order.length))
  for (const { first, second, firstOver, secondOver } of touches) {
    const [upper, lower] = [rankOf(classes[first].stratum), rankOf(classes[second].stratum)]
    if (upper < 0 || lower < 0) continue
    if (!order[upper].intrusion && !order[lower].intrusion) older[upper].add(lower)
    beneath[upper][lower] = firstOver
    beneath[lower][upper] = secondOver
  }
  // What lies over an intrusion may be its host or a later cover, so only what lies under it dates it.
  order.forEach(({ intrusion }, rank) => {
    if (!intrusion) return
    const least = LEAST_HOST_SHARE * sum(beneath[rank])
    beneath[rank].forEach((area, host) => area > least && !order[host].intrusion && older[rank].add(host))
  })
  faults.forEach(({ youngestStratum }, fault) => {
    const cut = rankOf(youngestStratum)
    if (cut < 0) return
    order.forEach(({ intrusion }, rank) => {
      if (intrusion) return
      if (rank >= cut) older[order.length + fault].add(rank)
      else older[rank].add(order.length + fault)
    })
  })
  return older
}

/** Faults that cut the same strata make one event. */
function episodesOf(faults: DatedFault[]): DatedFault[] {
  const dated = faults.filter(({ youngestStratum }) => youngestStratum !== null)
  return Array.from(
    Map.groupBy(dated, (fault) => fault.youngestStratum),
    ([youngestStratum, all]) => ({
      name: all.length > 3 ? `${all.length} faults` : all.map(({ name }) => name).join(', '),
      youngestStratum,
    }),
  )
}

/** A stratum too thin to fill a cell has no contacts to date it by, and is left out. */
export function orderEvents(logged: StratumRank[], whole: Census, faults: DatedFault[]): GeologicalEvent[] {
  const census = censusByStratum(whole)
  const order = logged.filter(({ stratum }) =>
    census.classes.some((count) => count.stratum === stratum && count.cells > 0),
  )
  const youngestShown = (name: string | null): string | null =>
    logged.slice(logged.findIndex(({ stratum }) => stratum === name)).find((rank) => order.includes(rank))?.stratum ??
    null
  const episodes = episodesOf(
    faults.map(({ name, youngestStratum }) => ({
      name,
      youngestStratum: youngestStratum && youngestShown(youngestStratum),
    })),
  )
  const older = olderEvents(order, census, episodes)
  const histories: { stage: number; before: Set<number> }[] = []
  const historyOf = (event: number): (typeof histories)[number] =>
    (histories[event] ??= {
      stage: 1 + Math.max(0, ...[...older[event]].map((other) => historyOf(other).stage)),
      before: new Set([...older[event]].flatMap((other) => [other, ...historyOf(other).before])),
    })
  const named: Pick<GeologicalEvent, 'name' | 'kind'>[] = [
    ...order.map(
      ({ stratum, intrusion }) => ({ name: stratum, kind: intrusion ? 'intrusion' : 'deposition' }) as const,
    ),
    ...episodes.map(({ name }) => ({ name, kind: 'faulting' }) as const),
  ]
  return named.map((event, index) => {
    const direct = [...older[index]]
    const follows = direct.filter((other) => !direct.some((between) => historyOf(between).before.has(other)))
    return { ...event, stage: historyOf(index).stage, follows }
  })
}
