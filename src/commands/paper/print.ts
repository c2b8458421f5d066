import { extname } from 'node:path'
import { stageOf } from '../../common/progress.ts'
import { counted } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import type { Drawing } from '../../drawing/drawing.ts'
import type { Scaled } from '../../drawing/paper/sheet.ts'
import type { OutputFile } from '../../exporting/whole-files.ts'
import type { Context, Handler } from '../command.ts'
import type { LogSheets, MapSheet, SectionSheet, SheetOutput, SheetPreview, SheetSettings } from './commands.ts'
import { logSubjects } from './logs.ts'
import { mapSubject } from './map.ts'
import { sectionDxf, sectionSubject } from './section.ts'
import { sheetOf, type Subject } from './subject.ts'

const SHEET_FORMATS = ['pdf', 'svg', 'png']

interface Printed {
  files: string[]
  pages: number
  /** Null where the pages differ, or have no scale. */
  scale: string | null
}

export function extensionAmong(file: string, offered: string[]): string {
  const extension = extname(file).slice(1).toLowerCase()
  if (offered.includes(extension)) return extension
  throw new UserError(`The name of the file must end in one of: ${offered.map((each) => `.${each}`).join(', ')}.`)
}

/** A PDF holds all the pages. Otherwise each is a file, numbered where there are several. */
async function filesOf(
  pages: Drawing[],
  title: string,
  { file, dpi }: SheetOutput,
  { progress }: Context,
): Promise<OutputFile[]> {
  const format = extensionAmong(file, SHEET_FORMATS)
  if (format === 'pdf') {
    const { writePdf } = await import('../../formats/print/pdf.ts')
    return [{ name: file, content: [writePdf(pages, title, stageOf(progress, 0.2, 1, 'Drawing'))] }]
  }
  const [{ writeSvg }, { writePng }] = await Promise.all([
    import('../../formats/print/svg.ts'),
    import('../../formats/print/png.ts'),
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

async function print(subjects: Subject[], input: SheetSettings & SheetOutput, context: Context): Promise<Printed> {
  const sheets: Scaled[] = []
  for (const subject of subjects) sheets.push(await sheetOf(subject, input, context.project))
  const files = await filesOf(
    sheets.map(({ drawing }) => drawing),
    input.title || subjects[0].title,
    input,
    context,
  )
  context.deliver(files)
  const [{ scale }] = sheets
  return {
    files: files.map(({ name }) => name),
    pages: sheets.length,
    scale: sheets.every((sheet) => sheet.scale === scale) ? scale : null,
  }
}

function describe({ files, pages, scale }: Printed): string {
  const names = files.length === 1 ? files[0] : `${files[0]} to ${files[files.length - 1]}`
  return `Wrote ${[names, pages > 1 && counted(pages, 'page'), scale].filter(Boolean).join(', ')}.`
}

export const printMap: Handler<MapSheet & SheetOutput, Printed> = {
  run: async (input, context) => print([await mapSubject(input, context)], input, context),
  describe,
}

export const printSection: Handler<SectionSheet & SheetOutput, Printed> = {
  async run(input, context) {
    if (extensionAmong(input.file, [...SHEET_FORMATS, 'dxf']) !== 'dxf')
      return print([sectionSubject(input, context.project)], input, context)
    context.deliver([{ name: input.file, content: await sectionDxf(input, context) }])
    return { files: [input.file], pages: 1, scale: null }
  },
  describe,
}

export const printLogs: Handler<LogSheets & SheetOutput, Printed> = {
  run: (input, context) => print(logSubjects(input, context.project), input, context),
  describe,
}

/** The first page, for the app to show before it prints. */
export const preview: Handler<SheetPreview, Scaled & { pages: number }> = {
  async run({ map, section, logs }, context) {
    const { project } = context
    const settings = map ?? section ?? logs
    if (!settings) throw new UserError('Choose a map, a section or logs.')
    const subjects = map
      ? [await mapSubject(map, context)]
      : section
        ? [sectionSubject(section, project)]
        : logSubjects(logs as LogSheets, project)
    return { ...(await sheetOf(subjects[0], settings, project)), pages: subjects.length }
  },
}
