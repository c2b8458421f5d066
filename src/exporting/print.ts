// Sheets and the report, as files.
import { stageOf } from '../common/progress.ts'
import type { Drawing } from '../drawing/drawing.ts'
import { paginateReport, type Report } from '../drawing/paper/report.ts'
import type { Scaled, Subject } from '../drawing/paper/sheet.ts'
import type { ViewContext } from '../views/layers/source.ts'
import { sheetOf, type SheetSettings } from '../views/paper/subject.ts'
import { extensionOf } from './formats.ts'
import type { OutputFile } from './whole-files.ts'

export const SHEET_FORMATS: string[] = ['pdf', 'svg', 'png']

export interface SheetTarget extends SheetSettings {
  file: string
  dpi: number
}

export interface Printout {
  files: OutputFile[]
  pages: number
  /** Null where the pages differ, or have no scale. */
  scale: string | null
}

/** A PDF holds all the pages. Otherwise each is a file, numbered where there are several. */
async function filesOf(
  pages: Drawing[],
  title: string,
  { file, dpi }: Pick<SheetTarget, 'file' | 'dpi'>,
  { progress }: ViewContext,
): Promise<OutputFile[]> {
  const format = extensionOf(file, 'A sheet', SHEET_FORMATS)
  if (format === 'pdf') {
    const { writePdf } = await import('../formats/print/pdf.ts')
    return [{ name: file, content: [writePdf(pages, title, stageOf(progress, 0.6, 1, 'Drawing'))] }]
  }
  const [{ writeSvg }, { writePng }] = await Promise.all([
    import('../formats/print/svg.ts'),
    import('../formats/print/png.ts'),
  ])
  function* contentOf(page: Drawing, index: number): Generator<string | Uint8Array> {
    progress(index / pages.length, 'Drawing')
    yield* format === 'svg' ? [writeSvg(page)] : writePng(page, dpi)
  }
  return pages.map((page, index) => ({
    name: pages.length === 1 ? file : file.replace(/(?=\.\w+$)/, `-${index + 1}`),
    content: contentOf(page, index),
  }))
}

export async function printSheets(subjects: Subject[], target: SheetTarget, context: ViewContext): Promise<Printout> {
  const sheets: Scaled[] = []
  for (const subject of subjects) sheets.push(await sheetOf(subject, target, context.project))
  const [{ scale }] = sheets
  return {
    files: await filesOf(
      sheets.map(({ drawing }) => drawing),
      target.title || subjects[0].title,
      target,
      context,
    ),
    pages: sheets.length,
    scale: sheets.every((sheet) => sheet.scale === scale) ? scale : null,
  }
}

/** The name is checked before the report is composed. */
export async function printReport(
  file: string,
  compose: () => Report | Promise<Report>,
  context: ViewContext,
): Promise<OutputFile[]> {
  const format = extensionOf(file, 'A report', ['pdf', 'html'])
  const report = await compose()
  if (format === 'pdf') return filesOf(paginateReport(report), report.title, { file, dpi: 0 }, context)
  return [{ name: file, content: (await import('../formats/print/html.ts')).writeHtml(report) }]
}
