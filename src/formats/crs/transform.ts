import proj4 from 'proj4'
import { UserError } from '../../common/notes.ts'
import { remembered } from '../../common/remembered.ts'
import type { Point2 } from '../../geometry/points.ts'
import { degreesOutside, isSameCrs, NO_SHIFT, WGS84, type Crs, type DatumShift } from '../../layers/crs.ts'

export type PointTransform = (x: number, y: number) => Point2

/** The most accurate shift that covers a position or, where none does, the nearest. */
function shiftAt(shifts: DatumShift[], longitude: number, latitude: number): DatumShift {
  let [nearest, least] = [shifts[0], Infinity]
  for (let at = 0; at < shifts.length && least > 0; at++) {
    const outside = degreesOutside(shifts[at].area, longitude, latitude)
    if (outside < least) [nearest, least] = [shifts[at], outside]
  }
  return nearest
}

function definitionOf(crs: Crs, shift?: DatumShift): string {
  if (crs.proj4 === null) {
    throw new UserError(
      'unsupported-projection',
      `Lithoscope cannot convert to or from ${crs.name}. Convert the file in a GIS instead.`,
    )
  }
  // Web Mercator says that it needs no shift, and with one its sphere would be taken for the Earth's shape.
  return shift && !crs.proj4.includes('@null') ? `${crs.proj4} +towgs84=${shift.helmert.join(',')}` : crs.proj4
}

function assertShiftKnown({ shifts, name }: Crs): void {
  if (shifts.length > 0) return
  throw new UserError(
    'unknown-datum-shift',
    `Lithoscope knows no shift from the datum of ${name} to WGS 84, so positions could be hundreds of metres out. ` +
      'Give the CRS as WKT with a TOWGS84 clause, or keep to systems on that datum.',
  )
}

function shareDatum(first: Crs, second: Crs): boolean {
  const isNamed = !/^(unknown|unnamed|not.specified)/i.test(first.datum)
  return (
    isNamed && first.datum === second.datum && String(first.shifts[0]?.helmert) === String(second.shifts[0]?.helmert)
  )
}

function between(from: string, to: string): PointTransform {
  const { forward } = proj4(from, to)
  return (x, y) => {
    const point = Number.isFinite(x + y) ? (forward({ x, y }, true) as { x: number; y: number } | null) : null
    return point ? [point.x, point.y] : [NaN, NaN]
  }
}

/** Between a system and WGS 84, with whichever shift suits each position. */
function shifting(crs: Crs, direction: 'to WGS 84' | 'from WGS 84'): PointTransform {
  assertShiftKnown(crs)
  const world = definitionOf(WGS84, WGS84.shifts[0])
  const made = new Map<DatumShift, PointTransform>()
  const using = (shift: DatumShift): PointTransform =>
    remembered(made, shift, () =>
      direction === 'to WGS 84' ? between(definitionOf(crs, shift), world) : between(world, definitionOf(crs, shift)),
    )
  if (direction === 'from WGS 84') return (x, y) => using(shiftAt(crs.shifts, x, y))(x, y)
  let last = crs.shifts[0]
  return (x, y) => {
    const guess = using(last)(x, y)
    const shift = shiftAt(crs.shifts, guess[0], guess[1])
    return shift === last ? guess : using((last = shift))(x, y)
  }
}

/** Shifts from one datum straight to the other. A system stored by an earlier release lists none, but its partner does. */
function directShifts(from: Crs, to: Crs): DatumShift[] {
  if (from.directShifts === null || to.directShifts === null) return []
  const reversed = ({ area, helmert }: DatumShift): DatumShift => ({ area, helmert: helmert.map((value) => -value) })
  return from.directShifts?.[to.datum] ?? to.directShifts?.[from.datum]?.map(reversed) ?? []
}

/** Finds the direct shift that covers a position, if one does. */
function directShiftFinder(from: Crs, to: Crs): (x: number, y: number) => DatumShift | undefined {
  const shifts = directShifts(from, to)
  if (shifts.length === 0) return () => undefined
  const toDegrees = between(definitionOf(from), definitionOf(WGS84))
  return (x, y) => {
    const place = toDegrees(x, y)
    return shifts.find(({ area }) => degreesOutside(area, ...place) === 0)
  }
}

function byWayOfWgs84(from: Crs, to: Crs): PointTransform {
  if (isSameCrs(from, WGS84)) return shifting(to, 'from WGS 84')
  const toWorld = shifting(from, 'to WGS 84')
  if (isSameCrs(to, WGS84)) return toWorld
  const fromWorld = shifting(to, 'from WGS 84')
  return (x, y) => fromWorld(...toWorld(x, y))
}

/** Longitude is x. A position that cannot be converted comes out as NaN. Elevations need no change. */
export function pointTransform(from: Crs, to: Crs): PointTransform {
  if (isSameCrs(from, to)) return (x, y) => [x, y]
  if (shareDatum(from, to)) return between(definitionOf(from), definitionOf(to))
  if (directShifts(from, to).length === 0) return byWayOfWgs84(from, to)
  const shiftFor = directShiftFinder(from, to)
  const made = new Map<DatumShift | undefined, PointTransform>()
  return (x, y) => {
    const shift = shiftFor(x, y)
    return remembered(made, shift, () =>
      shift ? between(definitionOf(from, shift), definitionOf(to, NO_SHIFT)) : byWayOfWgs84(from, to),
    )(x, y)
  }
}

/** Both systems as PROJ strings that shift the datum just as `pointTransform` does near a point of the first. */
export function definitionsNear(from: Crs, to: Crs, point: Point2): string[] {
  if (shareDatum(from, to)) return [definitionOf(from), definitionOf(to)]
  const direct = directShiftFinder(from, to)(...point)
  if (direct) return [definitionOf(from, direct), definitionOf(to, NO_SHIFT)]
  assertShiftKnown(to)
  const [longitude, latitude] = pointTransform(from, WGS84)(...point)
  return [from, to].map((crs) => definitionOf(crs, shiftAt(crs.shifts, longitude, latitude)))
}
