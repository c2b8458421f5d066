import { UserError } from '../common/notes.ts'
import type { LengthUnit } from '../common/units.ts'
import { describeCrs, findCrs, northOriented } from '../formats/crs/find.ts'
import { pointTransform } from '../formats/crs/transform.ts'
import { withGdal, type Gdal } from '../formats/gdal.ts'
import type { Point2 } from '../geometry/points.ts'
import { isTrueToScale, unitOfLength, utmCodeAt, WGS84, type Crs } from '../layers/crs.ts'
import type { Site } from '../project/site.ts'

function unitOf(metres: number, { name }: Crs): LengthUnit {
  const unit = unitOfLength(metres)
  if (unit) return unit
  throw new UserError(
    'crs-unit',
    `${name} is in neither metres nor feet. Choose a CRS that is, and convert as you import.`,
  )
}

/** What a project in this CRS stores. Unless the CRS says otherwise, elevations share the unit of x and y. */
export function siteFor(crs: Crs): { crs: Crs; horizontalUnit: LengthUnit; verticalUnit: LengthUnit } {
  const [horizontal, vertical] = crs.metresPer
  if (horizontal === null || !isTrueToScale(crs)) {
    throw new UserError(
      'not-to-scale',
      `Distances in ${crs.name} are not true lengths, so it cannot be modelled in. Give the project a national grid or a UTM zone.`,
      { fixes: [{ when: 'To have such positions projected', command: 'import', input: { crs: crs.code ?? null } }] },
    )
  }
  return { crs, horizontalUnit: unitOf(horizontal, crs), verticalUnit: unitOf(vertical ?? horizontal, crs) }
}

/** An empty project takes the CRS of its first data or, where that is not true to scale, the UTM zone at its middle. */
export function adoptCrs(gdal: Gdal, site: Site, source: Crs, middle: Point2): Site {
  const utm = (): Crs => describeCrs(gdal, utmCodeAt(...pointTransform(source, WGS84)(...middle))) as Crs
  const adopted = siteFor(isTrueToScale(source) ? northOriented(gdal, source) : utm())
  return { ...site, ...adopted, verticalUnit: site.verticalUnit ?? adopted.verticalUnit }
}

export async function siteInCrs(given: string): Promise<ReturnType<typeof siteFor>> {
  const crs = await findCrs(given)
  return siteFor(await withGdal((gdal) => northOriented(gdal, crs)))
}
