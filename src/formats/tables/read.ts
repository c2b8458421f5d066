import { assertFileSize } from '../../common/file-limits.ts'
import { UserError } from '../../common/notes.ts'
import type { NamedBytes } from '../maps/file-kinds.ts'
import { groupOfSheet, isAgs, readGroups } from './ags/groups.ts'
import { agsTables } from './ags/tables.ts'
import { readDelimited } from './delimited.ts'
import { assertWithinLimits } from './sheet.ts'
import { findTable, type Table } from './table.ts'
import { countOf, readText } from './text.ts'

/** Every table in a text file, a workbook or an AGS file. `namedHeaders` are those that the user has said are there. */
export async function readTables(
  { name, bytes }: NamedBytes,
  encoding?: string,
  namedHeaders?: string[],
): Promise<Table[]> {
  assertFileSize(name, bytes.length)
  if (/\.(xls|xlsb|ods|mdb|accdb)$/i.test(name))
    throw new UserError('unread-format', `${name} is in a format that cannot be read. Save its tables as XLSX or CSV.`)
  if (/\.(kml|kmz|dwg)$/i.test(name))
    throw new UserError(
      'unread-format',
      `${name} is in a format that cannot be read. Save it as GeoPackage, Shapefile, GeoJSON or DXF.`,
    )
  if (/\.xls[xm]$/i.test(name)) {
    const { readWorkbook } = await import('./workbook.ts')
    const sheets = await readWorkbook(name, bytes)
    const groups = sheets.flatMap((sheet) => groupOfSheet(sheet) ?? [])
    return groups.length > 0 ? agsTables(name, groups) : sheets.map((sheet) => findTable(sheet, namedHeaders))
  }
  const text = readText(name, bytes, encoding)
  if (!/\.ags$/i.test(name) && !isAgs(text)) return [findTable(readDelimited(name, text), namedHeaders)]
  assertWithinLimits(name, 0, countOf('","', text))
  return agsTables(name, readGroups(text))
}
