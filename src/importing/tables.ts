// From files to tables, each with the layout by which it is to be read.
import { FIELDS, missingFields, TABLE_KINDS, type TableLayout, type TableKind } from '../boreholes/table-kinds.ts'
import { note, UserError, type Note } from '../common/notes.ts'
import { plainKey } from '../common/words.ts'
import { columnHeaded, type Mapping } from '../formats/tables/columns.ts'
import { guessLayout } from '../formats/tables/layout.ts'
import { readTables } from '../formats/tables/read.ts'
import { sourceOf, tableError } from '../formats/tables/sheet.ts'
import type { Table } from '../formats/tables/table.ts'
import { matchHoleColumns } from './hole-columns.ts'
import { sortFiles, type ImportContext, type ImportInput } from './options.ts'

export interface FoundTable {
  table: Table
  /** Undefined where the table is passed over. */
  layout?: TableLayout
  /** The user has settled the layout in the app. */
  corrected: boolean
  remarks: Note[]
}

function parseMapping(text: string): Mapping {
  const [, name = '', header] = /^([^=]+)=(.+)$/s.exec(text) ?? []
  const field = FIELDS.find((candidate) => plainKey(candidate) === plainKey(name))
  if (field) return [field, header]
  throw new UserError('unknown-field', `"${text}" is not FIELD=HEADER, where FIELD is one of ${FIELDS.join(', ')}.`)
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
    throw new UserError(
      'unknown-sheet',
      `There is no sheet "${missing}". The sheets are: ${names.join(', ') || 'none'}.`,
    )
  return tables.filter(({ name }) => name === undefined || isAmong(wanted, name))
}

/** "Intervals" may have coordinates, and "picks" may be tops. A table that cannot be the given kind keeps its own. */
function layoutAs(table: Table, mappings: Mapping[], kind: TableKind | undefined): TableLayout | undefined {
  const own = guessLayout(table, mappings)
  if (kind === undefined || (kind === 'intervals' && own?.kind === 'flat')) return own
  const given = guessLayout(table, mappings, kind)
  const fits = (layout?: TableLayout): boolean => layout !== undefined && missingFields(layout).length === 0
  return !fits(given) && fits(own) && table.hasHeader ? own : given
}

function layoutOf(
  table: Table,
  number: number,
  input: ImportInput,
  mappings: Mapping[],
): Omit<FoundTable, 'table' | 'remarks'> {
  const correction = input.corrections?.find((one) => one.table === number)
  if (correction) {
    const { kind, columns, properties = [] } = correction
    if ([...Object.values(columns ?? {}), ...properties].some((column) => column >= table.columns.length)) {
      throw new UserError('unknown-column', `${sourceOf(table)} has only ${table.columns.length} columns.`)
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
  return [{ file, rows: [], columns: [], hasHeader: false, remarks: [error.note] }]
}

export async function gatherTables(input: ImportInput, { project, progress }: ImportContext): Promise<FoundTable[]> {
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
    throw new UserError('unknown-column', `No table has a column "${unknown}".${lists.join('')}\n`, {
      fixes: [{ when: 'If the headers are garbled', input: { encoding: null } }],
    })
  }
  const entries = tables.map((table, number): FoundTable => ({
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
export function problemWith({ table, layout }: FoundTable): Note | undefined {
  if (table.rows.length === 0) return table.remarks?.[0] ?? note('no-rows', 'it has no rows of data.')
  const has = table.hasHeader
    ? `Its columns are: ${headersOf(table)}.`
    : 'It has no header, so its columns go by number.'
  const kind = { when: 'To say what it is', input: { as: null } }
  if (!layout) {
    const fixes = [kind, { when: 'To name a column', input: { map: { FIELD: null } } }]
    return note('unknown-kind', `its columns do not show what kind of table it is. ${has}`, { fixes })
  }
  const missing = missingFields(layout)
  if (missing.length === 0) return undefined
  const named = {
    when: 'To name the columns',
    input: { map: Object.fromEntries(missing.map((field) => [field, null])) },
  }
  const text = `as ${TABLE_KINDS[layout.kind].title.toLowerCase()} it lacks ${missing.join(' and ')}. ${has}`
  return note('missing-columns', text, { values: { missing }, fixes: [named, kind] })
}

/** A sheet of notes may be passed over. A whole file may be only once the user has seen that in the app. */
export function assertReadable(entries: FoundTable[], input: ImportInput): void {
  const isFaulty = (entry: FoundTable): boolean =>
    (entry.layout !== undefined || !entry.corrected) && problemWith(entry) !== undefined
  const groups = input.corrections ? [entries] : [...Map.groupBy(entries, ({ table }) => table.file).values()]
  const mayAllGo = input.corrections !== undefined && sortFiles(input).maps.length > 0
  const [fatal] = groups.flatMap((group) =>
    group.filter((entry) => isFaulty(entry) && (entry.corrected || (!mayAllGo && group.every(isFaulty)))),
  )
  const problem = fatal && problemWith(fatal)
  if (problem) throw tableError(fatal.table, problem.code, problem.text, ...problem.fixes)
}
