// How faults are named, coloured and put in words, on the command line, in the app and in the report.
import { clamp } from '../../common/clamp.ts'
import { toFigures } from '../../common/rounding.ts'
import { withUnit, type LengthUnit } from '../../common/units.ts'
import { dipDirectionOfFault, VERTICAL, type FaultSketch, type Throw } from '../../faults/fault-surface.ts'
import type { ReviewedTrace } from '../../faults/interpretation/review.ts'
import { bearingText } from '../../geometry/points.ts'

export const NOT_MEASURABLE = 'not measurable'

/** A throw is positive where the right-hand side drops, looking along the strike. */
export function downthrownBearing(strike: number, drop: number): number {
  return (strike + (drop < 0 ? 270 : 90)) % 360
}

export function measureText(length: number, unit: LengthUnit | null): string {
  return withUnit(toFigures(length).toLocaleString('en-GB', { maximumFractionDigits: 20 }), unit)
}

/** "9.4 ± 0.6 m", without its sign. The uncertainty sets how many decimals are worth showing. */
export function throwText({ throw: drop, uncertainty }: Throw, unit: LengthUnit | null): string {
  const decimals = clamp(-Math.floor(Math.log10(Math.max(uncertainty, Math.abs(drop) / 300) / 1.5)), 0, 6)
  return withUnit(`${Math.abs(drop).toFixed(decimals)} ± ${uncertainty.toFixed(decimals)}`, unit)
}

/** "2.1° towards 047°". */
export function dipText(dip: number, direction: number | null): string {
  return direction === null
    ? 'Level'
    : `${dip < 10 ? toFigures(dip, 2) : Math.round(dip)}° towards ${bearingText(direction)}`
}

export const FAULT_COLOUR = '#c8102e'

export const TRACE_CLASSES = {
  proposed: { label: 'Proposed fault', colour: '#e8590c' },
  'fault or erosion': { label: 'Fault or erosion', colour: '#8a5fc2' },
  accepted: { label: 'Accepted', colour: '#d9808c' },
  rejected: { label: 'Rejected', colour: '#9aa0a6' },
}

export function classOf({ status, reading }: Pick<ReviewedTrace, 'status' | 'reading'>): keyof typeof TRACE_CLASSES {
  return status === 'proposed' && reading !== 'fault' ? reading : status
}

export const PICK_CLASSES = {
  suspect: { label: 'Disagrees with its neighbours', colour: '#f2b600' },
  conflicting: { label: 'Two levels at one spot', colour: '#2f7fe0' },
  excluded: { label: 'Excluded', colour: '#b4b9be' },
}

/** "62 ± 2° towards 351°". */
export function faultDipText(fault: Pick<FaultSketch, 'line' | 'dip' | 'side' | 'errors'>): string {
  const error = fault.errors?.dip ? ` ± ${Math.ceil(fault.errors.dip)}` : ''
  if (fault.dip < VERTICAL)
    return `${Math.round(fault.dip)}${error}° towards ${bearingText(dipDirectionOfFault(fault))}`
  return error && Number(fault.errors?.dip) < 15 ? `vertical${error}°` : 'taken as vertical'
}
