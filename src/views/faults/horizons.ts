import type { Hole } from '../../boreholes/holes.ts'
import { note, UserError, type Note } from '../../common/notes.ts'
import { inQuotes } from '../../common/text.ts'
import { gatherHorizons, type Horizon, type HorizonFacts } from '../../faults/horizons.ts'
import { withoutPicks } from '../../faults/picks.ts'
import { FEWEST_PICKS } from '../../faults/surface.ts'
import { HOLE_TABLES, PICK_TABLES, readHoles } from '../../project/boreholes.ts'
import { readErosional, readExcludedPicks, readImportedPicks } from '../../project/horizons.ts'
import type { Project } from '../../project/project.ts'
import { listResults } from './results.ts'

export const HORIZON_TABLES: string[] = [...PICK_TABLES, ...HOLE_TABLES, 'excluded_picks']

export const NO_HORIZONS: Note = note(
  'no-horizons',
  'There are no horizons: they come from picks, or from logs with strata and collar levels.',
  { fixes: [{ command: 'import' }] },
)

/** Less the picks that the user has excluded. Call it inside `project.read`. */
export function readHorizons(project: Project, holes: Hole[] = readHoles(project)): Horizon[] {
  const excluded = Map.groupBy(readExcludedPicks(project), ({ horizon }) => horizon)
  return gatherHorizons(readImportedPicks(project), holes).map((horizon) => ({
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
  if (horizons.length === 0) throw UserError.of(NO_HORIZONS)
  const some = horizons.slice(0, 12).map(({ name }) => name)
  const known = `${horizons.length > some.length ? 'Among the others are' : 'There are'}: ${inQuotes(some)}.`
  throw new UserError('no-such-horizon', `There is no horizon "${wanted}". ${known}`, { values: { horizon: wanted } })
}

export interface HorizonEntry extends HorizonFacts {
  picks: number
  isSearchable: boolean
  /** As the user has marked it or, failing that, as the logs suggest. */
  erosional: boolean
  isMarked: boolean
  /** The run that holds its result. */
  run: number | null
}

export function listHorizons(project: Project): HorizonEntry[] {
  const marked = readErosional(project)
  const runs = new Map(listResults(project).map(({ name, run }) => [name, run.id]))
  return readHorizons(project).map(({ picks, erodedIn: _holes, ...facts }) => ({
    ...facts,
    picks: picks.x.length,
    isSearchable: picks.x.length >= FEWEST_PICKS,
    erosional: marked.get(facts.name) ?? facts.looksEroded,
    isMarked: marked.has(facts.name),
    run: runs.get(facts.name) ?? null,
  }))
}
