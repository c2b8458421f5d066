import type { z } from 'zod'
import { UserError } from '../../common/notes.ts'
import { crsLabel } from '../../layers/crs.ts'
import { relocateTops } from '../../project/boreholes.ts'
import { readSite, updateSite, type Site } from '../../project/site.ts'
import type { Handler } from '../command.ts'
import type { siteInput } from './commands.ts'

type SiteInput = z.output<typeof siteInput>

async function withCrs(site: Site, given: string | undefined): Promise<Site> {
  if (given === undefined) return site
  if (given.toLowerCase() === 'local') return { ...site, crs: null }
  const { siteInCrs } = await import('./crs.ts')
  const { verticalUnit, ...placed } = await siteInCrs(given)
  const statesVertical = placed.crs?.metresPer[1] !== null
  return { ...site, ...placed, verticalUnit: statesVertical ? verticalUnit : (site.verticalUnit ?? verticalUnit) }
}

async function revised(current: Site, { crs, prj, units, verticalUnits }: SiteInput): Promise<Site> {
  if (crs !== undefined && prj) throw new UserError('Give either a CRS or a .prj file, not both.')
  const site = await withCrs(current, prj ? new TextDecoder().decode(prj.bytes) : crs)
  if (site.crs && units && units !== site.horizontalUnit) {
    throw new UserError(
      `${site.crs.name} is in ${site.horizontalUnit}. For elevations in ${units}, use --vertical-units.`,
    )
  }
  const horizontalUnit = units ?? site.horizontalUnit
  return { ...site, horizontalUnit, verticalUnit: verticalUnits ?? site.verticalUnit ?? horizontalUnit }
}

function inWords({ crs, horizontalUnit, verticalUnit }: Site): string {
  const units = [horizontalUnit && `x and y in ${horizontalUnit}`, verticalUnit && `elevations in ${verticalUnit}`]
  return [crs ? `in ${crsLabel(crs)}` : 'on a local grid', ...units].filter(Boolean).join(', ')
}

export const create: Handler<SiteInput, Site> = {
  async run(input, { project }) {
    const site = await revised(readSite(project), input)
    project.write(() => updateSite(project, site))
    return site
  },
  describe: (site) => `Created a project ${inWords(site)}.`,
}

export const change: Handler<SiteInput, Site> = {
  async run(input, { project }) {
    if (Object.values(input).every((value) => value === undefined)) throw new UserError('Give a CRS or a unit to set.')
    const current = readSite(project)
    const site = await revised(current, input)
    // Runs depend on the site, and would go out of date for nothing.
    if (JSON.stringify(site) !== JSON.stringify(current)) {
      project.edit('set the CRS and units', () => {
        updateSite(project, site)
        relocateTops(project)
      })
    }
    return site
  },
  describe: (site) => `The project is now ${inWords(site)}. No number in it was changed.`,
}

export const show: Handler<unknown, Site> = {
  run: (_input, { project }) => readSite(project),
  describe: (site) => `The project is ${inWords(site)}.${site.synthetic ? ' Its data are synthetic.' : ''}`,
}
