import type { Database } from 'better-sqlite3'
import { RADIANS } from '../../geometry/points.ts'
import { degreesOutside, NO_SHIFT, WGS84, type Area, type DatumShift } from '../../layers/crs.ts'
import { AREA_COLUMN, joinExtents } from './register.ts'

const ARC_SECOND = RADIANS / 3600
/** Datums on an ellipsoid of this size are centred on the Earth, and so within a metre or two of WGS 84. */
const GEOCENTRIC_RADIUS = 6_378_137

/** In metres, radians and a ratio. Rotations turn the position vector, about the pivot. */
interface Step extends Record<'tx' | 'ty' | 'tz' | 'rx' | 'ry' | 'rz' | 'scale' | 'px' | 'py' | 'pz', number> {
  area: string
  /** -1 where it is published from the other datum to this one. */
  direction: number
  otherDatum: string
  otherRadius: number
}

function inUnit(value: string, unit: string): string {
  return `coalesce(${value} * (SELECT conv_factor FROM unit_of_measure WHERE code = ${unit}_uom_code), 0)`
}

function stepsFrom(register: Database, datum: string): Step[] {
  const turn = "iif(method_name LIKE 'Coordinate Frame%' OR method_name LIKE '%(CF %', -1, 1)"
  const parameters = ['x', 'y', 'z'].map(
    (
      axis,
    ) => `${inUnit(`t${axis}`, 'translation')} AS t${axis}, ${turn} * ${inUnit(`r${axis}`, 'rotation')} AS r${axis},
      ${inUnit(`p${axis}`, 'pivot')} AS p${axis}`,
  )
  const steps = register.prepare<[string], Step>(
    `WITH datums AS MATERIALIZED (
       SELECT crs.code, replace(datum.name, ' ensemble', '') AS name, semi_major_axis AS radius FROM geodetic_crs AS crs
       JOIN geodetic_datum AS datum ON datum.auth_name = datum_auth_name AND datum.code = datum_code
       JOIN ellipsoid ON ellipsoid.auth_name = ellipsoid_auth_name AND ellipsoid.code = ellipsoid_code
       WHERE crs.auth_name = 'EPSG' AND type = 'geographic 2D')
     SELECT ${AREA_COLUMN}, ${parameters.join(', ')}, ${inUnit('scale_difference', 'scale_difference')} AS scale,
       iif(own.code = source_crs_code, 1, -1) AS direction, other.name AS otherDatum, other.radius AS otherRadius
     FROM datums AS own CROSS JOIN helmert_transformation AS item ON own.code IN (source_crs_code, target_crs_code)
     JOIN datums AS other ON other.code = iif(own.code = source_crs_code, target_crs_code, source_crs_code)
     ${joinExtents('helmert_transformation')}
     WHERE own.name = ? AND item.auth_name = 'EPSG' AND NOT item.deprecated AND method_name NOT LIKE 'Time-%'
       AND NOT EXISTS (SELECT 1 FROM supersession WHERE superseded_table_name = 'helmert_transformation'
         AND replacement_table_name = 'helmert_transformation' AND superseded_code = item.code AND same_source_target_crs)
     ORDER BY coalesce(accuracy, 999), (east_lon - west_lon + 360 * (east_lon < west_lon)) * (north_lat - south_lat)`,
  )
  return steps.all(datum)
}

function toShift({ tx, ty, tz, rx, ry, rz, scale, px, py, pz, direction, area }: Step): DatumShift {
  const aboutCentre = [
    tx - (scale * px - rz * py + ry * pz),
    ty - (rz * px + scale * py - rx * pz),
    tz - (-ry * px + rx * py + scale * pz),
  ]
  const helmert = [...aboutCentre, rx / ARC_SECOND, ry / ARC_SECOND, rz / ARC_SECOND, scale * 1e6]
  return { area: JSON.parse(area) as Area, helmert: helmert.map((value) => Number((direction * value).toFixed(7))) }
}

function shiftsToWorld(steps: Step[]): DatumShift[] {
  return steps.filter(({ otherDatum }) => otherDatum === WGS84.datum).map(toShift)
}

/** The published shifts from a datum to WGS 84: direct ones or, where there are none, ones by way of another datum. */
export function shiftsOf(register: Database, datum: string, radius: number): DatumShift[] {
  if (datum === WGS84.datum) return [NO_SHIFT]
  const steps = stepsFrom(register, datum)
  const direct = shiftsToWorld(steps)
  if (direct.length > 0) return direct
  const indirect = steps.flatMap((step) => {
    const onward = shiftsToWorld(stepsFrom(register, step.otherDatum))
    const rest = onward.length === 0 && step.otherRadius === GEOCENTRIC_RADIUS ? [NO_SHIFT] : onward
    const { area, helmert } = toShift(step)
    // The angles are so small that shifts add.
    return rest.length === 1 ? [{ area, helmert: helmert.map((value, at) => value + rest[0].helmert[at]) }] : []
  })
  return indirect.length === 0 && radius === GEOCENTRIC_RADIUS ? [NO_SHIFT] : indirect
}

function meet(first: Area, second: Area): boolean {
  const [south, north] = [Math.max(first[1], second[1]), Math.min(first[3], second[3])]
  return (
    south <= north && (degreesOutside(first, second[0], south) === 0 || degreesOutside(second, first[0], south) === 0)
  )
}

/** The published shifts straight to other datums than WGS 84, within the area of a system. */
export function directShiftsOf(register: Database, datum: string, area: Area | null): Record<string, DatumShift[]> {
  const steps = datum === WGS84.datum ? [] : stepsFrom(register, datum)
  const near = steps.filter((step) => step.otherDatum !== WGS84.datum && (!area || meet(area, toShift(step).area)))
  const byDatum = Map.groupBy(near, ({ otherDatum }) => otherDatum)
  return Object.fromEntries([...byDatum].map(([other, ways]) => [other, ways.map(toShift)]))
}
