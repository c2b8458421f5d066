import { LENGTH_UNITS, METRES_PER, type LengthUnit } from '../common/units.ts'

/** In degrees. West exceeds east where the area crosses the 180th meridian. */
export type Area = [west: number, south: number, east: number, north: number]

/** One published way from a datum to another. */
export interface DatumShift {
  area: Area
  /** As `+towgs84` takes them: three translations, three rotations and a scale. */
  helmert: number[]
}

/** A coordinate reference system, stored whole so that a project needs no look-up to use it. x is always eastward. */
export interface Crs {
  /** Such as `EPSG:27700`; null for one given only as WKT. */
  code: string | null
  name: string
  wkt: string
  /** The same in Esri's dialect, for a Shapefile. */
  prj: string
  /** True for longitude and latitude. */
  geographic: boolean
  /** Metres in a unit of x and y, and of z; null where that is not a length, or not stated. */
  metresPer: [horizontal: number | null, vertical: number | null]
  /** Where it is meant to be used. */
  area: Area | null
  /** The projection and ellipsoid, with no datum shift; null where proj4 cannot compute the projection. */
  proj4: string | null
  /** Names the datum: between systems that share it, no shift is needed. */
  datum: string
  /** To WGS 84, the most accurate first. Empty where none is published. */
  shifts: DatumShift[]
  /** To other datums, by name. Null where the user has stated the shift to use. */
  directShifts?: Record<string, DatumShift[]> | null
  /** The south-oriented system that this one is the reverse of. Files come and go in that one. */
  turnedFrom?: Crs
  /** Only where a system of heights is part of it. `wkt` is the whole compound system. */
  vertical?: { code: string | null; name: string; wkt: string }
}

export const WORLD: Area = [-180, -90, 180, 90]

export const NO_SHIFT: DatumShift = { area: WORLD, helmert: [0, 0, 0, 0, 0, 0, 0] }

export const WGS84: Crs = {
  code: 'EPSG:4326',
  name: 'WGS 84',
  wkt:
    'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563,AUTHORITY["EPSG","7030"]],' +
    'AUTHORITY["EPSG","6326"]],PRIMEM["Greenwich",0,AUTHORITY["EPSG","8901"]],' +
    'UNIT["degree",0.0174532925199433,AUTHORITY["EPSG","9122"]],AXIS["Latitude",NORTH],AXIS["Longitude",EAST],' +
    'AUTHORITY["EPSG","4326"]]',
  prj:
    'GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],' +
    'PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]',
  geographic: true,
  metresPer: [null, null],
  area: WORLD,
  proj4: '+proj=longlat +a=6378137 +rf=298.257223563',
  datum: 'World Geodetic System 1984',
  shifts: [NO_SHIFT],
}

export function isSameCrs(first: Crs | null, second: Crs | null): boolean {
  return first?.wkt === second?.wkt || (Boolean(first?.code) && first?.code === second?.code)
}

/** How many degrees a position lies outside an area: 0 inside it. */
export function degreesOutside([west, south, east, north]: Area, longitude: number, latitude: number): number {
  const width = east < west ? east - west + 360 : east - west
  const eastward = (longitude - west + 720) % 360
  const across = eastward <= width ? 0 : Math.min(eastward - width, 360 - eastward)
  return Math.max(across, south - latitude, latitude - north)
}

export function crsLabel({ name, code, vertical }: Crs): string {
  const label = code ? `${name} (${code})` : name
  return vertical ? `${label} + ${vertical.name}` : label
}

/** With its vertical part, if it has one. */
export function wholeWkt({ wkt, vertical }: Crs): string {
  return vertical?.wkt ?? wkt
}

/** Such systems count westward and southward, as South Africa's Lo and the Czech Krovak grids do. */
export function isSouthOriented({ proj4 }: Crs): boolean {
  return /\+axis=(wsu|swu)/.test(proj4 ?? '')
}

/** Clarke's, the Indian and the Gold Coast foot are all within this share of one of ours. */
const FOOT_TOLERANCE = 2e-5

/** The unit that is so many metres long, if Lithoscope has it. */
export function unitOfLength(metres: number | null): LengthUnit | null {
  const error = (unit: LengthUnit): number => Math.abs(METRES_PER[unit] / Number(metres) - 1)
  const [nearest] = LENGTH_UNITS.toSorted((a, b) => error(a) - error(b))
  return error(nearest) < FOOT_TOLERANCE ? nearest : null
}

/** False for degrees and for Web Mercator, in which distances cannot be measured. */
export function isTrueToScale({ geographic, proj4 }: Crs): boolean {
  return !geographic && !proj4?.includes('@null')
}

export function utmCodeAt(longitude: number, latitude: number): string {
  return `EPSG:${(latitude < 0 ? 32_700 : 32_600) + (Math.floor((longitude + 180) / 6) % 60) + 1}`
}
