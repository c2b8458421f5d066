import type { StratumRank } from '../inputs.ts'

/** The strata that lie one on another, youngest first. Bodies stand outside it. */
export interface Succession {
  strata: string[]
  /** For a body, the youngest stratum that it can lie in. */
  rankOf: (stratum: string) => number
  isBody: (stratum: string) => boolean
}

export function successionOf(order: StratumRank[]): Succession {
  const strata = order.filter(({ intrusion }) => !intrusion).map(({ stratum }) => stratum)
  const ranks = new Map<string, number>()
  let passed = 0
  for (const { stratum, intrusion } of order)
    ranks.set(stratum, intrusion ? Math.min(passed, strata.length - 1) : passed++)
  const ordered = new Set(strata)
  return { strata, rankOf: (stratum) => ranks.get(stratum) ?? -1, isBody: (stratum) => !ordered.has(stratum) }
}
