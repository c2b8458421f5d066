import { krige, type KrigedField } from '../../geostatistics/field.ts'
import { Kriger } from '../../geostatistics/kriger.ts'
import { KrigingError } from '../../geostatistics/kriging-error.ts'
import type { Observation, Prior } from '../../geostatistics/kriging-system.ts'
import type { DataSite } from './readings.ts'

/** A reference or a field at every site: as fitted, and as it would be without that site, with the error of that. */
export interface SiteLevels {
  fitted: Float64Array
  leftOut: Float64Array
  deviation: Float64Array
  /** 1 where the site itself fixes it. */
  isKnown: Uint8Array
}

/** What a surface would be at each site without that site, for calibrating probabilities. */
export interface LeftOutLevels {
  slots: SiteLevels[]
  /** For each surface: its heaviest term's field, and the deviation of that. */
  own: { values: Float64Array; deviations: Float64Array }[]
}

/** A surface as the contact above it cuts it. */
export function cutBy(ceiling: SiteLevels, { fitted, leftOut, deviation, isKnown }: SiteLevels): SiteLevels {
  return {
    fitted: fitted.map((level, site) => Math.min(level, ceiling.fitted[site])),
    leftOut: leftOut.map((level, site) => Math.min(level, ceiling.leftOut[site])),
    deviation: deviation.map((own, site) => (leftOut[site] > ceiling.leftOut[site] ? ceiling.deviation[site] : own)),
    isKnown: isKnown.map((own, site) => own || Number(ceiling.isKnown[site] && fitted[site] >= ceiling.fitted[site])),
  }
}

export function knownLevels(levels: Float64Array): SiteLevels {
  return {
    fitted: levels,
    leftOut: levels,
    deviation: new Float64Array(levels.length),
    isKnown: new Uint8Array(levels.length).fill(1),
  }
}

export type SitedObservation = Observation & { site?: number }

export function krigeAtSites(
  observations: SitedObservation[],
  prior: Prior,
  sites: DataSite[],
): { field: KrigedField; fitted: Float64Array; leftOut: Float64Array } {
  const solved = krige(observations, prior)
  const kriger = new Kriger(solved.field)
  const fitted = Float64Array.from(sites, ({ x, y }) => kriger.at(x, y))
  const leftOut = fitted.slice()
  observations.forEach(({ site, group }, at) => {
    // A group's unknown offset is in what is predicted of its members, and not in the field.
    if (site !== undefined)
      leftOut[site] = group ? fitted[site] + solved.leftOut[at] - observations[at].low : solved.leftOut[at]
  })
  return { field: solved.field, fitted, leftOut }
}

export function leftOutDeviations(field: KrigedField, sites: DataSite[]): Float64Array {
  const error = new KrigingError(field, 0)
  return Float64Array.from(sites, ({ x, y }) => error.deviationAt(x, y, true))
}
