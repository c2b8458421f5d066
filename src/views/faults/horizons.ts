import { sum } from 'd3-array'
import { note, UserError, type Note } from '../../common/notes.ts'
import { inQuotes } from '../../common/text.ts'
import { verticalScale } from '../../common/units.ts'
import type { DrilledSite } from '../../faults/fitting/contacts.ts'
import { gatherHorizons, type Horizon } from '../../faults/horizons.ts'
import { withoutPicks } from '../../faults/picks.ts'
import { stratigraphicOrder } from '../../model/order.ts'
import { HOLE_TABLES, PICK_TABLES, readHoles } from '../../project/boreholes.ts'
import { cached } from '../../project/cache.ts'
import { readExcludedPicks, readImportedPicks } from '../../project/horizons.ts'
import { readOrder } from '../../project/model.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'

export const HORIZON_TABLES: string[] = [...PICK_TABLES, ...HOLE_TABLES, 'excluded_picks']

const PICK_BYTES = 40

export const NO_HORIZONS: Note = note(
  'no-horizons',
  'There are no horizons: they come from picks, or from logs with strata and collar levels.',
  { fixes: [{ command: 'import' }] },
)

/** Call it inside `project.read`. */
export function readDrilledSite(project: Project): DrilledSite {
  const holes = readHoles(project)
  const order = stratigraphicOrder(holes, readOrder(project))
  return {
    holes,
    order,
    picks: readImportedPicks(project),
    excluded: readExcludedPicks(project),
    verticalScale: verticalScale(readSite(project)),
  }
}

/** Less the picks that the user has excluded. */
export function horizonsOf({ holes, picks, excluded }: Pick<DrilledSite, 'holes' | 'picks' | 'excluded'>): Horizon[] {
  const gone = Map.groupBy(excluded, ({ horizon }) => horizon)
  return gatherHorizons(picks, holes).map((horizon) => ({
    ...horizon,
    picks: withoutPicks(horizon.picks, gone.get(horizon.name) ?? []),
  }))
}

export function readHorizons(project: Project): Horizon[] {
  const bytes = (horizons: Horizon[]): number => PICK_BYTES * sum(horizons, ({ picks }) => picks.x.length)
  return cached(project, 'horizons', { tables: HORIZON_TABLES, bytes }, () =>
    horizonsOf({ holes: readHoles(project), picks: readImportedPicks(project), excluded: readExcludedPicks(project) }),
  )
}

/** One stratum over another repeats the picks of a top, so it is taken only by name. */
export function mainHorizons(horizons: Horizon[]): Horizon[] {
  return horizons.filter(({ source }) => source !== 'pair')
}

export function horizonNamed(horizons: Horizon[], wanted: string): Horizon {
  const found = horizons.find(({ name }) => name === wanted)
  if (found) return found
  if (horizons.length === 0) throw UserError.of(NO_HORIZONS)
  const some = horizons.slice(0, 12).map(({ name }) => name)
  const known = `${horizons.length > some.length ? 'Among the others are' : 'There are'}: ${inQuotes(some)}.`
  throw new UserError('no-such-horizon', `There is no horizon "${wanted}". ${known}`, { values: { horizon: wanted } })
}
