import { greatest } from 'd3-array'
import { lineLength, overallBearing } from '../../geometry/polyline.ts'
import { readHoles } from '../../project/boreholes.ts'
import { hasFaults } from '../../project/faults.ts'
import { readOrder } from '../../project/model.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import { inputsOfHoles } from '../../model/inputs.ts'
import { modelledFaults } from '../../model/throws.ts'
import { readAcceptedFaults, readMeasuredFaults, type MeasuredFault } from './accepted.ts'
import { downthrownBearing } from './wording.ts'

export interface DescribedFault extends Omit<MeasuredFault, 'claims' | 'givenThrows'> {
  origin: 'detected' | 'drawn'
  length: number
  /** The bearing from its start to its end. Throws are positive where the side 90° clockwise of this drops. */
  strike: number
  /** The largest on any horizon, and the bearing of the side that it drops; null where none is known. */
  throw: number | null
  downthrown: number | null
  /** The youngest stratum that it seems to cut. `youngestStratum` is the user's. */
  proposedStratum: string | null
}

export function describeFaults(project: Project): DescribedFault[] {
  if (!hasFaults(project)) return []
  const holes = readHoles(project)
  const inputs = { ...inputsOfHoles(holes, readSite(project)), order: readOrder(project) }
  const modelled = modelledFaults({ ...inputs, faults: readAcceptedFaults(project, holes) })
  return readMeasuredFaults(project, holes).map(({ claims, givenThrows: _given, ...fault }, at) => {
    const strike = overallBearing(fault.line)
    const largest = greatest(fault.throws, (entry) => Math.abs(entry.throw ?? 0))?.throw
    return {
      ...fault,
      origin: claims.length > 0 ? 'detected' : 'drawn',
      length: lineLength(fault.line),
      strike,
      throw: largest ? Math.abs(largest) : null,
      downthrown: largest ? downthrownBearing(strike, largest) : null,
      proposedStratum: modelled[at].proposedStratum,
    }
  })
}
