// Decides how the coordinates of an imported GIS file become the project's.
import { METRES_PER, metresIn, type LengthUnit } from '../../common/units.ts'
import { UserError } from '../../common/notes.ts'
import { describeCrs } from '../../formats/crs/find.ts'
import { pointTransform, type PointTransform } from '../../formats/crs/transform.ts'
import type { Gdal } from '../../formats/gdal.ts'
import { crsLabel, isSameCrs, isTrueToScale, utmCodeAt, WGS84, type Crs } from '../../layers/crs.ts'
import { longerSide, middleOf, overlapOf, widened, type Extent } from '../../layers/extent.ts'
import type { Site } from '../../project/site.ts'
import { siteFor } from '../site/crs.ts'

/** The state of one import. Its first file may give the site a CRS. */
export interface Arrival {
  gdal: Gdal
  site: Site
  /** Whether the project has no positions yet, and so may take a file's CRS. */
  isEmpty: boolean
  /** Around the holes and picks. */
  extent: Extent | undefined
  /** What the user says of files that state no CRS. */
  given: Crs | 'local' | undefined
  axes?: 'east-north' | 'north-east'
  units?: LengthUnit
  notes: string[]
}

/** Null where the numbers are the project's already. */
export type Conversion = { from: Crs; to: Crs } | null

/** How far from the holes a map is still about the same place, besides the site's own width. */
const NEARBY_METRES = 20_000

export function inSiteUnits({ horizontalUnit }: Site, metres: number): number {
  return metres / metresIn(horizontalUnit)
}

export function couldBeDegrees([west, south, east, north]: Extent): boolean {
  return west >= -181 && east <= 361 && south >= -91 && north <= 91
}

export function isNearSite({ extent, site }: Arrival, box: Extent | undefined): boolean {
  return (
    !extent ||
    !box ||
    overlapOf(widened(extent, longerSide(extent) + inSiteUnits(site, NEARBY_METRES)), box) !== undefined
  )
}

function adopt(arrival: Arrival, source: Crs, box: Extent): Crs {
  const utm = (): Crs => describeCrs(arrival.gdal, utmCodeAt(...pointTransform(source, WGS84)(...middleOf(box)))) as Crs
  const adopted = siteFor(isTrueToScale(source) ? source : utm())
  arrival.site = { ...arrival.site, ...adopted, verticalUnit: arrival.site.verticalUnit ?? adopted.verticalUnit }
  arrival.notes.push(`The project had no CRS, and is now in ${crsLabel(adopted.crs)}.`)
  return adopted.crs
}

/** What the user's --units makes of x and y that no CRS speaks for. An empty project takes the unit. */
function planScale(arrival: Arrival): number {
  const { units, given, site, isEmpty } = arrival
  if (!units || site.crs || typeof given === 'object') return 1
  if (site.horizontalUnit) return METRES_PER[units] / METRES_PER[site.horizontalUnit]
  if (isEmpty) arrival.site = { ...site, horizontalUnit: units, verticalUnit: site.verticalUnit ?? units }
  else if (units !== 'm')
    throw new UserError('nobody has stated the unit of the project. State it first, with "set-crs --units".')
  return 1
}

/** What --axes and --units do to a file's own x and y; undefined for nothing. A stated CRS overrules both. */
export function correctionFor(arrival: Arrival, name: string, stated: Crs | null): PointTransform | undefined {
  const isSwapped = arrival.axes === 'north-east'
  if (stated) {
    if (isSwapped) arrival.notes.push(`${name} states its CRS, so --axes was not applied to it.`)
    return undefined
  }
  const scale = planScale(arrival)
  if (isSwapped) return (x, y) => [scale * y, scale * x]
  return scale === 1 ? undefined : (x, y) => [scale * x, scale * y]
}

/** Its messages complete "The file cannot be imported: …". */
export function conversionFor(arrival: Arrival, name: string, stated: Crs | null, box: Extent): Conversion {
  const { given, site, isEmpty, notes } = arrival
  const source = given === 'local' ? site.crs && stated : (stated ?? given)
  arrival.isEmpty = false
  if (!source) {
    if (!site.crs || given === 'local') return null
    if (couldBeDegrees(box))
      throw new UserError('it states no CRS, and its positions look like degrees. Add --crs, such as EPSG:4326.')
    notes.push(`${name} states no CRS, and was taken to be in the project's.`)
    return null
  }
  if (source.geographic && !couldBeDegrees(box)) {
    throw new UserError(`its positions cannot be the degrees of ${crsLabel(source)}. Put its CRS right.`)
  }
  const target = site.crs ?? (isEmpty ? adopt(arrival, source, box) : null)
  if (target) return isSameCrs(source, target) ? null : { from: source, to: target }
  if (!isTrueToScale(source) || !isNearSite(arrival, box)) {
    throw new UserError(
      `it is in ${crsLabel(source)}, and the project is on a local grid. ` +
        'State the CRS of the project with "set-crs", or keep the numbers as they are with --crs local.',
    )
  }
  notes.push(`${name} is in ${crsLabel(source)}, and kept its numbers. If the holes are too, say so with "set-crs".`)
  return null
}

/** What brings elevations to the project's unit, from the one that the file states. */
export function levelScale({ site }: Arrival, statedMetres: number | null | undefined, conversion: Conversion): number {
  if (!site.verticalUnit) return 1
  const own = METRES_PER[site.verticalUnit]
  if (statedMetres) return statedMetres / own
  if (conversion && Math.abs((conversion.from.metresPer[0] ?? 1) / own - 1) > 0.01) {
    throw new UserError(
      `it does not say whether its elevations are in the project's ${site.verticalUnit}. Add --vertical-units.`,
    )
  }
  return 1
}
