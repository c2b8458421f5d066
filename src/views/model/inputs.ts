import type { HorizonPick } from '../../boreholes/records.ts'
import { pickAt, withoutPicks } from '../../faults/picks.ts'
import { inputsOfHoles, type ModelInputs } from '../../model/inputs.ts'
import { placePicks, withoutExcluded } from '../../model/picks.ts'
import { interpretationOf } from '../../model/pieces.ts'
import { HOLE_TABLES, readHoles } from '../../project/boreholes.ts'
import { hasFaults } from '../../project/faults.ts'
import { readExcludedPicks, readImportedPicks } from '../../project/horizons.ts'
import { readPieces } from '../../project/interpretation.ts'
import { GROUND_TABLES, readBoundary, readTerrain } from '../../project/map-layers.ts'
import { readOrder, readPropertyGrids, readGroups } from '../../project/model.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import { readAcceptedFaults, THROW_TABLES } from '../faults/accepted.ts'

/** The tables behind `readModelInputs`, for the digest of a run. */
export const MODEL_TABLES: string[] = [
  HOLE_TABLES,
  GROUND_TABLES,
  THROW_TABLES,
  ['strata_order', 'property_grids', 'interpretation', 'picks', 'excluded_picks'],
].flat()

/** The imported picks and tops, less those that the user has excluded. */
export function readSoundPicks(project: Project): HorizonPick[] {
  const excluded = Map.groupBy(readExcludedPicks(project), ({ horizon }) => horizon)
  return [...readImportedPicks(project)].flatMap(([horizon, all]) => {
    const picks = withoutPicks(all, excluded.get(horizon) ?? [])
    return Array.from(picks.x, (_, at) => ({ horizon, ...pickAt(picks, at) }))
  })
}

/** The strata that picks give a top or a base. */
export function readPickedStrata(project: Project): string[] {
  const picks = readSoundPicks(project)
  const placed = picks.length > 0 ? placePicks(picks, readHoles(project), readGroups(project)).picks : []
  return [...new Set(placed.map(({ stratum }) => stratum))]
}

/** `markers` are the horizons that have no place among the strata. */
export function readModelInputs(project: Project): ModelInputs & { markers: string[] } {
  const holes = withoutExcluded(readHoles(project), readExcludedPicks(project))
  const { picks, markers } = placePicks(readSoundPicks(project), holes, readGroups(project))
  const inputs: ModelInputs = {
    ...inputsOfHoles(holes, readSite(project)),
    picks,
    terrain: readTerrain(project),
    boundary: readBoundary(project),
    faults: readAcceptedFaults(project),
    ...(hasFaults(project) && {
      imported: { picks: readImportedPicks(project), excluded: readExcludedPicks(project) },
    }),
    order: readOrder(project),
    propertyGrids: readPropertyGrids(project),
  }
  return { ...inputs, markers, interpretation: interpretationOf(readPieces(project), inputs) }
}
