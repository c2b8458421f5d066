import type { Place } from '../geostatistics/places.ts'

/** A stretch of a vertical line in one stratum. Beds are listed from the ground down, and the last has no base. */
export interface Bed {
  stratum: string | null
  top: number
  base: number
  /** Beds in one fault block have the same number. */
  block: number
  /** Whether it is an intrusion or a lens, and so outside the order. */
  isBody: boolean
}

/** The beds with another laid over whatever was at its levels. */
export function withBed(beds: Bed[], laid: Omit<Bed, 'block'>): Bed[] {
  if (laid.top <= laid.base) return beds
  const above = beds.filter(({ top }) => top > laid.top).map((bed) => ({ ...bed, base: Math.max(bed.base, laid.top) }))
  const below = beds
    .filter(({ base }) => base < laid.base)
    .map((bed) => ({ ...bed, top: Math.min(bed.top, laid.base) }))
  return [...above, { ...laid, block: below[0].block }, ...below]
}

/** How many equally likely columns give a range, and how many realisations a model has. */
export const ENSEMBLE = 100
export const REALISATIONS = 200

/** A model's strata as exact levels, one vertical line at a time. */
export interface StratumGeometry {
  /** Without `ground`, the model's own ground level is taken, with its error. */
  moveTo(x: number, y: number, ground?: number): void
  /** Of the best model, or of one realisation, numbered from 1. */
  beds(realisation?: number): Bed[]
  /** Every realisation. Each is the same model wherever it is asked about. */
  realisations(): Bed[][]
  /** Equally likely columns for this place alone, evenly spread, so that ranges are steady from place to place. */
  ensemble(): Bed[][]
  /** For each stratum and body: where holes met it, and how many were placed to. */
  occurrences(): { met: Place[]; tested: number }[]
  /** Positive inside an intrusion or a lens of the stratum. */
  bodyValue(level: number, stratum: string): number
}
