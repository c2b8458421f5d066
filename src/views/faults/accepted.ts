import { dipDirectionOfFault, mainThrowOf, VERTICAL, type Fault } from '../../faults/fault-surface.ts'
import { gatherContacts } from '../../faults/fitting/contacts.ts'
import { measureThrows } from '../../faults/fitting/throws.ts'
import type { StoredFault } from '../../faults/interpretation/edits.ts'
import { lineLength, overallBearing } from '../../geometry/polyline.ts'
import { cached } from '../../project/cache.ts'
import { FAULT_TABLES, hasFaults, readFaults } from '../../project/faults.ts'
import { Project } from '../../project/project.ts'
import { hasPart, listRuns, readPart } from '../../project/runs.ts'
import { HORIZON_TABLES, readDrilledSite } from './horizons.ts'
import { downthrownBearing } from './wording.ts'

/** The tables behind `readAcceptedFaults`, for the digest of a run. */
export const THROW_TABLES: string[] = [...FAULT_TABLES, ...HORIZON_TABLES, 'strata_order']

/** With their throws measured from the logs and picks as they are now, so that they never go stale. */
export function readAcceptedFaults(project: Project): Fault[] {
  if (!hasFaults(project)) return []
  return cached(project, 'faults', { tables: THROW_TABLES }, () => {
    // Measuring takes seconds on a large site, and a model may have done it from the same data.
    const run = listRuns(project, 'model').find(
      ({ id, changed }) => !changed.some((table) => THROW_TABLES.includes(table)) && hasPart(project, id, 'faults'),
    )
    if (run) return readPart<Fault[]>(project, run.id, 'faults')
    const sketches = readFaults(project).map(
      ({ claims: _claims, marks: _marks, isDipGiven: _isGiven, ...sketch }) => sketch,
    )
    return measureThrows(sketches, gatherContacts(readDrilledSite(project)))
  })
}

export interface DescribedFault
  extends Omit<Fault, 'givenThrows' | 'givenStratum' | 'youngestStratum'>, Pick<StoredFault, 'marks'> {
  origin: 'detected' | 'drawn'
  length: number
  /** The bearing from its start to its end. Throws are positive where the side 90° clockwise of this drops. */
  strike: number
  dipDirection: number
  dipSource: 'user' | 'fitted' | 'assumed'
  /** Null for a vertical fault, and where the throw is not known. */
  sense: 'normal' | 'reverse' | null
  /** The largest on any horizon, and the bearing of the side that it drops; null where none is measurable. */
  throw: number | null
  downthrown: number | null
  /** The youngest stratum that it cuts: the user's or, without one, the proposed. */
  youngestStratum: string | null
  proposedStratum: string | null
}

export function describeFaults(project: Project): DescribedFault[] {
  const stored = readFaults(project)
  return readAcceptedFaults(project).map((measured, at) => {
    const { givenThrows: _throws, givenStratum, ...fault } = measured
    const { claims, marks, isDipGiven } = stored[at]
    const strike = overallBearing(fault.line)
    const largest = mainThrowOf(measured)?.throw
    return {
      ...fault,
      marks,
      origin: claims.length > 0 ? 'detected' : 'drawn',
      length: lineLength(fault.line),
      strike,
      dipDirection: dipDirectionOfFault(fault),
      dipSource: isDipGiven ? 'user' : fault.errors.dip > 0 ? 'fitted' : 'assumed',
      sense: !largest || fault.dip >= VERTICAL ? null : largest * fault.side > 0 ? 'normal' : 'reverse',
      throw: largest ? Math.abs(largest) : null,
      downthrown: largest ? downthrownBearing(strike, largest) : null,
      youngestStratum: givenStratum,
      proposedStratum: givenStratum === null ? fault.youngestStratum : null,
    }
  })
}
