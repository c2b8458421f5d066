import type { LengthUnit } from '../../common/units.ts'
import { UserError } from '../../common/notes.ts'
import { findCrs } from '../../formats/crs/find.ts'
import { isTrueToScale, unitOfLength, type Crs } from '../../layers/crs.ts'
import type { Site } from '../../project/site.ts'

function unitOf(metres: number, { name }: Crs): LengthUnit {
  const unit = unitOfLength(metres)
  if (unit) return unit
  throw new UserError(`${name} is in neither metres nor feet. Choose a CRS that is, and convert as you import.`)
}

/** What a project in this CRS stores. Unless the CRS says otherwise, elevations share the unit of x and y. */
export function siteFor(crs: Crs): { crs: Crs; horizontalUnit: LengthUnit; verticalUnit: LengthUnit } {
  const [horizontal, vertical] = crs.metresPer
  if (horizontal === null || !isTrueToScale(crs)) {
    throw new UserError(
      `Distances in ${crs.name} are not true lengths, so it cannot be modelled in. Give the project a national grid ` +
        `or a UTM zone, and import with --crs ${crs.code ?? 'and this CRS'} to have the positions projected.`,
    )
  }
  return { crs, horizontalUnit: unitOf(horizontal, crs), verticalUnit: unitOf(vertical ?? horizontal, crs) }
}

export async function siteInCrs(given: string): Promise<Omit<Site, 'synthetic'>> {
  return siteFor(await findCrs(given))
}
