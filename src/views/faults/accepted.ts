import { createHash } from 'node:crypto'
import { greatest, mean } from 'd3-array'
import type { AcceptedFault } from '../../boreholes/accepted-fault.ts'
import type { Hole } from '../../boreholes/holes.ts'
import { proposeThrows } from '../../faults/interpretation/throws.ts'
import { FEWEST_PICKS, mergeCoincident } from '../../faults/surface.ts'
import { barriersOf } from '../../faults/traces/barriers.ts'
import { measureThrow } from '../../faults/traces/throw.ts'
import type { LineThrow } from '../../faults/traces/types.ts'
import type { Point2 } from '../../geometry/points.ts'
import { lineLength, overallBearing } from '../../geometry/polyline.ts'
import { extentOfLines, longerSide, overlapOf, widened } from '../../layers/extent.ts'
import { inputsOfHoles } from '../../model/inputs.ts'
import { modelledFaults } from '../../model/throws.ts'
import { readHoles } from '../../project/boreholes.ts'
import { hasFaults, readFaults, type StoredFault } from '../../project/faults.ts'
import { readOrder } from '../../project/model.ts'
import type { Project } from '../../project/project.ts'
import { digestOf } from '../../project/runs.ts'
import { readSite } from '../../project/site.ts'
import { HORIZON_TABLES, mainHorizons, readHorizons } from './horizons.ts'
import { downthrownBearing } from './wording.ts'

/** The tables behind `readAcceptedFaults`, besides the holes', for the digest of a run. */
export const FAULT_TABLES: string[] = ['faults', 'fault_throws', 'fault_horizons', 'excluded_picks', 'picks']

interface Measurement {
  horizon: string
  stratum: string | null
  /** Null without picks on both sides. */
  measured: LineThrow | null
}

/** Throws are positive where the right-hand side drops, looking along the fault's line. */
export interface ThrowOnHorizon extends Measurement {
  proposed: number | null
  given: number | null
  /** The user's, or else the proposed one. */
  throw: number | null
}

export interface MeasuredFault extends StoredFault {
  /** From the highest horizon down. */
  throws: ThrowOnHorizon[]
}

/** A fault's line, then those of the faults near it, beyond which picks say nothing of its throw. */
function neighbourhoods(faults: StoredFault[]): Point2[][][] {
  const extents = faults.map(({ line }) => extentOfLines([line]))
  return faults.map(({ line }, own) => {
    const around = widened(extents[own], longerSide(extents[own]) / 4)
    return [
      line,
      ...faults.filter((_, other) => other !== own && overlapOf(extents[other], around)).map((near) => near.line),
    ]
  })
}

// Throws are measured from the picks as they are now, so they never go stale. Sections and maps ask again and again,
// and an edit should cost only the faults near it.
let last = { data: '', measurements: new Map<string, Measurement[]>() }

function measure(project: Project, faults: StoredFault[], holes?: Hole[]): Measurement[][] {
  const data = JSON.stringify([project.path, digestOf(project, HORIZON_TABLES)])
  const known = last.data === data ? last.measurements : undefined
  const lines = neighbourhoods(faults)
  const keys = lines.map((near) =>
    createHash('sha1')
      .update(new Float64Array(near.flat(2)))
      .digest('hex'),
  )
  const horizons = (keys.every((key) => known?.has(key)) ? [] : mainHorizons(readHorizons(project, holes)))
    .map((horizon) => ({ ...horizon, picks: mergeCoincident(horizon.picks).picks, level: mean(horizon.picks.z) ?? 0 }))
    .sort((a, b) => b.level - a.level)
  const measureAlong = (near: Point2[][]): Measurement[] => {
    const barriers = barriersOf(near)(0)
    return horizons.map(({ name, stratum, picks }) => ({
      horizon: name,
      stratum,
      measured: picks.x.length < FEWEST_PICKS ? null : measureThrow(picks, near[0], barriers),
    }))
  }
  const measurements = keys.map((key, at) => known?.get(key) ?? measureAlong(lines[at]))
  last = { data, measurements: new Map(keys.map((key, at) => [key, measurements[at]])) }
  return measurements
}

export function readMeasuredFaults(project: Project, holes?: Hole[]): MeasuredFault[] {
  const faults = readFaults(project)
  return measure(project, faults, holes).map((measurements, at) => {
    const proposals = proposeThrows(
      measurements.map(
        ({ horizon, measured }) => measured && { ...measured, isTraced: faults[at].tracedOn.includes(horizon) },
      ),
    )
    const throws = measurements.map((measurement, rank) => {
      const given = faults[at].givenThrows.get(measurement.horizon) ?? null
      return { ...measurement, proposed: proposals[rank], given, throw: given ?? proposals[rank] }
    })
    return { ...faults[at], throws }
  })
}

/** Give it the holes if they are at hand. A horizon whose picks cannot tell the throw has no entry. */
export function readAcceptedFaults(project: Project, holes?: Hole[]): AcceptedFault[] {
  return readMeasuredFaults(project, holes).map(({ id, name, line, youngestStratum, throws }) => ({
    id,
    name,
    line,
    youngestStratum,
    throws: throws.flatMap(({ horizon, stratum, throw: drop }) =>
      drop === null ? [] : { horizon, stratum, throw: drop },
    ),
  }))
}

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
