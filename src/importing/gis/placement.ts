// Decides how the coordinates of an imported GIS file become the project's.
import { note, UserError, type Note } from '../../common/notes.ts'
import { METRES_PER, metresIn, type LengthUnit } from '../../common/units.ts'
import type { PointTransform } from '../../formats/crs/transform.ts'
import type { Gdal } from '../../formats/gdal.ts'
import { crsLabel, isSameCrs, isTrueToScale, type Crs } from '../../layers/crs.ts'
import { longerSide, middleOf, overlapOf, widened, type Extent } from '../../geometry/extent.ts'
import type { Site } from '../../project/site.ts'
import { adoptCrs } from '../crs.ts'
import type { GivenCrs } from '../positions.ts'
import { adoptPlanUnit, KEEP_NUMBERS, keptNumbers, localGridError } from '../site.ts'

/** The state of one import. Its first file may give the site a CRS. */
export interface Placement {
  gdal: Gdal
  site: Site
  /** Whether the project has no positions yet, and so may take a file's CRS. */
  isEmpty: boolean
  /** Around the holes and picks. */
  extent: Extent | undefined
  /** What the user says of files that state no CRS. */
  given: GivenCrs
  axes?: 'east-north' | 'north-east'
  units?: LengthUnit
  notes: Note[]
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

export function isNearSite({ extent, site }: Placement, box: Extent | undefined): boolean {
  return (
    !extent ||
    !box ||
    overlapOf(widened(extent, longerSide(extent) + inSiteUnits(site, NEARBY_METRES)), box) !== undefined
  )
}

/** What the user's unit makes of x and y that no CRS speaks for. */
function planScale(placement: Placement): number {
  const { units, given, site, isEmpty } = placement
  if (!units || site.crs || typeof given === 'object') return 1
  placement.site = adoptPlanUnit(site, METRES_PER[units], isEmpty)
  if (isEmpty) placement.site = { ...placement.site, verticalUnit: site.verticalUnit ?? units }
  return METRES_PER[units] / metresIn(placement.site.horizontalUnit)
}

/** What the user's axis order and unit do to a file's own x and y; undefined for nothing. A stated CRS overrules both. */
export function correctionFor(placement: Placement, name: string, stated: Crs | null): PointTransform | undefined {
  const isSwapped = placement.axes === 'north-east'
  if (stated) {
    if (isSwapped) placement.notes.push(note('axes-ignored', `${name} states its CRS, so its axes were not swapped.`))
    return undefined
  }
  const scale = planScale(placement)
  if (isSwapped) return (x, y) => [scale * y, scale * x]
  return scale === 1 ? undefined : (x, y) => [scale * x, scale * y]
}

/** Its messages complete "The file cannot be imported: …". */
export function conversionFor(placement: Placement, name: string, stated: Crs | null, box: Extent): Conversion {
  const { given, site, isEmpty, notes } = placement
  const source = given === 'local' ? site.crs && stated : (stated ?? given)
  placement.isEmpty = false
  if (!source) {
    if (!site.crs || given === 'local') return null
    if (couldBeDegrees(box))
      throw new UserError('degrees', 'it states no CRS, and its positions look like degrees.', {
        fixes: [{ when: 'If they are in WGS 84', input: { crs: 'EPSG:4326' } }],
      })
    notes.push(note('crs-assumed', `${name} states no CRS, and was taken to be in the project's.`))
    return null
  }
  if (source.geographic && !couldBeDegrees(box)) {
    throw new UserError('not-degrees', `its positions cannot be the degrees of ${crsLabel(source)}. Put its CRS right.`)
  }
  if (!site.crs && isEmpty) placement.site = adoptCrs(placement.gdal, site, source, middleOf(box))
  const target = placement.site.crs
  if (target) return isSameCrs(source, target) ? null : { from: source, to: target }
  if (!isTrueToScale(source) || !isNearSite(placement, box)) throw localGridError(source, KEEP_NUMBERS)
  notes.push(keptNumbers(name, source))
  return null
}

/** What brings elevations to the project's unit, from the one that the file states. */
export function levelScale(
  { site }: Placement,
  statedMetres: number | null | undefined,
  conversion: Conversion,
): number {
  if (!site.verticalUnit) return 1
  const own = METRES_PER[site.verticalUnit]
  if (statedMetres) return statedMetres / own
  if (conversion && Math.abs((conversion.from.metresPer[0] ?? 1) / own - 1) > 0.01) {
    throw new UserError(
      'unstated-unit',
      `it does not say whether its elevations are in the project's ${site.verticalUnit}.`,
      { fixes: [{ when: 'To say', input: { verticalUnits: null } }] },
    )
  }
  return 1
}
