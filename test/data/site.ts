import { strToU8, zipSync } from 'fflate'
import type { InputOf } from '../../src/commands/table.ts'
import { selectRows, SHOWN_COLUMNS, type DataTable } from '../../src/project/data-tables.ts'
import { inWords } from '../../src/commands/wording.ts'
import { UserError } from '../../src/common/notes.ts'
import { scratchProject } from '../support/scratch.ts'

type Files = Record<string, string | Uint8Array>
type Options = Omit<InputOf<'import'>, 'files'>

export function filesOf(files: Files) {
  return Object.entries(files).map(([name, content]) => ({
    name,
    bytes: typeof content === 'string' ? strToU8(content) : content,
  }))
}

/** Throws the error again, as the command line words it. */
export function worded(error: unknown): never {
  throw error instanceof UserError ? Object.assign(error, { message: inWords(error.note) }) : error
}

/** A project, with short ways to import text and to see a table as sorted lines of `a|b|c`. */
export async function dataSite(files?: Files, options?: Options) {
  const project = await scratchProject()
  const add = (more: Files, settings: Options = {}) =>
    project.call('import', { files: filesOf(more), ...settings }).catch(worded)
  const line = (table: DataTable, row: object) =>
    SHOWN_COLUMNS[table]
      .map(({ key }) => (row as Record<string, string>)[key] ?? '')
      .join('|')
      .replace(/\|+$/, '')
  const rows = (table: DataTable) =>
    project.open((open) =>
      selectRows(open, table)
        .map((row) => line(table, row))
        .sort(),
    )
  const report = files && (await add(files, options))
  return {
    ...project,
    add,
    rows,
    report: report!,
    notes: report?.tables.flatMap(({ notes }) => notes.map(inWords)).join('\n') ?? '',
  }
}

export const COLLARS = 'hole_id,x,y,z\nA,1000,2000,50\nB,1100,2000,60\n'

export function workbook(sheets: Record<string, (string | number | null)[][]>) {
  const names = Object.keys(sheets)
  const cell = (value: string | number | null, column: number, row: number) => {
    const at = `r="${String.fromCharCode(65 + column)}${row + 1}"`
    if (value === null) return ''
    return typeof value === 'number'
      ? `<c ${at}><v>${value}</v></c>`
      : `<c ${at} t="inlineStr"><is><t>${value}</t></is></c>`
  }
  const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
  const links = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships'
  const parts = {
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${links}"><sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="s${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, at) => `<Relationship Id="s${at}" Type="${links}/worksheet" Target="worksheets/sheet${at}.xml"/>`).join('')}</Relationships>`,
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/worksheets/sheet${at}.xml`,
        `<worksheet ${main}><sheetData>${sheets[name].map((cells, row) => `<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row)).join('')}</row>`).join('')}</sheetData></worksheet>`,
      ]),
    ),
  }
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])))
}

/** An AGS4 file of these groups, each given as CSV. */
export function ags(groups: Record<string, string>) {
  const line = (start: string, text: string) => [start, ...text.split(',')].map((cell) => `"${cell}"`).join(',')
  return Object.entries(groups)
    .flatMap(([name, text]) => [
      line('GROUP', name),
      ...text.split('\n').map((row, at) => line(at ? 'DATA' : 'HEADING', row)),
    ])
    .join('\n')
}

/** One hole whose units are only tags and weathering grades. */
export const RAW_SITE = ags({
  LOCA: 'LOCA_ID,LOCA_NATE,LOCA_NATN,LOCA_GL\nA,1000,2000,50',
  GEOL: `LOCA_ID,GEOL_TOP,GEOL_BASE,GEOL_GEOL,GEOL_DESC
A,0,0.5,Q,Grey CONCRETE
A,0.5,3,Q,Loose SAND (FILL)
A,3,6,Q,Soft CLAY (ALLUVIUM)
A,6,10,Q,Dense SAND
A,10,30,L,Pink GRANITE`,
  WETH: 'LOCA_ID,WETH_TOP,WETH_BASE,WETH_WETH\nA,10,14,V\nA,14,18,III\nA,18,18.5,III/IV\nA,18.5,25,II\nA,25,25.3,IV\nA,25.3,30,II',
  ISPT: 'LOCA_ID,ISPT_TOP,ISPT_MAIN,ISPT_NVAL\nA,4,,8\nA,7,50,\nA,8,50,',
  MOND: 'LOCA_ID,MONG_DIS,MOND_DTIM,MOND_TYPE,MOND_RDNG\nA,8,2024-03-01,WDEP,2\nA,8,2024-04-01,WDEP,2.6',
})
