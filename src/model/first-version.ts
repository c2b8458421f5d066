// What a model stored as version 1 needs to be read as today's.
import { VERTICAL, type Fault } from '../faults/fault-surface.ts'
import { lineLength } from '../geometry/polyline.ts'
import type { FittedModel } from './method.ts'

interface FirstFault extends Pick<Fault, 'id' | 'name' | 'line' | 'youngestStratum'> {
  /** For each stratum in the order, how far its top drops on the right. */
  throws: number[]
}

/** Its faults were vertical, with no errors and one throw along their whole length. */
export function upgradedFaults({ faults, order, verticalScale }: FittedModel<never>): Fault[] {
  return (faults as unknown as FirstFault[]).map(({ id, name, line, youngestStratum, throws }) => ({
    id,
    name,
    line,
    youngestStratum,
    verticalScale,
    level: 0,
    dip: VERTICAL,
    side: 1,
    errors: { place: 0, strike: 0, dip: 0 },
    tracedOn: [],
    givenStratum: null,
    givenThrows: new Map(),
    throws: order.map(({ stratum }, rank) => ({
      horizon: `Top of ${stratum}`,
      stratum,
      throw: throws[rank],
      uncertainty: 0,
      source: 'assumed',
      measured: null,
    })),
    profile: [0, lineLength(line)].map((along) => ({ along, share: 1, uncertainty: 0, isMeasured: false })),
    levels: [-Infinity, Infinity],
    // None was stored. It only decides how far past a fault's ends contours are broken.
    reach: 0.1 * lineLength(line),
    endsAgainst: [],
  }))
}
