/** The units met down a vertical line. Unit n lies from level n down to level n + 1, and differs from its neighbours. */
export interface UnitProfile {
  units: number[]
  levels: number[]
}

export type ProfileAt = (x: number, y: number) => UnitProfile

/** Stand for units above the ground and below the base. */
export const [AIR, BENEATH] = [-1, -2]

/** Files keep four decimals, and would merge the two faces of anything much thinner. */
const THINNEST = 0.004

/** From beds that run from the top down without a gap, cut off at `base`. */
export function profileOf(beds: { unit: number; top: number }[], base: number): UnitProfile {
  const profile: UnitProfile = { units: [], levels: [beds[0].top] }
  beds.forEach(({ unit }, at) => {
    const foot = Math.max(base, beds[at + 1]?.top ?? base)
    const { units, levels } = profile
    if (unit === units.at(-1) || (units.length > 0 && foot === base && levels[units.length] - foot < THINNEST))
      levels[units.length] = foot
    else if (levels[units.length] - foot >= THINNEST) {
      units.push(unit)
      levels.push(foot)
    }
  })
  return profile.units.length > 0 ? profile : { units: [beds[0].unit], levels: [beds[0].top, beds[0].top - THINNEST] }
}

export function unitAt({ units }: UnitProfile, index: number): number {
  return units[index] ?? (index < 0 ? AIR : BENEATH)
}

export function thicknessOf({ units, levels }: UnitProfile, unit: number): number {
  return units.reduce((sum, own, at) => (own === unit ? sum + levels[at] - levels[at + 1] : sum), 0)
}

/** NaN where it is absent. */
export function topOf({ units, levels }: UnitProfile, unit: number): number {
  return levels[units.indexOf(unit)] ?? NaN
}

/** How far a profile is from straight lines between those on either side: in any level, and in each unit's thickness. */
export function misfitOf(
  from: UnitProfile,
  middle: UnitProfile,
  to: UnitProfile,
): { level: number; thickness: Map<number, number> } {
  const off = (measure: (profile: UnitProfile) => number): number =>
    Math.abs(measure(middle) - (measure(from) + measure(to)) / 2) || 0
  const thickness = new Map<number, number>()
  let level = off(({ levels }) => levels[0])
  for (const unit of new Set([...from.units, ...middle.units, ...to.units])) {
    const error = off((profile) => thicknessOf(profile, unit))
    // A bed that pinches out is drawn to end half-way, wherever it really does.
    const ends = [from, to].map((profile) => thicknessOf(profile, unit))
    thickness.set(unit, Math.max(error, Math.min(...ends) === 0 ? Math.max(...ends) : 0))
    level = Math.max(
      level,
      error,
      off((profile) => topOf(profile, unit)),
    )
  }
  return { level, thickness }
}
