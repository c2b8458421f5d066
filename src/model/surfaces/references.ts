// Which references are worth trying for a surface, and the relation that the chosen ones amount to.
import { deviation, greatest, max, median, range, sum } from 'd3-array'
import { isValue } from '../../geostatistics/fit-prior.ts'
import { sweepOf } from '../../geostatistics/places.ts'
import { RELATIONS, type Relation } from '../inputs.ts'
import type { Pile, Reference, Scale, Term } from './pile.ts'
import type { DataSite, SurfaceReading } from './readings.ts'
import type { SiteLevels } from './site-levels.ts'

export interface TermChoice {
  reference: Reference
  scale: Scale
  levels: SiteLevels
}

/** One surface, part way through the fit of a pile. */
export interface SurfaceInHand {
  index: number
  readings: SurfaceReading[]
  sites: DataSite[]
  /** As far as it is fitted. */
  pile: Pile
  levelsOf: (reference: Reference) => SiteLevels
  relation: Relation | undefined
  /** An index into the pile's guides, or -1. */
  guide: number
  metre: number
}

export const DATUM: Reference = { kind: 'datum', index: 0 }
export const GROUND: Reference = { kind: 'contact', index: 0 }

/** With fewer contacts than this, nothing can be learnt of what suits a surface. */
export const FEWEST_CONTACTS = 5

/** So many are kriged, of those that inverse distance does best with, unless it does this many times better with another. */
const MOST_SCREENED_IN = 2
const HOPELESS = 1.6

/** Ground is flat if it has less than this share of a surface's relief. */
const FLAT = 0.5

const NEIGHBOURS = 6
const MOST_SCREENED = 500

/** A thickness varies in proportion to itself past this many times the usual. */
const SOFTNESS = 4

function scaleFor({ fitted }: SiteLevels, readings: SurfaceReading[], metre: number): Scale {
  const distances = readings.filter(({ high }) => high < Infinity).map(({ site, high }) => fitted[site] - high)
  const softness = Math.max(0.2 * metre, SOFTNESS * (median(distances) ?? 0))
  return { softness, largest: Math.asinh(Math.max(softness, max(distances) ?? 0) / softness) }
}

/** A quick look ahead of kriging, by inverse distance at the contacts left out. The best come first. */
export function screened(choices: TermChoice[], { readings, sites }: SurfaceInHand): TermChoice[] {
  const contacts = readings.filter(isValue)
  const nearest = sweepOf(
    contacts.map(({ site }) => sites[site]),
    NEIGHBOURS + 1,
  )
  const errors = choices.map(() => 0)
  for (let at = 0; at < contacts.length; at += Math.ceil(contacts.length / MOST_SCREENED)) {
    const { site, low } = contacts[at]
    const others = range(1, nearest.find(sites[site].x, sites[site].y)).map((other) => ({
      contact: contacts[nearest.points[other]],
      weight: nearest.distances[other] ** -1.5,
    }))
    const weights = sum(others, ({ weight }) => weight)
    choices.forEach(({ levels }, choice) => {
      let total = 0
      for (const { contact, weight } of others) total += weight * (levels.fitted[contact.site] - contact.low)
      errors[choice] += Math.abs(levels.leftOut[site] - total / weights - low)
    })
  }
  const ranked = range(choices.length).sort((a, b) => errors[a] - errors[b])
  return ranked.filter((at, rank) => rank === 0 || errors[at] <= HOPELESS * errors[ranked[0]]).map((at) => choices[at])
}

export function choicesFor(surface: SurfaceInHand): TermChoice[] {
  const { index, readings, pile, relation, guide, metre } = surface
  const choice = (reference: Reference): TermChoice => {
    const levels = surface.levelsOf(reference)
    return {
      reference,
      levels,
      scale: reference.kind === 'contact' ? scaleFor(levels, readings, metre) : { softness: 0, largest: 0 },
    }
  }
  const above = choice({ kind: 'contact', index: index - 1 })
  if (readings.every(({ high }) => high === Infinity)) return [above]
  if (guide >= 0) return [choice({ kind: 'guide', index: guide })]
  if (relation === 'erosional') return [choice(DATUM)]
  if (relation === 'follows-ground') return [choice(GROUND)]
  const series = pile.structures.findIndex(({ members }) => members.includes(index))
  const shared = series < 0 ? [] : [choice({ kind: 'structure', index: series })]
  if (readings.filter(isValue).length < FEWEST_CONTACTS) return shared.length > 0 ? shared : [above]
  // A surface keeps its shape under an unconformity only within a series. Elsewhere it means nothing where it is cut.
  const members = pile.structures[series]?.members ?? []
  const higher = range(1, index).map((other) =>
    choice({ kind: members.includes(other) ? 'surface' : 'contact', index: other }),
  )
  const differs = ({ levels }: TermChoice): boolean =>
    readings.some(({ site }) => Math.abs(levels.fitted[site] - above.levels.fitted[site]) > 0.01 * metre)
  const parent = screened(higher, surface).slice(0, 1).filter(differs)
  const apart = relation === 'conformable' ? [] : [choice(DATUM), ...(index > 1 ? [choice(GROUND)] : [])]
  // Inverse distance makes little of a smooth dip, so the shapes that kriging would follow always get their turn.
  return [
    ...new Set([
      ...shared,
      ...apart.slice(0, 1),
      ...screened([above, ...parent, ...apart], surface).slice(0, MOST_SCREENED_IN),
    ]),
  ]
}

/** A member of a series is conformable unless it hangs from the ground; any other has its heaviest terms' relation. */
export function relationOf({ index: own, pile, relation, readings, levelsOf }: SurfaceInHand, terms: Term[]): Relation {
  const [contacts, grounds] = [readings.filter(isValue), levelsOf(GROUND).fitted]
  // Under flat ground a depth fits as well as a level does, and says nothing of how the surface formed.
  const isFlat =
    own > 1 &&
    (deviation(contacts, ({ site }) => grounds[site]) ?? 0) < FLAT * (deviation(contacts, ({ low }) => low) ?? 0)
  const isInSeries = pile.structures.some(({ members }) => members.includes(own) && members.length > 1)
  const relationTo = ({ kind, index }: Reference): Relation => {
    if (kind === 'contact' && (index === 0 || pile.surfaces[index - 1].relation === 'follows-ground'))
      return !isFlat ? 'follows-ground' : isInSeries ? 'conformable' : 'erosional'
    return (kind === 'datum' || kind === 'guide') && !isInSeries ? 'erosional' : 'conformable'
  }
  return (
    relation ??
    (greatest(RELATIONS, (each) =>
      sum(terms, ({ reference, weight }) => (relationTo(reference) === each ? weight : 0)),
    ) as Relation)
  )
}
