import { unitLabel, withUnit, type LengthUnit } from '../common/units.ts'
import type { Point2 } from '../geometry/points.ts'
import type { RockClass } from '../layers/voxels.ts'
import type { Look, Mark } from './drawing.ts'
import { rockColour, rockPattern, type Legend, type RockColouring } from './legend/legend.ts'
import { arrowhead } from './marks.ts'

export function rockLook(legend: Legend, rock: Partial<RockClass>, by: RockColouring = 'rock'): Look {
  return { fill: rockColour(legend, rock, by), pattern: by === 'stratum' ? undefined : rockPattern(legend, rock) }
}

/** The customary triangle, with its tip at the water. */
export function waterStrike(tip: Point2, title?: string): Mark {
  return arrowhead(tip, 4.5, 8, { fill: '#1479e0', stroke: 'paper', strokeWidth: 0.8, title })
}

/** A length to the centimetre at most, with its unit where that is known. */
export function lengthText(length: number, unit: LengthUnit | null): string {
  return withUnit(Number(length.toFixed(2)), unit)
}

/** "Depth (m)". */
export function axisTitle(name: string, unit: LengthUnit | null): string {
  return unit ? `${name} (${unitLabel(unit)})` : name
}

export const WORKS_COLOUR = '#1456c8'
