// From files to tables, each with the layout by which it is to be read.
import { FIELDS, KIND_TITLES, type Kind, type Layout } from '../../../boreholes/table-kinds.ts'
import { UserError } from '../../../common/notes.ts'
import { columnHeaded, type Mapping } from '../../../formats/tables/columns.ts'
import { plainKey } from '../../../common/words.ts'
import { guessLayout } from '../../../formats/tables/layout.ts'
import { missingFields } from '../../../formats/tables/needs.ts'
import { readTables } from '../../../formats/tables/read.ts'
import { sourceOf } from '../../../formats/tables/sheet.ts'
import type { Table } from '../../../formats/tables/table.ts'
import type { Context } from '../../command.ts'
import type { ImportInput } from '../import-input.ts'
import { sortFiles } from './files.ts'
import { matchHoleColumns } from './hole-columns.ts'

export interface Entry {
  table: Table
  /** Undefined where the table is passed over. */
  layout?: Layout
  /** The user has settled the layout in the app. */
  corrected: boolean
  remarks: string[]
}

function parseMapping(text: string): Mapping {
  const [, name = '', header] = /^([^=]+)=(.+)$/s.exec(text) ?? []
  const field = FIELDS.find((candidate) => plainKey(candidate) === plainKey(name))
  if (field) return [field, header]
  throw new UserError(`--map ${text}: give FIELD=HEADER, where FIELD is one of ${FIELDS.join(', ')}.`)
}

function headersOf({ columns }: Table): string {
  return columns
    .map(({ header }) => header)
    .filter(Boolean)
    .slice(0, 40)
    .join(', ')
}

function keepSheets(tables: Table[], wanted: string[]): Table[] {
  if (wanted.length === 0) return tables
  const names = tables.flatMap(({ name }) => name ?? [])
  const isAmong = (list: string[], name: string): boolean => list.some((other) => plainKey(other) === plainKey(name))
  const missing = wanted.find((name) => !isAmong(names, name))
  if (missing !== undefined)
    throw new UserError(`There is no sheet "${missing}". The sheets are: ${names.join(', ') || 'none'}.`)
  return tables.filter(({ name }) => name === undefined || isAmong(wanted, name))
}

/** "Intervals" may have coordinates, and "picks" may be tops. A table that cannot be the given kind keeps its own. */
function layoutAs(table: Table, mappings: Mapping[], kind: Kind | undefined): Layout | undefined {
  const own = guessLayout(table, mappings)
  if (kind === undefined || (kind === 'intervals' && own?.kind === 'flat')) return own
  const given = guessLayout(table, mappings, kind)
  const fits = (layout?: Layout): boolean => layout !== undefined && missingFields(layout).length === 0
  return !fits(given) && fits(own) && table.hasHeader ? own : given
}

function layoutOf(
  table: Table,
  number: number,
  input: ImportInput,
  mappings: Mapping[],
): Omit<Entry, 'table' | 'remarks'> {
  const correction = input.corrections?.find((one) => one.table === number)
  if (correction) {
    const { kind, columns, properties = [] } = correction
    if ([...Object.values(columns ?? {}), ...properties].some((column) => column >= table.columns.length)) {
      throw new UserError(`${sourceOf(table)} has only ${table.columns.length} columns.`)
    }
    if (kind === null) return { corrected: true }
    return {
      layout: columns
        ? { kind, columns, properties }
        : guessLayout({ ...table, layout: kind === table.layout?.kind ? table.layout : undefined }, mappings, kind),
      corrected: true,
    }
  }
  const layout = table.rows.length === 0 ? undefined : layoutAs(table, mappings, input.as)
  const chosen = input.property.map((header) => columnHeaded(table, header)).filter((column) => column >= 0)
  return { layout: layout && chosen.length > 0 ? { ...layout, properties: chosen } : layout, corrected: false }
}

/** A dropped folder also holds photographs and reports. The app lists them as passed over. */
function unreadable(file: string, error: unknown): Table[] {
  if (!(error instanceof UserError)) throw error
  return [{ file, rows: [], columns: [], hasHeader: false, remarks: [error.message] }]
}

export async function gatherTables(input: ImportInput, { project, progress }: Context): Promise<Entry[]> {
  const files = sortFiles(input).tables
  const mappings = input.map.map(parseMapping)
  const named = [...mappings.map(([, header]) => header), ...input.property]
  const found: Table[] = []
  for (const [index, file] of files.entries()) {
    progress(0.3 * (index / files.length), `Reading ${file.name}`)
    const tables = readTables(file, input.encoding, named)
    found.push(...(await (input.corrections ? tables.catch((error: unknown) => unreadable(file.name, error)) : tables)))
  }
  const tables = keepSheets(found, input.sheet)
  const unknown = named.find((header) => tables.every((table) => columnHeaded(table, header) < 0))
  if (unknown !== undefined) {
    const lists = tables.map((table) => `\n  ${sourceOf(table)}: ${headersOf(table)}`)
    throw new UserError(
      `No table has a column "${unknown}". If the headers are garbled, add --encoding.${lists.join('')}`,
    )
  }
  const entries = tables.map((table, number): Entry => ({
    table,
    remarks: [...(table.remarks ?? [])],
    ...layoutOf(table, number, input, mappings),
  }))
  if (input.as && entries.length === 1 && !['tops', 'flat', input.as].includes(entries[0].layout?.kind ?? input.as)) {
    entries[0].layout = guessLayout(tables[0], mappings, input.as)
  }
  matchHoleColumns(entries, mappings, input.as, project)
  return entries
}

/** Why a table cannot be read as it stands; undefined if it can. */
export function problemWith({ table, layout }: Entry): string | undefined {
  if (table.rows.length === 0) return table.remarks?.[0] ?? 'it has no rows of data.'
  const has = table.hasHeader
    ? `Its columns are: ${headersOf(table)}.`
    : 'It has no header; --map takes column numbers too.'
  if (!layout) return `its columns do not show what kind of table it is. Add --as KIND, or --map FIELD=HEADER. ${has}`
  const missing = missingFields(layout)
  if (missing.length === 0) return undefined
  const options = missing.map((field) => `--map ${field}=HEADER`).join(' ')
  return `as ${KIND_TITLES[layout.kind].toLowerCase()} it lacks ${missing.join(' and ')}. Add ${options}, or --as another kind. ${has}`
}

/** A sheet of notes may be passed over. A whole file may be only once the user has seen that in the app. */
export function assertReadable(entries: Entry[], input: ImportInput): void {
  const isFaulty = (entry: Entry): boolean =>
    (entry.layout !== undefined || !entry.corrected) && problemWith(entry) !== undefined
  const groups = input.corrections ? [entries] : [...Map.groupBy(entries, ({ table }) => table.file).values()]
  const mayAllGo = input.corrections !== undefined && sortFiles(input).maps.length > 0
  const fatal = groups.flatMap((group) =>
    group.filter((entry) => isFaulty(entry) && (entry.corrected || (!mayAllGo && group.every(isFaulty)))),
  )
  if (fatal.length > 0)
    throw new UserError(fatal.map((entry) => `${sourceOf(entry.table)}: ${problemWith(entry)}`).join('\n'))
}
