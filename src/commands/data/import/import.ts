import { stageOf } from '../../../common/progress.ts'
import { counted } from '../../../common/text.ts'
import { UserError } from '../../../common/notes.ts'
import { HOLE_TABLES, relocateTops } from '../../../project/boreholes.ts'
import type { Project } from '../../../project/project.ts'
import { digestOf } from '../../../project/runs.ts'
import { readSite, updateSite } from '../../../project/site.ts'
import type { Context } from '../../command.ts'
import type { GisImport } from '../../gis/import-files.ts'
import type { ImportInput } from '../import-input.ts'
import { applyChanges } from './changes.ts'
import { sortFiles } from './files.ts'
import { assertReadable, gatherTables, type Entry } from './gather.ts'
import { planImport, type Plan } from './plan.ts'
import { assertSomeRowsRead, describeImport, reportPlan, type ImportReport } from './report.ts'
import { findGivenCrs } from './settle-site.ts'

export const describe = describeImport

function stateOfData(project: Project): string {
  return JSON.stringify(digestOf(project, [...HOLE_TABLES, 'picks', 'water_strikes', 'legend_codes']))
}

async function readMaps(input: ImportInput, { site, readings }: Plan, context: Context): Promise<GisImport> {
  const { maps } = sortFiles(input)
  if (maps.length === 0) return { layers: [], notes: [], save: () => [] }
  const { readGisFiles } = await import('../../gis/import-files.ts')
  const { use, axes, units, verticalUnits = units } = input
  return readGisFiles(
    maps,
    { site, withTables: readings.size > 0, crs: await findGivenCrs(input), axes, units, verticalUnits, use },
    context,
  )
}

function save({ site, changes }: Plan, { project, progress }: Context): void {
  if (JSON.stringify(site) !== JSON.stringify(readSite(project))) updateSite(project, site)
  for (const one of changes) applyChanges(project, one, stageOf(progress, 0.6, 1, 'Saving'))
  relocateTops(project)
}

export async function importEntries(entries: Entry[], input: ImportInput, context: Context): Promise<ImportReport> {
  const { project } = context
  const { files, dryRun } = input
  assertReadable(entries, input)
  const [state, before] = project.read(() => [stateOfData(project), readSite(project)] as const)
  const plan = await planImport(entries, input, context)
  const report = reportPlan(entries, plan, before)
  assertSomeRowsRead(report.tables)
  const maps = await readMaps(input, plan, context)
  const write = (): string[] => {
    if (stateOfData(project) !== state)
      throw new UserError('The project changed during the import. Nothing was imported; try again.')
    save(plan, context)
    return maps.save()
  }
  const lastNotes = dryRun
    ? []
    : project.edit(`import of ${files.length === 1 ? files[0].name : counted(files.length, 'file')}`, write)
  return { ...report, layers: maps.layers, notes: [...report.notes, ...maps.notes, ...lastNotes], dryRun }
}

export async function run(input: ImportInput, context: Context): Promise<ImportReport> {
  return importEntries(await gatherTables(input, context), input, context)
}
