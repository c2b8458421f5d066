import { range, sum } from 'd3-array'
import { unitCount, type ClassTable } from '../classes.ts'
import type { FeatureRuns } from '../feature-names.ts'
import type { Evidence } from './evidence.ts'

/** Neighbours vote at the same elevation, at the same depth, and along the dip. */
export const FRAMES = ['elevation', 'depth', 'dip'] as const

/** The schemes of voting: one for each frame with the broad weights, and one with the close. */
export const SCHEMES = 2 * FRAMES.length

/** The channels of the features that say where a point is. */
export const PLACE = { east: 0, north: 1, elevation: 2, depth: 3, ground: 4, remoteness: 5 }

/** Top and base, each by elevation and by depth. */
const CONTACT_FEATURES = 4

/** Which channel holds which feature. */
export interface FeatureLayout {
  /** For each scheme, how much of the weight has a log at the level. */
  support: number[]
  /** For each scheme, a channel for each unit, class or lithology. The last two are empty where units are classes. */
  units: number[][]
  classes: number[][]
  lithologies: number[][]
  /** For each unit; empty unless it is featured. */
  contacts: number[][]
  properties: number[]
  /** The run of channels that holds the support and the votes for units and lithologies. */
  votes: [from: number, to: number]
  channels: number
  runs: FeatureRuns
}

export function layOut({ logs, featured }: Evidence, table: ClassTable, propertyCount: number): FeatureLayout {
  let channels = Object.keys(PLACE).length
  const runs: FeatureRuns = [['place', channels]]
  const take = (name: string, counts: number[]): number[][] => {
    runs.push([name, sum(counts)])
    return counts.map((count) => range(channels, (channels += count)))
  }
  const refines = table.classes.length > unitCount(table)
  const inEachScheme = (count: number): number[] => range(SCHEMES).map(() => count)
  const [support] = take('support', [SCHEMES])
  const units = take('unit votes', inEachScheme(unitCount(table)))
  const lithologies = take('lithology votes', inEachScheme(refines ? logs.lithologies : 0))
  const votes: FeatureLayout['votes'] = [support[0], channels]
  const classes = take('class votes', inEachScheme(refines ? table.classes.length : 0))
  const contacts = take(
    'contacts',
    range(unitCount(table)).map((unit) => (featured.includes(unit) ? CONTACT_FEATURES : 0)),
  )
  const [properties] = take('property', [propertyCount])
  return { support, units, classes, lithologies, contacts, properties, votes, channels, runs }
}
