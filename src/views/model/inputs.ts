import { HOLE_TABLES, readHoles } from '../../project/boreholes.ts'
import { GROUND_TABLES, readBoundary, readTerrain } from '../../project/map-layers.ts'
import { readOrder, readPropertyGrids } from '../../project/model.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import { inputsOfHoles, type ModelInputs } from '../../model/inputs.ts'
import { FAULT_TABLES, readAcceptedFaults } from '../faults/accepted.ts'
import { interpretationOf } from '../../model/pieces.ts'
import { readPieces } from '../../project/interpretation.ts'

/** The tables behind `readModelInputs`, for the digest of a run. */
export const MODEL_TABLES: string[] = [
  HOLE_TABLES,
  GROUND_TABLES,
  FAULT_TABLES,
  ['strata_order', 'property_grids', 'interpretation'],
].flat()

export function readModelInputs(project: Project): ModelInputs {
  const holes = readHoles(project)
  const inputs: ModelInputs = {
    ...inputsOfHoles(holes, readSite(project)),
    terrain: readTerrain(project),
    boundary: readBoundary(project),
    faults: readAcceptedFaults(project, holes),
    order: readOrder(project),
    propertyGrids: readPropertyGrids(project),
  }
  return { ...inputs, interpretation: interpretationOf(readPieces(project), inputs) }
}
