import type { Hole } from './holes.ts'
import { positionAt } from './path.ts'
import type { HorizonPick } from './records.ts'

// Logs are often rounded so that one interval ends a hair above the next.
export const WIDEST_SEAM = 0.051

/** A place in a hole where one logged stratum lies directly on another. */
export interface Contact extends Omit<HorizonPick, 'horizon'> {
  above: string
  below: string
  /** Whether this is the first that the hole meets of the lower stratum. */
  isTop: boolean
  /** Whether this is the last that it meets of the upper one. */
  isBase: boolean
}

/** A stratum at the surface, or under a gap or a blank in the log, may reach higher than logged: it has no contact. */
export function contactsOf({ id, path, intervals }: Hole): Contact[] {
  const contacts: Contact[] = []
  const met = new Set<string | null>()
  const lastOf = new Map(intervals.map(({ stratum }, index) => [stratum, index]))
  intervals.forEach(({ from, stratum: below }, index) => {
    const upper = intervals[index - 1]
    if (below !== null && upper?.stratum && upper.stratum !== below && from - upper.to < WIDEST_SEAM) {
      const [x, y, z] = positionAt(path, from)
      const isBase = lastOf.get(upper.stratum) === index - 1
      contacts.push({ x, y, z, holeId: id, above: upper.stratum, below, isTop: !met.has(below), isBase })
    }
    met.add(below)
  })
  return contacts
}

export const topOf = (stratum: string): string => `Top of ${stratum}`
export const baseOf = (stratum: string): string => `Base of ${stratum}`
export const contactOf = (above: string, below: string): string => `${above} over ${below}`

/** What a horizon of the logs is called once a stratum has another name. */
export function renamedHorizon(horizon: string, stratum: string, into: string): string {
  const nameOf = [topOf, baseOf].find((name) => name(stratum) === horizon)
  if (nameOf) return nameOf(into)
  if (horizon.startsWith(contactOf(stratum, ''))) return into + horizon.slice(stratum.length)
  return horizon.endsWith(contactOf('', stratum)) ? horizon.slice(0, -stratum.length) + into : horizon
}
