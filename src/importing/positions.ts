// Brings the positions of every table into the project's coordinates.
import { extent, median } from 'd3-array'
import type { TableKind } from '../boreholes/table-kinds.ts'
import { METRES_PER } from '../common/units.ts'
import { BadRow } from '../formats/tables/cells.ts'
import { metresOfUnit } from '../formats/tables/headers.ts'
import { isInDegrees, positionColumns } from '../formats/tables/positions.ts'
import type { Lined, Reading } from '../formats/tables/reading.ts'
import { tableError } from '../formats/tables/sheet.ts'
import { planDistance, type Point2 } from '../geometry/points.ts'
import { WGS84, type Crs } from '../layers/crs.ts'
import type { Site } from '../project/site.ts'
import { checkAxes, NEAR, NORTHING_FIRST, SAME_REGION } from './axes.ts'

type Position = Lined<{ x: number; y: number }>

/** The kinds whose rows may give their hole's collar. */
export const MENTION_COLLARS: TableKind[] = ['flat', 'tops', 'samples', 'curves']

export interface Located {
  reading: Reading
  /** Moved in place. Those that cannot be are taken out. */
  rows: Position[]
}

/** A CRS, a local grid that the user insists on, or nothing said. */
export type GivenCrs = Crs | 'local' | undefined

export function centreOf(rows: { x: number; y: number }[]): Point2 {
  const step = Math.ceil(rows.length / 2000)
  const some = rows.filter((_, index) => index % step === 0)
  return [median(some, ({ x }) => x) ?? NaN, median(some, ({ y }) => y) ?? NaN]
}

/** No site is under a few metres across, or is surveyed to a tenth of a millimetre. */
function looksLikeDegrees(rows: Position[]): boolean {
  const [[west = 0, east = 0], [south = 0, north = 0]] = [extent(rows, ({ x }) => x), extent(rows, ({ y }) => y)]
  const [across, up] = [Math.max(-west, east), Math.max(-south, north)]
  if (Math.max(across, up) > 180 || Math.min(across, up) > 90) return false
  const span = Math.max(east - west, north - south)
  const shareFinerThan = (step: number): number =>
    rows.filter(({ x }) => Math.abs(x / step - Math.round(x / step)) > 1e-6).length / rows.length
  return (
    (span < 2 && Math.max(across, up) > 2 && shareFinerThan(0.1) > 0.5) ||
    (span < 15 && Math.max(across, up) > 2 * span && shareFinerThan(0.001) > 0.5)
  )
}

/** Null for the project's own coordinates. */
function sourceCrs({ reading, rows }: Located, given: GivenCrs): Crs | null {
  const stated = given === 'local' ? undefined : given
  if (isInDegrees(reading)) {
    // Some people head projected coordinates "Longitude" and "Latitude".
    if (centreOf(rows).some((value) => Math.abs(value) > 360)) return stated?.geographic ? null : (stated ?? null)
    if (!stated?.geographic)
      reading.remark('wgs84', 'Longitude and latitude were taken as WGS 84.', {
        when: 'For another datum',
        input: { crs: null },
      })
    return stated?.geographic ? stated : WGS84
  }
  if (given !== 'local' && !stated?.geographic && looksLikeDegrees(rows)) {
    reading.refuse(
      'degrees',
      'its x and y look like longitude and latitude.',
      { when: 'To have them projected', input: { crs: 'EPSG:4326' } },
      { when: 'If they are lengths', input: { crs: 'local' } },
    )
  }
  return stated ?? null
}

function assertDegrees({ reading, rows }: Located, source: Crs): void {
  const [longitude, latitude] = centreOf(rows)
  if (Math.abs(longitude) > 360 || Math.abs(latitude) > 180)
    reading.refuse('not-degrees', `its positions are not degrees, as those of ${source.name} are.`, {
      when: 'To name their CRS',
      input: { crs: null },
    })
  if (Math.abs(latitude) > 90)
    reading.refuse(
      'swapped-axes',
      'its latitudes are beyond 90°, so the two columns seem to be swapped.',
      NORTHING_FIRST,
    )
}

function move(located: Located, to: (x: number, y: number) => Point2): void {
  const { reading, rows } = located
  const place = (position: Position): Position => {
    const [x, y] = to(position.x, position.y)
    if (!Number.isFinite(x + y))
      throw new BadRow(`the position ${position.x}, ${position.y} cannot be converted to the project's CRS`)
    return Object.assign(position, { x: Math.round(x * 1e4) / 1e4, y: Math.round(y * 1e4) / 1e4 })
  }
  if (!MENTION_COLLARS.includes(reading.layout.kind)) located.rows = reading.mapSound(rows, place)
  else {
    const lost = rows.find(({ x, y }) => !Number.isFinite(to(x, y)[0]))
    if (lost)
      reading.refuse('outside-crs', `the position on line ${lost.line} cannot be converted to the project's CRS.`)
    rows.forEach(place)
  }
}

/** Metres in the unit of x and y, where the user or the header states it. */
export function planUnit(reading: Reading): number | undefined {
  if (isInDegrees(reading)) return undefined
  const { units } = reading.options
  return units ? METRES_PER[units] : metresOfUnit(reading.table.columns[positionColumns(reading)[0]].unit)
}

/** What turns a table's x and y into the project's. */
async function converter(
  located: Located,
  source: Crs | null,
  site: Site,
): Promise<((x: number, y: number) => Point2) | undefined> {
  const { reading } = located
  if (source && site.crs) {
    if (source.wkt === site.crs.wkt || (source.code && source.code === site.crs.code && !site.crs.turnedFrom))
      return undefined
    reading.remark('crs-converted', `Positions were converted from ${source.name} to ${site.crs.name}.`)
    return (await import('../formats/crs/transform.ts')).pointTransform(source, site.crs)
  }
  // A given unit does not speak for coordinates that are in the project's CRS.
  const metres = site.crs && reading.options.units ? undefined : planUnit(reading)
  const scale = metres && site.horizontalUnit ? metres / METRES_PER[site.horizontalUnit] : 1
  if (Math.abs(scale - 1) < 1e-5) return undefined
  reading.remark('unit-converted', `x and y were converted to the project's unit, ${site.horizontalUnit}.`)
  return (x, y) => [x * scale, y * scale]
}

/** What the user says of the CRS counts before what a file says. */
export async function sourcesOf(tables: Located[], given: GivenCrs, site: Site): Promise<(Crs | null)[]> {
  const found = new Map(site.crs?.code ? [[site.crs.code, site.crs]] : [])
  for (const { crs } of given === undefined ? tables.map(({ reading }) => reading.table) : []) {
    if (crs && !found.has(crs)) found.set(crs, await (await import('../formats/crs/find.ts')).findCrs(crs))
  }
  return tables.map((located) => {
    const source = sourceCrs(located, given ?? found.get(located.reading.table.crs ?? ''))
    if (source?.geographic) assertDegrees(located, source)
    return source
  })
}

/** Programs write a default grid into files whose holes are on another. */
function assertStatedCrs(
  { table, options }: Reading,
  written: Point2,
  moved: Point2,
  others: Point2,
  [from, to]: Crs[],
): void {
  const away = (point: Point2): number => planDistance(point, others)
  if (!table.crs || options.crs || away(written) > NEAR || away(moved) < SAME_REGION) return
  throw tableError(
    table,
    'doubtful-crs',
    `it says that it is in ${from.name}, but only as ${to.name} do its positions lie near the rest of the data.`,
    { when: 'If it is wrong', input: { crs: to.code ?? null } },
    { when: 'If it is right', input: { crs: from.code ?? null } },
  )
}

/** `others` is the middle of what the project already holds. */
export async function placeTables(
  tables: Located[],
  sources: (Crs | null)[],
  site: Site,
  others?: Point2,
): Promise<void> {
  let centre = others
  for (const [index, located] of tables.entries()) {
    const convert = await converter(located, sources[index], site)
    const [x, y] = centreOf(located.rows)
    const bothWays: Point2[] = convert
      ? [convert(x, y), convert(y, x)]
      : [
          [x, y],
          [y, x],
        ]
    const source = sources[index]
    if (centre && source && site.crs) assertStatedCrs(located.reading, [x, y], bothWays[0], centre, [source, site.crs])
    await checkAxes(located.reading, bothWays, site.crs, centre)
    if (convert) move(located, convert)
    centre ??= bothWays[0]
  }
}
