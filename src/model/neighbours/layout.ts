import { range } from 'd3-array'
import { unitCount, type ClassTable } from '../classes.ts'
import type { Evidence } from './evidence.ts'

/** Neighbours vote at the same elevation, at the same depth, and along the dip. */
export const FRAMES = ['elevation', 'depth', 'dip'] as const

/** One for each frame with the broad weights, and one with the close. */
export const POLLS = 2 * FRAMES.length

/** The channels of the features that say where a point is. */
export const PLACE = { east: 0, north: 1, elevation: 2, depth: 3, ground: 4, remoteness: 5 }

/** Top and base, each by elevation and by depth. */
const CONTACT_FEATURES = 4

/** Which channel holds which feature. */
export interface Layout {
  /** For each poll, how much of the weight has a log at the level. */
  turnout: number[]
  /** For each poll, a channel for each unit, class or lithology. The last two are empty where units are classes. */
  units: number[][]
  classes: number[][]
  lithologies: number[][]
  /** For each unit; empty unless it is featured. */
  contacts: number[][]
  properties: number[]
  /** The run of channels that holds the turnout and the votes for units and lithologies. */
  votes: [from: number, to: number]
  channels: number
}

export function layOut({ logs, featured }: Evidence, table: ClassTable, propertyCount: number): Layout {
  let channels = Object.keys(PLACE).length
  const take = (count: number): number[] => range(channels, (channels += count))
  const refines = table.classes.length > unitCount(table)
  const turnout = take(POLLS)
  const takePolls = (count: number): number[][] => range(POLLS).map(() => take(count))
  const units = takePolls(unitCount(table))
  const lithologies = takePolls(refines ? logs.lithologies : 0)
  const votes: Layout['votes'] = [turnout[0], channels]
  const classes = takePolls(refines ? table.classes.length : 0)
  const contacts = range(unitCount(table)).map((unit) => take(featured.includes(unit) ? CONTACT_FEATURES : 0))
  const properties = take(propertyCount)
  return { turnout, units, classes, lithologies, contacts, properties, votes, channels }
}
