// A project takes the CRS and units that its first data states, and converts later data to them.
import { isNote, note, UserError, type Fix, type Note } from '../common/notes.ts'
import { LENGTH_UNITS, METRES_PER, type LengthUnit } from '../common/units.ts'
import type { Reading } from '../formats/tables/reading.ts'
import { planDistance } from '../geometry/points.ts'
import { crsLabel, isTrueToScale, type Crs } from '../layers/crs.ts'
import { readSomePositions } from '../project/boreholes.ts'
import { hasRows } from '../project/data-tables.ts'
import type { Project } from '../project/project.ts'
import type { Site } from '../project/site.ts'
import { sortFiles, type ImportInput } from './options.ts'
import { SAME_REGION } from './axes.ts'
import { centreOf, placeTables, planUnit, sourcesOf, type GivenCrs, type Located } from './positions.ts'

/** Centimetres and the like are brought to metres. */
function unitNear(metres: number): LengthUnit {
  return LENGTH_UNITS.find((unit) => METRES_PER[unit] === metres) ?? 'm'
}

function unstatedUnit(what: string, input: Fix['input']): UserError {
  const fixes = [{ when: 'To state it', command: 'set-crs', input }]
  return new UserError(
    'unstated-unit',
    `These ${what} are in feet, and nobody has stated the unit of those in the project.`,
    { fixes },
  )
}

export function localGridError(source: Crs, ...others: Fix[]): UserError {
  const fixes = [{ when: 'To state the CRS of the project', command: 'set-crs' }, ...others]
  return new UserError('local-grid', `The positions are in ${crsLabel(source)}, and the project is on a local grid.`, {
    fixes,
  })
}

export const KEEP_NUMBERS: Fix = { when: 'To keep the numbers as they are', input: { crs: 'local' } }

export function keptNumbers(name: string, source: Crs): Note {
  const fixes = [{ when: 'If the holes are too', command: 'set-crs', input: { crs: source.code ?? null } }]
  return note('numbers-kept', `${name} is in ${crsLabel(source)}, and kept its numbers.`, { fixes })
}

/** A project that has no unit for x and y takes the first that is stated, in metres. */
export function adoptPlanUnit(site: Site, metres: number | undefined, isEmpty: boolean): Site {
  if (site.horizontalUnit || !metres) return site
  if (!isEmpty && unitNear(metres) !== 'm') throw unstatedUnit('positions', { units: null })
  return { ...site, horizontalUnit: unitNear(metres) }
}

export function siteNotes(before: Site, after: Site): Note[] {
  return [
    !before.crs && after.crs && note('crs-adopted', `The project is now in ${crsLabel(after.crs)}.`),
    !before.crs &&
      after.crs?.turnedFrom &&
      note('axes-reversed', 'Its x and y are the negatives of those in the files, so that north is up.'),
    after.verticalUnit !== before.verticalUnit &&
      note('unit-adopted', `The project's depths and elevations are now in ${after.verticalUnit}.`),
  ].filter(isNote)
}

export async function findGivenCrs(input: ImportInput, { crs }: Site): Promise<GivenCrs> {
  const { prj } = sortFiles(input)
  const text = input.crs ?? (prj && new TextDecoder().decode(prj.bytes))
  if (text === undefined) return crs?.turnedFrom
  return text.toLowerCase() === 'local' ? 'local' : (await import('../formats/crs/find.ts')).findCrs(text)
}

/** Has every reading give its depths in the unit of the site that it returns. */
export function settleVerticalUnit(project: Project, site: Site, readings: Reading[], given: GivenCrs): Site {
  const stating = readings.find((reading) => reading.verticalUnits().size > 0)
  const stated = stating && unitNear([...stating.verticalUnits().values()][0])
  const hasDepths = (['collars', 'intervals', 'picks'] as const).some((table) => hasRows(project, table))
  if (stating && site.verticalUnit === null && stated !== 'm' && hasDepths)
    throw unstatedUnit('depths', { verticalUnits: null })
  const ofCrs = typeof given === 'object' && !hasDepths ? (given.metresPer[1] ?? given.metresPer[0]) : null
  const unit = site.verticalUnit ?? stated ?? (ofCrs ? unitNear(ofCrs) : null)
  for (const reading of readings) {
    if (unit) reading.convertDepthsTo(unit)
    if (stating && unit !== 'm' && site.verticalUnit === null && reading.verticalUnits().size === 0) {
      reading.remark(
        'unit-assumed',
        `Its depths and elevations state no unit, and were taken to be in ${unit} like the others.`,
      )
    }
  }
  return { ...site, verticalUnit: unit, verticalStated: site.verticalStated || stating !== undefined }
}

/** Places the tables, and returns the site as it will then be. */
export async function settlePlan(project: Project, before: Site, tables: Located[], given: GivenCrs): Promise<Site> {
  const known = readSomePositions(project)
  const others = known.length > 0 ? centreOf(known) : undefined
  const sources = await sourcesOf(tables, given, before)
  const source = sources.find(Boolean)
  let site = before
  const isOwnWord = source && given === undefined && isTrueToScale(source)
  if (isOwnWord && !before.crs && others) {
    const { reading, rows } = tables[sources.indexOf(source)]
    if (planDistance(centreOf(rows), others) > SAME_REGION || sources.some((other) => other && other !== source))
      throw localGridError(source, KEEP_NUMBERS)
    reading.remarks.push(keptNumbers('It', source))
  } else if (source && !before.crs) {
    if (!isOwnWord)
      tables[sources.indexOf(null)]?.reading.refuse(
        'unknown-crs',
        'its x and y are in no known CRS, while another table is in degrees.',
        { when: 'For its x and y', input: { crs: null } },
      )
    if (others) throw localGridError(source)
    const [{ adoptCrs }, { withGdal }] = await Promise.all([import('./crs.ts'), import('../formats/gdal.ts')])
    const chosen = typeof given === 'object' && isTrueToScale(given) ? given : source
    site = await withGdal((gdal) => adoptCrs(gdal, before, chosen, centreOf(tables[sources.indexOf(source)].rows)))
  }
  site = adoptPlanUnit(site, tables.map(({ reading }) => planUnit(reading)).find(Boolean), !others)
  await placeTables(tables, sources, site, others)
  return site
}
