import type { Hole } from '../../boreholes/holes.ts'
import { remembered } from '../../common/remembered.ts'
import { inQuotes } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { gatherHorizons, type Horizon } from '../../faults/horizons.ts'
import { takePicks, withoutPicks, type Picks } from '../../faults/picks.ts'
import { HOLE_TABLES, PICK_TABLES, readHoles } from '../../project/boreholes.ts'
import { readExcludedPicks } from '../../project/horizons.ts'
import type { Project } from '../../project/project.ts'

export const HORIZON_TABLES: string[] = [...PICK_TABLES, ...HOLE_TABLES, 'excluded_picks']

export const NO_HORIZONS = 'There are no horizons. Import picks, or logs with strata and collar levels.'

const ROWS_A_PAGE = 10_000

/** A column at a time, which is several times faster than a row at a time; and in pages, which leave little garbage. */
function readImported({ db }: Project): Map<string, Picks> {
  const count = db.prepare('SELECT count(*) FROM picks').pluck().get() as number
  const [ids, x, y, z, holeIds, horizons] = ['id', 'x', 'y', 'z', 'hole_id', 'horizon'].map((column) =>
    db.prepare<[number]>(`SELECT ${column} FROM picks WHERE id > ? ORDER BY id LIMIT ${ROWS_A_PAGE}`).pluck(),
  )
  const all: Picks = { x: new Float64Array(count), y: new Float64Array(count), z: new Float64Array(count), holeIds: [] }
  const rowsOf = new Map<string, number[]>()
  for (let first = 0, after = 0; first < count; first += ROWS_A_PAGE, after = ids.all(after).at(-1) as number) {
    all.x.set(x.all(after) as number[], first)
    all.y.set(y.all(after) as number[], first)
    all.z.set(z.all(after) as number[], first)
    all.holeIds.push(...(holeIds.all(after) as (string | null)[]))
    horizons.all(after).forEach((horizon, row) => remembered(rowsOf, horizon as string, () => []).push(first + row))
  }
  return new Map([...rowsOf].map(([horizon, rows]) => [horizon, rowsOf.size === 1 ? all : takePicks(all, rows)]))
}

/** Less the picks that the user has excluded. Call it inside `project.read`. */
export function readHorizons(project: Project, holes: Hole[] = readHoles(project)): Horizon[] {
  const excluded = Map.groupBy(readExcludedPicks(project), ({ horizon }) => horizon)
  return gatherHorizons(readImported(project), holes).map((horizon) => ({
    ...horizon,
    picks: withoutPicks(horizon.picks, excluded.get(horizon.name) ?? []),
  }))
}

/** One stratum over another repeats the picks of a top, so it is taken only by name. */
export function mainHorizons(horizons: Horizon[]): Horizon[] {
  return horizons.filter(({ source }) => source !== 'pair')
}

export function horizonNamed(horizons: Horizon[], wanted: string): Horizon {
  const found = horizons.find(({ name }) => name === wanted)
  if (found) return found
  const some = horizons.slice(0, 12).map(({ name }) => name)
  const known = `${horizons.length > some.length ? 'Among those that "horizons" lists are' : 'There are'}: ${inQuotes(some)}.`
  throw new UserError(`There is no horizon "${wanted}". ${some.length > 0 ? known : 'Import picks or logs first.'}`)
}
