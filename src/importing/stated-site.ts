import { UserError } from '../common/notes.ts'
import type { LengthUnit } from '../common/units.ts'
import type { NamedBytes } from '../common/file-kinds.ts'
import type { Site } from '../project/site.ts'

export interface SiteSettings {
  crs?: string
  prj?: NamedBytes
  units?: LengthUnit
  verticalUnits?: LengthUnit
}

async function withCrs(site: Site, given: string | undefined): Promise<Site> {
  if (given === undefined) return site
  if (given.toLowerCase() === 'local') return { ...site, crs: null }
  const { siteInCrs } = await import('./crs.ts')
  const { verticalUnit, ...placed } = await siteInCrs(given)
  if (placed.crs.metresPer[1] !== null) return { ...site, ...placed, verticalUnit, verticalStated: true }
  return { ...site, ...placed }
}

/** The site as the user states it. No number changes. */
export async function statedSite(current: Site, { crs, prj, units, verticalUnits }: SiteSettings): Promise<Site> {
  if (crs !== undefined && prj) throw new UserError('two-crs', 'Give either a CRS or a .prj file, not both.')
  const site = await withCrs(current, prj ? new TextDecoder().decode(prj.bytes) : crs)
  if (site.crs && units && units !== site.horizontalUnit) {
    throw new UserError('crs-unit', `${site.crs.name} is in ${site.horizontalUnit}.`, {
      fixes: [{ when: `For elevations in ${units}`, input: { verticalUnits: units } }],
    })
  }
  const horizontalUnit = units ?? site.horizontalUnit
  const verticalUnit =
    verticalUnits ?? (site.verticalStated ? site.verticalUnit : (horizontalUnit ?? site.verticalUnit))
  return { ...site, horizontalUnit, verticalUnit, verticalStated: site.verticalStated || verticalUnits !== undefined }
}
