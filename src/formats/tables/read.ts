import { assertFileSize } from '../../common/file-limits.ts'
import { UserError } from '../../common/notes.ts'
import type { NamedBytes } from '../../common/file-kinds.ts'
import { groupOfSheet, isAgs, readGroups } from './ags/groups.ts'
import { agsTables } from './ags/tables.ts'
import { readDelimited } from './delimited.ts'
import { gefTables, isGef } from './gef.ts'
import { isLas, lasTable } from './las.ts'
import { assertWithinLimits } from './sheet.ts'
import { findTable, type Table } from './table.ts'
import { countOf, readText } from './text.ts'

const AS_TABLES = 'Save its tables as XLSX, CSV or AGS.'
const AS_MAP = 'Save it as GeoPackage, Shapefile, GeoJSON or DXF.'

/** Formats that users have and that are not read, by their names or their first bytes. */
const UNREAD: { format: string; advice: string; name?: RegExp; start?: RegExp }[] = [
  { format: 'DIGGS', advice: AS_TABLES, name: /\.diggs$/i, start: /<(\w+:)?Diggs\b/ },
  { format: 'BRO XML', advice: 'Download it as GEF.', start: /^[^]{0,3}<\?xml[^]*broservices\.nl/ },
  { format: 'an old Excel workbook', advice: AS_TABLES, name: /\.xlsb?$/i },
  { format: 'an OpenDocument spreadsheet', advice: AS_TABLES, name: /\.ods$/i },
  { format: 'an Access or gINT database', advice: AS_TABLES, name: /\.(mdb|accdb|gpj)$/i },
  { format: 'DLIS', advice: 'Save it as LAS 2.', name: /\.d?lis$/i },
  { format: 'a lidar point cloud', advice: 'Make a GeoTIFF of the ground from it.', start: /^LASF/ },
  { format: 'KML', advice: AS_MAP, name: /\.km[lz]$/i },
  { format: 'DWG', advice: AS_MAP, name: /\.dwg$/i },
  { format: 'PDF', advice: 'Ask for the data as AGS, XLSX or CSV.', start: /^%PDF/ },
  { format: 'XML', advice: AS_TABLES, start: /^[^]{0,3}<\?xml/ },
]

function tablesInText(name: string, text: string, namedHeaders?: string[]): Table[] {
  if (isGef(text)) return gefTables(name, text)
  if (isLas(text)) return [lasTable(name, text)]
  if (!/\.ags$/i.test(name) && !isAgs(text)) return [findTable(readDelimited(name, text), namedHeaders)]
  assertWithinLimits(name, 0, countOf('","', text))
  return agsTables(name, readGroups(text))
}

/** Every table in a text file, a workbook or an AGS, GEF or LAS file. `namedHeaders` are those that the user has said are there. */
export async function readTables(
  { name, bytes }: NamedBytes,
  encoding?: string,
  namedHeaders?: string[],
): Promise<Table[]> {
  assertFileSize(name, bytes.length)
  const start = new TextDecoder('latin1').decode(bytes.subarray(0, 2000))
  const unread = UNREAD.find((known) => known.name?.test(name) || known.start?.test(start))
  if (unread)
    throw new UserError('unread-format', `${name} is ${unread.format}, which cannot be read. ${unread.advice}`)
  if (/\.xls[xm]$/i.test(name)) {
    const { readWorkbook } = await import('./workbook.ts')
    const sheets = await readWorkbook(name, bytes)
    const groups = sheets.flatMap((sheet) => groupOfSheet(sheet) ?? [])
    return groups.length > 0 ? agsTables(name, groups) : sheets.map((sheet) => findTable(sheet, namedHeaders))
  }
  const { text, remarks } = readText(name, bytes, encoding)
  const [first, ...others] = tablesInText(name, text, namedHeaders)
  return [{ ...first, remarks: [...(first.remarks ?? []), ...remarks] }, ...others]
}
