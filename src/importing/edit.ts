import { principalMaterial } from '../boreholes/descriptions.ts'
import type { LoggedInterval } from '../boreholes/records.ts'
import type { DataLayer } from '../boreholes/table-kinds.ts'
import { UserError } from '../common/notes.ts'
import { tidyText } from '../common/text.ts'
import { parseNumber, readsEitherWay, roughNumber } from '../formats/tables/numbers.ts'
import { relocateTops } from '../project/boreholes.ts'
import {
  columnNamed,
  deleteRows,
  findRows,
  insertRows,
  selectRows,
  SHOWN_COLUMNS,
  tableOfLayer,
  updateRows,
  type DataColumn,
  type DataTable,
} from '../project/data-tables.ts'
import { relabel } from '../project/labels.ts'
import type { Project } from '../project/project.ts'
import { recodeUnits } from '../project/unit-rules.ts'

type Value = string | number | null
type Values = Record<string, Value>

export interface RowEdit {
  table: DataLayer
  where: Record<string, string>
  row: number[]
  set: Record<string, string>
  add: boolean
  delete: boolean
}

export interface Edited {
  action: 'added' | 'changed' | 'deleted'
  count: number
  /** The number of the row that was added. */
  row?: number
}

function valueOf({ name, type }: DataColumn, typed: string): Value {
  const text = tidyText(typed)
  if (text === '' || type === 'text') return text || null
  if (readsEitherWay(text) && text.includes(','))
    throw new UserError(
      'decimal-mark',
      `"${text}" may be ${parseNumber(text, 'point')} or ${parseNumber(text, 'comma')}. Type it as one of those.`,
    )
  if (!Number.isFinite(roughNumber(text)))
    throw new UserError('bad-value', `${name} must be a number, and "${text}" is not.`)
  return roughNumber(text)
}

function parseValues(table: DataTable, typed: Record<string, string>): [DataColumn, Value][] {
  return Object.entries(typed).map(([name, text]) => [
    columnNamed(table, name),
    valueOf(columnNamed(table, name), text),
  ])
}

function assertSound(table: DataTable, row: Values): void {
  const blank = SHOWN_COLUMNS[table].find(({ key, required }) => required && (row[key] ?? null) === null)
  const [from, to, depth, dip, azimuth] = ['from', 'to', 'depth', 'dip', 'azimuth'].map((key) =>
    Number(row[key] ?? NaN),
  )
  if (blank) throw new UserError('bad-value', `${blank.name} cannot be blank.`)
  if (table === 'curves' && !row.readings) throw new UserError('bad-edit', 'A curve can only be imported.')
  if (table === 'samples' && ![null, '<', '>'].includes((row.bound ?? null) as string | null))
    throw new UserError('bad-value', 'A bound is <, > or blank.')
  if (
    (table === 'water_readings' && !/^\d{4}-\d\d-\d\d(T\d\d:\d\d)?$/.test(String(row.time))) ||
    Number.isNaN(Date.parse(String(row.time ?? 0)))
  )
    throw new UserError('bad-value', 'A time is as 2024-03-31 or 2024-03-31T14:05.')
  if (from < 0 || (depth < 0 && table !== 'water_readings'))
    throw new UserError('bad-value', 'A depth cannot be negative.')
  if (to < from || (to === from && table !== 'other_logs'))
    throw new UserError('bad-value', `The base, ${to}, must be deeper than the top, ${from}.`)
  if (Math.abs(dip) > 90) throw new UserError('bad-value', 'A dip is between -90 and 90, with 90 straight down.')
  if (azimuth < 0 || azimuth > 360) throw new UserError('bad-value', 'An azimuth is between 0 and 360.')
}

/** Each hole has one collar, and each legend code one meaning. */
function assertUnique(project: Project, table: DataTable, row: Values): void {
  const [first] = SHOWN_COLUMNS[table]
  if (table !== 'collars' && table !== 'legend_codes') return
  const namesake = findRows(project, table, [[first, row[first.key]]]).some((id) => id !== row.id)
  if (namesake)
    throw new UserError(
      'name-taken',
      `There is already a ${table === 'collars' ? 'hole' : 'legend code'} ${row[first.key]}.`,
    )
}

/** Makes the rest of the project agree with a changed row, and returns the row as it is to be stored. */
function follow(project: Project, table: DataTable, before: Values, after: Values): Values {
  const changed = (...keys: string[]): boolean =>
    keys.some((key) => after[key] !== undefined && before[key] !== after[key])
  if (table === 'collars' && before.holeId && changed('holeId'))
    relabel(project, 'hole', [String(before.holeId)], String(after.holeId))
  if (table === 'legend_codes' && changed('code', 'lithology')) {
    const coded = selectRows(project, 'intervals', ['legend', [String(before.code ?? after.code)]])
    const meaning = { legend: after.code, lithology: after.lithology ?? null, derived: null } as Pick<
      LoggedInterval,
      'legend' | 'lithology'
    >
    updateRows(
      project,
      'intervals',
      coded.map((interval) => ({ ...interval, ...meaning })),
    )
  }
  if (table === 'intervals' && changed('legend') && after.legend !== null) {
    const [entry] = selectRows(project, 'legend_codes', ['code', [after.legend]])
    if (!entry) throw new UserError('unknown-code', `There is no legend code ${after.legend}.`)
    return { ...after, lithology: entry.lithology, derived: null }
  }
  // What the user types is not to be overwritten when its legend code or its hole changes.
  if (table === 'intervals' && changed('lithology')) return { ...after, legend: null, derived: null }
  if (after.derived === 'description' && changed('description'))
    return { ...after, lithology: principalMaterial(String(after.description ?? '')) }
  return table === 'picks' && changed('x', 'y', 'z', 'holeId') ? { ...after, depth: null, keeps: null } : after
}

function chosenRows(project: Project, table: DataTable, { row, where }: RowEdit): number[] {
  const conditions = parseValues(table, where)
  if (row.length === 0 && conditions.length === 0)
    throw new UserError('which-rows', 'Say which rows.', { fixes: [{ input: { where: { COLUMN: 'VALUE' } } }] })
  const ids = findRows(project, table, conditions, row)
  if (ids.length === 0) throw new UserError('no-match', 'There is no such row.')
  return ids
}

function revised(project: Project, table: DataTable, before: Values, typed: Record<string, string>): never {
  const after = { ...before, ...Object.fromEntries(parseValues(table, typed).map(([{ key }, value]) => [key, value])) }
  assertSound(table, after)
  assertUnique(project, table, after)
  return follow(project, table, before, after) as never
}

function applyEdit(project: Project, table: DataTable, input: RowEdit): Edited {
  if (input.add)
    return { action: 'added', count: 1, row: insertRows(project, table, [revised(project, table, {}, input.set)]) }
  const ids = chosenRows(project, table, input)
  if (input.delete) return { action: 'deleted', count: deleteRows(project, table, ids) }
  for (const row of selectRows(project, table, ['id', ids]))
    updateRows(project, table, [revised(project, table, { ...row } as Values, input.set)])
  return { action: 'changed', count: ids.length }
}

/** All as one step of undo. */
function applyEdits(project: Project, layer: DataLayer, verb: string, edits: RowEdit[]): Edited[] {
  const table = tableOfLayer(layer)
  return project.edit(`${verb} ${layer.replace('-', ' ')}`, () => {
    const isByRow = edits.every(({ row, add, set }) => (row.length > 0 || add) && (add || !('hole_id' in set)))
    const rows = isByRow ? selectRows(project, table, ['id', edits.flatMap(({ row }) => row)]) : []
    const holeIds = [
      ...rows.map((row) => ('holeId' in row ? row.holeId : null)),
      ...edits.map(({ set }) => tidyText(set.hole_id ?? '') || null),
    ]
    const edited = edits.map((edit) => applyEdit(project, table, edit))
    recodeUnits(
      project,
      isByRow && table !== 'legend_codes' ? holeIds.filter((id) => typeof id === 'string') : undefined,
    )
    if (table === 'collars' || table === 'surveys') relocateTops(project)
    return edited
  })
}

export function editRows(project: Project, input: RowEdit): Edited {
  if ((input.add && input.delete) || input.delete === Object.keys(input.set).length > 0) {
    throw new UserError('bad-edit', 'Give values to change or add a row, and none to delete one.')
  }
  return applyEdits(project, input.table, input.add ? 'add to' : input.delete ? 'delete from' : 'edit of', [input])[0]
}

export interface CellEdits {
  table: DataLayer
  /** One without a row adds a row. */
  changes: { row?: number; set: Record<string, string> }[]
}

export function editCells(project: Project, { table, changes }: CellEdits): Edited[] {
  const edits = changes.map(({ row, set }) => ({
    table,
    set,
    where: {},
    row: row ? [row] : [],
    add: !row,
    delete: false,
  }))
  return applyEdits(project, table, 'edit of', edits)
}

export interface Exclusion {
  hole: string
  depth: number
  property: string
  /** To tell apart results at one depth. */
  value?: number
  /** Without one, the result counts again. */
  reason?: string
}

export function excludeResult(project: Project, { hole, depth, property, value, reason }: Exclusion): Edited {
  const where = {
    hole_id: hole,
    depth: String(depth),
    property,
    ...(value === undefined ? {} : { value: String(value) }),
  }
  const row = findRows(project, 'samples', parseValues('samples', where))
  if (row.length === 0)
    throw new UserError('no-match', `${hole} has no such result of "${property}" at a depth of ${depth}.`)
  if (row.length > 1 && value === undefined && reason)
    throw new UserError('which-rows', `${hole} has ${row.length} results there.`, {
      fixes: [{ when: 'To say which', input: { value: null } }],
    })
  return editRows(project, {
    table: 'samples',
    row,
    where: {},
    set: { excluded: reason ?? '' },
    add: false,
    delete: false,
  })
}
