import { UserError } from '../../common/notes.ts'
import { counted } from '../../common/text.ts'
import type { Report } from '../../drawing/paper/report.ts'
import type { Scaled, Subject } from '../../drawing/paper/sheet.ts'
import { extensionOf } from '../../exporting/formats.ts'
import { printReport, printSheets, SHEET_FORMATS, type Printout, type SheetTarget } from '../../exporting/print.ts'
import type { DesignRequest } from '../../views/data/design-values.ts'
import { sectionOutlines } from '../../views/handover/solids.ts'
import { crossSectionSubjects } from '../../views/paper/cross-sections.ts'
import { logSubjects, type LogSheets } from '../../views/paper/logs.ts'
import { mapSubject, type MapChoice } from '../../views/paper/map.ts'
import { resultSubjects, waterSubject, type WaterChoice } from '../../views/paper/results.ts'
import { sectionDxf, sectionSubject, type SectionChoice } from '../../views/paper/section.ts'
import { sheetOf } from '../../views/paper/subject.ts'
import { composeReport, type ReportChoice } from '../../views/report/report.ts'
import { delivered, type Delivered, type Handler, type Context } from '../command.ts'
import type { SheetPreview } from './commands.ts'

function describe({ files, pages, scale }: Delivered<Printout>): string {
  const names = files.length === 1 ? files[0] : `${files[0]} to ${files[files.length - 1]}`
  return `Wrote ${[names, pages > 1 && counted(pages, 'page'), scale].filter(Boolean).join(', ')}.`
}

function printing<Choice>(
  subjectsOf: (choice: Choice, context: Context) => Subject[] | Promise<Subject[]>,
): Handler<Choice & SheetTarget, Delivered<Printout>> {
  return {
    run: async (input, context) =>
      delivered(await printSheets(await subjectsOf(input, context), input, context), context),
    describe,
  }
}

export const printMap = printing(async (choice: MapChoice, context) => [await mapSubject(choice, context)])
export const printCrossSections = printing(crossSectionSubjects)
export const printLogs = printing((choice: LogSheets, { project }) => logSubjects(choice, project))
export const printResults = printing((choice: DesignRequest, { project }) => resultSubjects(choice, project))
export const printWater = printing((choice: WaterChoice, { project }) => [waterSubject(choice, project)])

export const printSection: Handler<SectionChoice & SheetTarget & { outlines: boolean }, Delivered<Printout>> = {
  async run(input, context) {
    const formats = input.outlines ? ['dxf'] : [...SHEET_FORMATS, 'dxf']
    const dxf = input.outlines ? sectionOutlines : sectionDxf
    const printout =
      extensionOf(input.file, 'A section', formats) === 'dxf'
        ? { files: [{ name: input.file, content: await dxf(input, context) }], pages: 1, scale: null }
        : await printSheets([sectionSubject(input, context.project)], input, context)
    return delivered(printout, context)
  },
  describe,
}

/** The first page, for the app to show before it prints. */
export const previewSheet: Handler<SheetPreview, Scaled & { pages: number }> = {
  async run({ map, section, logs }, context) {
    const { project } = context
    const settings = map ?? section ?? logs
    if (!settings) throw new UserError('nothing-given', 'Choose a map, a section or logs.')
    const subjects = map
      ? [await mapSubject(map, context)]
      : section
        ? [sectionSubject(section, project)]
        : logSubjects(logs as LogSheets, project)
    return { ...(await sheetOf(subjects[0], settings, project)), pages: subjects.length }
  },
}

export const previewReport: Handler<ReportChoice, Report> = { run: composeReport }

export const report: Handler<ReportChoice & { file: string }, { file: string }> = {
  async run({ file, ...choice }, context) {
    context.deliver(await printReport(file, () => composeReport(choice, context), context))
    return { file }
  },
  describe: ({ file }) => `Wrote ${file}.`,
}
