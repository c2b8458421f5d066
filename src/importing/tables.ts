// From files to tables, each with the layout by which it is to be read.
import {
  FIELDS,
  LABEL_FIELDS,
  missingFields,
  TABLE_KINDS,
  takesLogs,
  type TableKind,
  type TableLayout,
} from '../boreholes/table-kinds.ts'
import { note, UserError, type Note } from '../common/notes.ts'
import { counted } from '../common/text.ts'
import { plainKey } from '../common/words.ts'
import { columnHeaded, mappedColumns, type Mapping } from '../formats/tables/columns.ts'
import { hasVagueId } from '../formats/tables/kinds.ts'
import { guessLayout } from '../formats/tables/layout.ts'
import { readTables } from '../formats/tables/read.ts'
import { sourceOf, tableError } from '../formats/tables/sheet.ts'
import type { Table } from '../formats/tables/table.ts'
import { readHoleIds } from '../project/boreholes.ts'
import { hasRows } from '../project/data-tables.ts'
import { Project } from '../project/project.ts'
import { idKey, matchHoleColumns } from './hole-columns.ts'
import { certainLabels } from './logs.ts'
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
    const { kind, columns, properties = [], logs = [] } = correction
    if ([...Object.values(columns ?? {}), ...properties, ...logs].some((column) => column >= table.columns.length)) {
      throw new UserError('unknown-column', `${sourceOf(table)} has only ${table.columns.length} columns.`)
    }
    if (kind === null) return { corrected: true }
    return {
      layout: columns
        ? { kind, columns, properties, logs }
        : guessLayout({ ...table, layout: kind === table.layout?.kind ? table.layout : undefined }, mappings, kind),
      corrected: true,
    }
  }
  const layout = table.rows.length === 0 ? undefined : layoutAs(table, mappings, input.as)
  const [properties, logs] = [input.property, input.log].map((headers) =>
    headers.map((header) => columnHeaded(table, header)).filter((column) => column >= 0),
  )
  if (layout && properties.length > 0) layout.properties = properties
  if (layout && logs.length > 0 && takesLogs(layout.kind)) layout.logs = [...new Set([...(layout.logs ?? []), ...logs])]
  return { layout, corrected: false }
}

/** A dropped folder also holds photographs and reports. The app lists them as passed over. */
function unreadable(file: string, error: unknown): Table[] {
  if (!(error instanceof UserError)) throw error
  return [{ file, rows: [], columns: [], hasHeader: false, remarks: [error.note] }]
}

/** The points of a GIS file are collars where logs refer to them, or where there are no others. */
function keepAsMapLayers(entries: FoundTable[], project: Project): void {
  const isPlacing = ({ layout }: FoundTable): boolean => layout?.kind === 'collars' || layout?.kind === 'flat'
  const hasCollars = hasRows(project, 'collars') || entries.some((entry) => isPlacing(entry) && !entry.table.isLayer)
  const idsOf = ({ table, layout }: FoundTable): string[] =>
    table.columns[layout?.columns.hole_id ?? -1]?.sample.map(idKey) ?? []
  for (const entry of entries.filter(({ table, corrected }) => table.hasPoints && !corrected)) {
    const logs = entries.filter((other) => other.layout && !isPlacing(other) && other.layout.kind !== 'picks')
    const wanted = new Set([...logs.flatMap(idsOf), ...readHoleIds(project).map(idKey)])
    const isNamed = !hasVagueId(entry.table, entry.layout?.columns ?? {}) && !hasCollars
    if (!isPlacing(entry) || !(isNamed || idsOf(entry).some((id) => wanted.has(id)))) entry.layout = undefined
  }
}

/** Where one table gives the geology, a second one of the same stretches with only codes or other words is another log. */
function keepAsOtherLogs(entries: FoundTable[], mappings: Mapping[]): void {
  const certain = ({ table, layout }: FoundTable): boolean =>
    certainLabels({ table, columns: layout?.columns ?? {} }) > 0
  const logs = entries.filter(({ layout }) => layout?.kind === 'intervals' || layout?.kind === 'flat')
  const labels = new Set(logs.filter(certain).flatMap(({ layout }) => Object.keys(layout?.columns ?? {})))
  for (const entry of labels.size > 0 ? logs.filter((log) => !certain(log) && !log.corrected) : []) {
    const { kind, columns = {} } = entry.layout ?? {}
    const isNew = LABEL_FIELDS.some((label) => label in columns && !labels.has(label))
    const isMapped = Object.keys(mappedColumns(entry.table, mappings)).length > 0
    if (kind !== 'intervals' || isNew || isMapped || !('from' in columns && 'to' in columns)) continue
    entry.layout = guessLayout(entry.table, mappings, 'other-logs', columns.hole_id)
  }
}

export async function gatherTables(input: ImportInput, { project, progress }: ImportContext): Promise<FoundTable[]> {
  const { tables: files, maps } = sortFiles(input)
  const mappings = input.map.map(parseMapping)
  const named = [...mappings.map(([, header]) => header), ...input.property, ...input.log]
  const found: Table[] = []
  for (const [index, file] of files.entries()) {
    progress(0.3 * (index / files.length), `Reading ${files.length > 5 ? counted(files.length, 'file') : file.name}`)
    const tables = readTables(file, input.encoding, named)
    found.push(...(await (input.corrections ? tables.catch((error: unknown) => unreadable(file.name, error)) : tables)))
  }
  if (maps.length > 0 && !input.use) found.push(...(await (await import('./gis/tables.ts')).readGisTables(maps, input)))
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
  if (input.as && entries.length === 0)
    throw new UserError(
      'unsuited-layer',
      `These files hold no points or tables that can be read as ${TABLE_KINDS[input.as].title.toLowerCase()}.`,
    )
  matchHoleColumns(entries, mappings, input.as, project)
  if (!input.as) keepAsMapLayers(entries, project)
  if (!input.as) keepAsOtherLogs(entries, mappings)
  return entries
}

/** Why a table cannot be read as it stands; undefined if it can. */
export function problemWith({ table, layout }: FoundTable): Note | undefined {
  if (table.rows.length === 0) return table.remarks?.[0] ?? note('no-rows', 'it has no rows of data.')
  if (table.hasPoints && !layout)
    return note('map-layer', 'its points are taken as a map layer.', {
      fixes: [{ when: 'If they are holes', input: { as: 'collars' } }],
    })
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
    (entry.layout !== undefined || !entry.corrected) &&
    problemWith(entry) !== undefined &&
    (entry.corrected ||
      (!(entry.table.isLayer && !(input.as && entry.layout)) && !(entry.table.groups && entry.table.rows.length === 0)))
  const groups = input.corrections ? [entries] : [...Map.groupBy(entries, ({ table }) => table.file).values()]
  const mayAllGo = input.corrections !== undefined && sortFiles(input).maps.length > 0
  const [fatal] = groups.flatMap((group) =>
    group.filter((entry) => isFaulty(entry) && (entry.corrected || (!mayAllGo && group.every(isFaulty)))),
  )
  const problem = fatal && problemWith(fatal)
  if (problem) throw tableError(fatal.table, problem.code, problem.text, ...problem.fixes)
}
