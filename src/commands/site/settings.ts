import { UserError } from '../../common/notes.ts'
import { statedSite, type SiteSettings } from '../../importing/stated-site.ts'
import { crsLabel } from '../../layers/crs.ts'
import { relocateTops } from '../../project/boreholes.ts'
import { readDataExtent } from '../../project/map-layers.ts'
import { isSameSite, readSite, updateSite, type Site } from '../../project/site.ts'
import type { Handler } from '../command.ts'

function siteInWords({ crs, horizontalUnit, verticalUnit }: Site): string {
  const units = [horizontalUnit && `x and y in ${horizontalUnit}`, verticalUnit && `elevations in ${verticalUnit}`]
  return [crs ? `in ${crsLabel(crs)}` : 'on a local grid', ...units].filter(Boolean).join(', ')
}

export const create: Handler<SiteSettings, Site> = {
  async run(input, { project }) {
    const site = await statedSite(readSite(project), input)
    project.write(() => updateSite(project, site))
    return site
  },
  describe: (site) => `Created a project ${siteInWords(site)}.`,
}

export const change: Handler<SiteSettings, Site> = {
  async run(input, { project }) {
    if (Object.values(input).every((value) => value === undefined))
      throw new UserError('nothing-given', 'Give a CRS or a unit to set.')
    const current = readSite(project)
    const site = await statedSite(current, input)
    if (site.crs?.turnedFrom && !current.crs?.turnedFrom && readDataExtent(project))
      throw new UserError(
        'south-oriented',
        `${site.crs.turnedFrom.name} counts westward and southward, so these positions would be drawn upside down. Import them into a new project in that CRS.`,
      )
    // Runs depend on the site, and would go out of date for nothing.
    if (!isSameSite(site, current)) {
      project.edit('set the CRS and units', () => {
        updateSite(project, site)
        relocateTops(project)
      })
    }
    return site
  },
  describe: (site) => `The project is now ${siteInWords(site)}. No number in it was changed.`,
}

export const show: Handler<unknown, Site> = {
  run: (_input, { project }) => readSite(project),
  describe: (site) => `The project is ${siteInWords(site)}.${site.synthetic ? ' Its data are synthetic.' : ''}`,
}
