// A project takes the CRS and units that its first data states, and converts later data to them.
import { LENGTH_UNITS, METRES_PER, type LengthUnit } from '../../../common/units.ts'
import { UserError } from '../../../common/notes.ts'
import type { Reading } from '../../../formats/tables/reading.ts'
import type { Point2 } from '../../../geometry/points.ts'
import { hasRows } from '../../../project/data-tables.ts'
import type { Project } from '../../../project/project.ts'
import type { Site } from '../../../project/site.ts'
import type { ImportInput } from '../import-input.ts'
import { sortFiles } from './files.ts'
import { centreOf, crsToAdopt, placeTables, planUnit, sourcesOf, type GivenCrs, type Located } from './place.ts'

/** Centimetres and the like are brought to metres. */
function unitNear(metres: number): LengthUnit {
  return LENGTH_UNITS.find((unit) => METRES_PER[unit] === metres) ?? 'm'
}

function centreOfProject({ db }: Project): Point2 | undefined {
  const some = db
    .prepare<[], { x: number; y: number }>('SELECT x, y FROM collars UNION ALL SELECT x, y FROM picks LIMIT 2000')
    .all()
  return some.length > 0 ? centreOf(some) : undefined
}

export async function findGivenCrs(input: ImportInput): Promise<GivenCrs> {
  const { prj } = sortFiles(input)
  const text = input.crs ?? (prj && new TextDecoder().decode(prj.bytes))
  if (text === undefined) return undefined
  return text.toLowerCase() === 'local' ? 'local' : (await import('../../../formats/crs/find.ts')).findCrs(text)
}

/** Has every reading give its depths in the unit that it returns. */
export function settleVerticalUnit(
  project: Project,
  site: Site,
  readings: Reading[],
  given: GivenCrs,
): LengthUnit | null {
  const stating = readings.find((reading) => reading.verticalUnits().size > 0)
  const stated = stating && unitNear([...stating.verticalUnits().values()][0])
  const hasDepths = (['collars', 'intervals', 'picks'] as const).some((table) => hasRows(project, table))
  if (stating && site.verticalUnit === null && stated !== 'm' && hasDepths) {
    stating.refuse(
      'its depths are in feet, and nobody has stated the unit of those in the project. State it first, with "set-crs --vertical-units".',
    )
  }
  const ofCrs = typeof given === 'object' && !hasDepths ? (given.metresPer[1] ?? given.metresPer[0]) : null
  const unit = site.verticalUnit ?? stated ?? (ofCrs ? unitNear(ofCrs) : null)
  for (const reading of readings) {
    if (unit) reading.convertDepthsTo(unit)
    if (stating && unit !== 'm' && site.verticalUnit === null && reading.verticalUnits().size === 0) {
      reading.remarks.push(`Its depths and elevations state no unit, and were taken to be in ${unit} like the others.`)
    }
  }
  return unit
}

/** Places the tables, and returns the site as it will then be. */
export async function settlePlan(project: Project, before: Site, tables: Located[], given: GivenCrs): Promise<Site> {
  const others = centreOfProject(project)
  const sources = sourcesOf(tables, given)
  const crs = before.crs ? undefined : await crsToAdopt(tables, given, sources)
  let site = before
  if (crs) {
    if (others)
      throw new UserError(
        'The project holds data on a local grid, so positions in a CRS cannot be converted to it. State its CRS first, with "set-crs".',
      )
    const adopted = (await import('../../site/crs.ts')).siteFor(crs)
    site = { ...before, ...adopted, verticalUnit: before.verticalUnit ?? adopted.verticalUnit }
  } else if (before.horizontalUnit === null) {
    const stated = tables.map(({ reading }) => planUnit(reading)).find(Boolean)
    if (stated && others && unitNear(stated) !== 'm') {
      throw new UserError(
        'These positions are in feet, and nobody has stated the unit of those in the project. State it first, with "set-crs --units".',
      )
    }
    site = { ...before, horizontalUnit: stated ? unitNear(stated) : null }
  }
  await placeTables(tables, sources, site, others)
  return site
}
