import { UserError } from '../../common/notes.ts'
import { isSouthOriented, WGS84, WORLD, type Crs } from '../../layers/crs.ts'
import { withGdal, type Gdal } from '../gdal.ts'
import { openRegister, registered, searchCrs } from './register.ts'
import { directShiftsOf, shiftsOf } from './shifts.ts'

type Unit = string | { conversion_factor: number }

/** The parts of PROJJSON that we read. */
interface Description {
  type: string
  name: string
  id?: { authority: string; code: number }
  components?: Description[]
  source_crs?: Description
  base_crs?: Description
  datum?: { name: string; ellipsoid: Ellipsoid; prime_meridian?: { name: string } }
  datum_ensemble?: Description['datum']
  coordinate_system: { axis: { unit: Unit }[] }
}

interface Ellipsoid {
  semi_major_axis?: number | { value: number; unit: Unit }
  semi_minor_axis?: number | { value: number; unit: Unit }
  inverse_flattening?: number
  radius?: number
}

interface Definition {
  wkt: string
  proj: string
  description: Description
}

/** This build of GDAL gives out most forms of a CRS only by way of a raster. */
function rasterIn(gdal: Gdal, wkt: string): number {
  const raster = gdal.make('GDALCreate', 'GDALClose', gdal.call('GDALGetDriverByName', 'MEM'), '', 1, 1, 1, 1, null)
  gdal.call('GDALSetProjection', raster, wkt)
  return raster
}

function esriWkt(gdal: Gdal, wkt: string): string {
  gdal.convert('Translate', rasterIn(gdal, wkt), 'crs.asc', ['-of', 'AAIGrid'])
  return new TextDecoder().decode(gdal.read('crs.prj'))
}

function define(gdal: Gdal, codeOrWkt: string): Definition {
  const reference = gdal.make('OSRNewSpatialReference', 'OSRDestroySpatialReference', null)
  if (gdal.call('OSRSetFromUserInput', reference, codeOrWkt) !== 0) {
    const cause = codeOrWkt.includes('[') ? 'The WKT does not describe a CRS' : `There is no CRS ${codeOrWkt}`
    throw new UserError('unknown-crs', `${cause}.`, { fixes: [{ when: 'To search by name', command: 'find-crs' }] })
  }
  const wkt = gdal.textFrom((pointer) => gdal.call('OSRExportToWkt', reference, pointer))
  type Report = { coordinateSystem: { proj4?: string }; stac: { 'proj:projjson': Description } }
  const { coordinateSystem, stac } = gdal.info<Report>('Info', rasterIn(gdal, wkt), ['-proj4'])
  return { wkt, proj: coordinateSystem.proj4 ?? '', description: stac['proj:projjson'] }
}

function factorOf(unit: Unit): number {
  return typeof unit === 'string' ? 1 : unit.conversion_factor
}

function metresOf(length: Ellipsoid['semi_major_axis']): number {
  return typeof length === 'object' ? length.value * factorOf(length.unit) : Number(length)
}

function forProj4(proj: string, ellipsoid: string): string | null {
  // proj4 and PROJ differ by kilometres on these.
  if (proj === '' || /proj=eqc|R_A/.test(proj)) return null
  // Web Mercator projects WGS 84's latitudes as if they were a sphere's.
  if (proj.includes('@null')) return proj
  const datumTerms = / \+(datum|ellps|a|b|rf|R|towgs84|nadgrids|geoid\w+|vunits|vto_meter|no_defs)(=\S+)?(?= |$)/g
  return `${proj.replace(datumTerms, '')} ${ellipsoid}`
}

function codeOf({ id }: Description): string | null {
  return id ? `${id.authority}:${id.code}` : null
}

function partsOf(whole: Description): Description[] {
  return (whole.components ?? [whole]).map((part) => part.source_crs ?? part)
}

/** GDAL would take any other text for a file or an address to read. */
export function isWkt(text: string): boolean {
  return /^[A-Z_]+(CS|CRS)\s*\[/i.test(text)
}

/** Null for a local grid. */
export function describeCrs(gdal: Gdal, codeOrWkt: string): Crs | null {
  const { wkt, proj, description } = define(gdal, codeOrWkt)
  const [plan, height] = partsOf(description)
  if (plan.type === 'EngineeringCRS') return null
  const { datum, datum_ensemble } = plan.base_crs ?? plan
  const frame = datum ?? datum_ensemble
  if (!frame || !['ProjectedCRS', 'GeographicCRS'].includes(plan.type)) {
    throw new UserError('not-a-map-crs', `${plan.name} gives no position on a map. Choose a projected CRS.`)
  }
  const { semi_major_axis, semi_minor_axis, inverse_flattening, radius } = frame.ellipsoid
  const major = metresOf(semi_major_axis ?? radius)
  const shape = inverse_flattening ? `+rf=${inverse_flattening}` : `+b=${metresOf(semi_minor_axis ?? radius)}`
  const datumName = frame.name.replace(' ensemble', '').replace(` (${frame.prime_meridian?.name})`, '')
  const stated = /\+towgs84=(\S+)/.exec(proj)?.[1].split(',').map(Number)
  const proj4 = forProj4(proj, `+a=${major} ${shape}`)
  const register = openRegister(gdal)
  // A .prj names its system but gives no code. Neither a name nor a code is proof, as WKT can be edited.
  const known = registered(register, codeOf(plan), plan.name).find(
    ({ code }) => forProj4(define(gdal, code).proj, '') === forProj4(proj, ''),
  )
  const geographic = plan.type === 'GeographicCRS'
  const unitOf = (part: Description): Unit => part.coordinate_system.axis[0].unit
  return {
    code: known?.code ?? null,
    name: plan.name,
    wkt: known && !stated ? define(gdal, known.code).wkt : wkt,
    prj: esriWkt(gdal, wkt),
    geographic,
    metresPer: [geographic ? null : factorOf(unitOf(plan)), height ? factorOf(unitOf(height)) : null],
    area: known?.area ?? null,
    proj4,
    datum: datumName,
    shifts: stated ? [{ area: WORLD, helmert: stated }] : shiftsOf(register, datumName, major),
    directShifts: stated ? null : directShiftsOf(register, datumName, known?.area ?? null),
    ...(height && { vertical: { code: codeOf(height), name: height.name, wkt } }),
  }
}

/** The same grid with both axes reversed, in which x runs east and y north. Any other system is returned as it is. */
export function northOriented(gdal: Gdal, crs: Crs): Crs {
  if (!isSouthOriented(crs)) return crs
  const wkt = crs.wkt
    .replace(/^PROJCS\["[^"]*/, '$& (east and north)')
    .replace('_South_Orientated', '')
    .replace(/AXIS\["(Westing|Southing)".*$/, 'AXIS["Easting",EAST],AXIS["Northing",NORTH]]')
  return { ...(describeCrs(gdal, wkt) as Crs), area: crs.area, metresPer: crs.metresPer, turnedFrom: crs }
}

async function codeNamed(name: string): Promise<string> {
  const matches = await searchCrs(name)
  const exact = matches.filter((match) => match.name.toLowerCase() === name.toLowerCase())
  const [only, ...others] = exact.length > 0 ? exact : matches
  if (!only)
    throw new UserError('unknown-crs', `No CRS matches "${name}". Give an EPSG code, a name, WKT or a .prj file.`)
  if (others.length === 0) return only.code
  const some = matches.slice(0, 8).map((match) => `\n  ${match.code}  ${match.name}`)
  throw new UserError('ambiguous-crs', `More than one CRS matches "${name}". Give its code, such as:${some.join('')}`)
}

/** By EPSG code or a pair such as 27700+5701, by a name that only one system has, or from WKT. */
export async function findCrs(given: string): Promise<Crs> {
  const text = given.trim()
  const [, authority = 'EPSG', number] = /^(?:(EPSG|ESRI)\W*)?(\d+(?:\s*\+\s*(?:EPSG:)?\d+)?)$/i.exec(text) ?? []
  const definition = number
    ? `${authority.toUpperCase()}:${number.replace(/\s|EPSG:/gi, '')}`
    : isWkt(text)
      ? text
      : await codeNamed(text)
  const crs = definition === WGS84.code ? WGS84 : await withGdal((gdal) => describeCrs(gdal, definition))
  if (!crs) throw new UserError('not-a-map-crs', 'That WKT describes a local grid, which is tied to no place on Earth.')
  return crs
}
