export const METRES_PER = { m: 1, ft: 0.3048, 'us-ft': 1200 / 3937 } as const

export type LengthUnit = keyof typeof METRES_PER

export const LENGTH_UNITS = Object.keys(METRES_PER) as LengthUnit[]

/** Null stands for a unit that nobody has stated. Numbers are always stored as the user gave them. */
export interface Units {
  horizontalUnit: LengthUnit | null
  verticalUnit: LengthUnit | null
}

/** What a depth or elevation is multiplied by to bring it to the horizontal unit, as dips and hole paths need. */
export function verticalScale({ horizontalUnit, verticalUnit }: Units): number {
  return unitScale(verticalUnit, horizontalUnit)
}

/** A unit that nobody has stated is taken to be the metre. */
export function metresIn(unit: LengthUnit | null): number {
  return METRES_PER[unit ?? 'm']
}

/** Empty where nobody has stated the unit. */
export function unitLabel(unit: LengthUnit | null): string {
  return unit === 'us-ft' ? 'US ft' : (unit ?? '')
}

export function withUnit(figure: string | number, unit: LengthUnit | null): string {
  return `${figure} ${unitLabel(unit)}`.trim()
}

/** What brings a length in one unit to another; 1 where either is not stated. */
export function unitScale(from: LengthUnit | null | undefined, to: LengthUnit | null): number {
  return from && to ? METRES_PER[from] / METRES_PER[to] : 1
}
