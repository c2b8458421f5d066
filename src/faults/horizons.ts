import { max, rollup } from 'd3-array'
import { baseOf, contactOf, contactsOf, topOf, type Contact } from '../boreholes/contacts.ts'
import type { Hole } from '../boreholes/holes.ts'
import { joinPicks, picksOf, type Picks } from './picks.ts'

// A base cuts down across strata once this many of its holes, and this share, find another than the usual one beneath.
const FEWEST_OTHERS = 2
const SHARE_OF_OTHERS = 0.1
/** A horizon may be eroded once this share of its picks lie on such a base. */
const ERODED_SHARE = 0.1

export interface HorizonFacts {
  name: string
  /** Imported picks; or, from the logs, a stratum's top, a base that rests on several strata, or one stratum over another. */
  source: 'picks' | 'top' | 'base' | 'pair'
  /** The stratum beneath it, where the logs give one. */
  stratum: string | null
  /** Whether the logs suggest erosion: what lies on it rests on different strata in different holes. */
  looksEroded: boolean
}

export interface Horizon extends HorizonFacts {
  picks: Picks
  /** The holes in which it lies directly under such a stratum. */
  erodedIn: (string | null)[]
}

/** A hole that passes a contact twice gives its first; one hole's contacts are adjacent and in order of depth. */
function firstInEachHole(contacts: Contact[]): Contact[] {
  return contacts.filter(({ holeId }, index) => holeId !== contacts[index - 1]?.holeId)
}

/** The strata beneath which the stratum varies. */
export function unconformableStrata(contacts: Contact[]): Set<string> {
  const bases = Map.groupBy(
    contacts.filter(({ isBase }) => isBase),
    ({ above }) => above,
  )
  const varies = (base: Contact[]): boolean => {
    const beneath = rollup(
      base,
      ({ length }) => length,
      ({ below }) => below,
    )
    return base.length - (max(beneath.values()) ?? 0) >= Math.max(FEWEST_OTHERS, SHARE_OF_OTHERS * base.length)
  }
  return new Set([...bases].filter(([, base]) => varies(base)).map(([stratum]) => stratum))
}

function loggedHorizons(holes: Hole[]): Horizon[] {
  const contacts = holes.flatMap(contactsOf)
  const unconformable = unconformableStrata(contacts)
  const isEroded = ({ above }: Contact): boolean => unconformable.has(above)
  const gather = (source: Horizon['source'], nameOf: (contact: Contact) => string | false): Horizon[] =>
    [...Map.groupBy(contacts, nameOf)].flatMap(([name, all]) => {
      if (name === false) return []
      const found = firstInEachHole(all)
      const erodedIn = found.filter(isEroded).map(({ holeId }) => holeId)
      const looksEroded = erodedIn.length >= ERODED_SHARE * found.length
      return {
        name,
        source,
        stratum: source === 'base' ? null : found[0].below,
        looksEroded,
        erodedIn,
        picks: picksOf(found),
      }
    })
  return [
    ...gather('top', ({ isTop, below }) => isTop && topOf(below)),
    ...gather('base', (contact) => contact.isBase && isEroded(contact) && baseOf(contact.above)),
    ...gather('pair', ({ above, below }) => contactOf(above, below)),
  ]
}

/** Every horizon that the data defines. Imported picks join a horizon of the same name that the logs give. */
export function gatherHorizons(imported: Map<string, Picks>, holes: Hole[]): Horizon[] {
  const logged = new Map(loggedHorizons(holes).map((horizon) => [horizon.name, horizon]))
  const given = [...imported].map(([name, picks]): Horizon => {
    const own = logged.get(name)
    return own
      ? { ...own, picks: joinPicks(own.picks, picks) }
      : { name, source: 'picks', stratum: null, looksEroded: false, erodedIn: [], picks }
  })
  return [...given, ...logged.values().filter(({ name }) => !imported.has(name))]
}
