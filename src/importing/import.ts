import { UserError, type Note } from '../common/notes.ts'
import { stageOf } from '../common/progress.ts'
import { counted } from '../common/text.ts'
import { sourceOf } from '../formats/tables/sheet.ts'
import { relocateTops } from '../project/boreholes.ts'
import { SHOWN_COLUMNS } from '../project/data-tables.ts'
import type { Project } from '../project/project.ts'
import { digestOf } from '../project/runs.ts'
import { isSameSite, readSite, updateSite } from '../project/site.ts'
import { recodeUnits } from '../project/unit-rules.ts'
import { applyChanges } from './changes.ts'
import type { GisImport } from './gis/files.ts'
import { piecesNotes, savePieces } from './interpretation.ts'
import { sortFiles, type ImportContext, type ImportInput } from './options.ts'
import { planImport, type ImportPlan } from './plan.ts'
import { assertSomeRowsRead, reportPlan, type ImportReport } from './report.ts'
import { findGivenCrs } from './site.ts'
import { assertReadable, gatherTables, type FoundTable } from './tables.ts'

function stateOfData(project: Project): string {
  return JSON.stringify(digestOf(project, ['site', ...Object.keys(SHOWN_COLUMNS)]))
}

async function readMaps(
  input: ImportInput,
  { site, readings }: ImportPlan,
  context: ImportContext,
): Promise<GisImport> {
  const { maps } = sortFiles(input)
  if (maps.length === 0) return { layers: [], read: [], notes: [], skipped: [], save: () => [] }
  const { readGisFiles } = await import('./gis/files.ts')
  const { use, stratum, axes, units, verticalUnits = units } = input
  return readGisFiles(
    maps,
    {
      site,
      taken: new Set(readings.keys().map(({ table }) => sourceOf(table))),
      crs: await findGivenCrs(input, site),
      axes,
      units,
      verticalUnits,
      use,
      stratum,
      isLenient: input.corrections !== undefined,
    },
    context,
  )
}

function save({ pieces, site, changes }: ImportPlan, { project, progress }: ImportContext): void {
  if (!isSameSite(site, readSite(project))) updateSite(project, site)
  for (const one of changes) applyChanges(project, one, stageOf(progress, 0.6, 1, 'Saving'))
  relocateTops(project)
  recodeUnits(project)
  savePieces(project, pieces)
}

export async function importEntries(
  entries: FoundTable[],
  input: ImportInput,
  context: ImportContext,
): Promise<ImportReport> {
  const { project } = context
  const { files, dryRun } = input
  assertReadable(entries, input)
  const [state, before] = project.read(() => [stateOfData(project), readSite(project)] as const)
  const plan = await planImport(entries, input, context)
  const report = reportPlan(entries, plan, before)
  assertSomeRowsRead([...plan.readings.values()])
  const maps = await readMaps(input, plan, context)
  const skipped = [...report.skipped, ...maps.skipped]
  if (report.tables.length + maps.layers.length + report.changes.length === 0 && skipped.length > 0)
    throw UserError.of(skipped[0].reason)
  const write = (): Note[] => {
    if (stateOfData(project) !== state)
      throw new UserError('project-changed', 'The project changed during the import. Nothing was imported; try again.')
    save(plan, context)
    return maps.save()
  }
  const lastNotes = dryRun
    ? []
    : project.edit(`import of ${files.length === 1 ? files[0].name : counted(files.length, 'file')}`, write)
  return {
    ...report,
    skipped,
    layers: maps.layers,
    notes: [...report.notes, ...piecesNotes(plan.pieces), ...maps.notes, ...lastNotes],
    dryRun,
  }
}

export async function importFiles(input: ImportInput, context: ImportContext): Promise<ImportReport> {
  return importEntries(await gatherTables(input, context), input, context)
}
