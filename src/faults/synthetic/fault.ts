import { clamp } from '../../common/clamp.ts'
import type { Random } from '../../common/random.ts'
import type { Point2 } from '../../geometry/points.ts'
import { anyAngle, chance, eitherSign, logBetween } from './draws.ts'

/** A fault in its own frame: `along` its strike from the centre, and `across` it, positive on the downthrown side. */
export interface PlantedFault {
  centre: Point2
  /** The unit vector along the strike. The downthrown side is on its left. */
  heading: Point2
  halfLength: number
  bend: number
  wiggle: { swing: number; number: number; phase: number }
  throw: number
  /** Throw falls to the tips as `(1 - t²) ** taper`. */
  taper: number
  /** How much the throw swells and shrinks along the way. */
  swell: number
  /** Of the zone in which the horizon ramps down, where the throw is greatest. */
  width: number
  /** How far gridding has smeared the step beyond that zone, as it does on a horizon mapped from seismic. */
  blur: number
  /** The share of the throw by which the upthrown side rises. */
  uplift: number
  /** How far to either side the movement dies away. */
  reach: number
  /** The flexure beside it, as a share of the throw, and its width. */
  drag: { share: number; width: number }
  /** An older fault at which it stops, and the side of that on which it lies. */
  abuts?: { fault: PlantedFault; side: number }
}

function offLine({ bend, wiggle }: PlantedFault, along: number): number {
  return bend * along * along + wiggle.swing * Math.sin(wiggle.number * along + wiggle.phase)
}

function placeOn(fault: PlantedFault, along: number, across = 0): Point2 {
  const [east, north] = fault.heading
  const left = offLine(fault, along) + across
  return [fault.centre[0] + along * east - left * north, fault.centre[1] + along * north + left * east]
}

export function locate(fault: PlantedFault, x: number, y: number): [along: number, across: number] {
  const [east, north] = fault.heading
  const along = (x - fault.centre[0]) * east + (y - fault.centre[1]) * north
  return [along, (y - fault.centre[1]) * east - (x - fault.centre[0]) * north - offLine(fault, along)]
}

export function isCutOff({ abuts }: PlantedFault, x: number, y: number): boolean {
  return abuts !== undefined && locate(abuts.fault, x, y)[1] * abuts.side < 0
}

/** The share of the greatest throw that is left at a place along the fault. */
export function strengthAt({ halfLength, taper, swell, wiggle }: PlantedFault, along: number): number {
  if (Math.abs(along) >= halfLength) return 0
  return (
    (1 - (along / halfLength) ** 2) ** taper * (1 + swell * Math.sin(0.7 * wiggle.number * along + 2 * wiggle.phase))
  )
}

/** How far the fault has raised the horizon. */
export function displacement(fault: PlantedFault, x: number, y: number): number {
  const [along, across] = locate(fault, x, y)
  const strength = strengthAt(fault, along)
  if (strength === 0 || isCutOff(fault, x, y)) return 0
  const dropped =
    fault.blur > 0
      ? (1 + Math.tanh(across / (fault.blur + (fault.width * strength) / 3))) / 2
      : clamp(0.5 + across / (fault.width * strength + 1e-12), 0, 1)
  const flexure = (fault.drag.share * Math.tanh(across / fault.drag.width)) / 2
  return fault.throw * strength * (fault.uplift - dropped - flexure) * Math.exp(-((across / fault.reach) ** 2))
}

export function straightFault(random: Random, side: number, size: number, angle = anyAngle(random)): PlantedFault {
  return {
    centre: [side * random.between(-0.45, 0.45), side * random.between(-0.45, 0.45)],
    heading: [Math.cos(angle), Math.sin(angle)],
    halfLength: Infinity,
    bend: 0,
    wiggle: { swing: 0, number: 0, phase: 0 },
    throw: size,
    taper: 1,
    swell: 0,
    width: 0,
    blur: 0,
    uplift: 0.5,
    reach: Infinity,
    drag: { share: 0, width: 1 },
  }
}

/** How the faults of one horizon tend to look. */
export interface FaultStyle {
  /** Whether they wind, swell and drag the beds, as mapped faults do, or are plain arcs. */
  natural: boolean
  width: number
  blur: number
  /** The share that die out within the map. */
  dying: number
}

export function curvedFault(
  random: Random,
  side: number,
  size: number,
  angle: number,
  style: FaultStyle,
): PlantedFault {
  const dies = chance(random, style.dying)
  const halfLength = dies ? Math.max(2.5, side * logBetween(random, 0.18, 0.9)) : Infinity
  const span = Math.min(halfLength, side / 2)
  const plain = {
    ...straightFault(random, side, size, angle),
    halfLength,
    bend: (random.between(-0.3, 0.3) * random.next() ** 0.5) / span,
    taper: logBetween(random, 0.4, 1.4),
    width: style.width * random.between(0.3, 1.3),
    blur: style.blur * random.between(0.6, 1.3),
    uplift: chance(random, 0.5) ? 0.5 : random.between(0, 0.6),
  }
  if (!style.natural) return plain
  const wavelength = logBetween(random, 7, 40)
  return {
    ...plain,
    wiggle: {
      swing: wavelength * random.between(0, 0.06),
      number: (2 * Math.PI) / wavelength,
      phase: anyAngle(random),
    },
    swell: random.between(0, 0.5),
    reach: chance(random, 0.7) ? Math.max(2.5, span * logBetween(random, 0.3, 2)) : Infinity,
    drag: { share: chance(random, 0.65) ? random.between(-0.4, 2) : 0, width: logBetween(random, 0.8, 4) },
  }
}

/** Moves a fault next to an older one: in step with it, as a graben or horst, or branching from it. */
export function besideFault(random: Random, fault: PlantedFault, older: PlantedFault, side: number): PlantedFault {
  const along = Math.min(older.halfLength, side / 2) * random.between(-0.8, 0.8)
  const branches = chance(random, 0.4)
  const turn = branches ? eitherSign(random) * random.between(0.3, 1.57) : 0.12 * random.normal()
  const angle = Math.atan2(older.heading[1], older.heading[0]) + turn + (chance(random, 0.5) ? Math.PI : 0)
  const across = branches ? 0 : eitherSign(random) * logBetween(random, 1.5, 7)
  const moved: PlantedFault = {
    ...fault,
    centre: placeOn(older, along, across),
    heading: [Math.cos(angle), Math.sin(angle)],
  }
  if (!branches || Math.abs(along) + fault.reach > older.halfLength) return moved
  return { ...moved, abuts: { fault: older, side: eitherSign(random) } }
}
