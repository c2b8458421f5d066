import type { z } from 'zod'
import { counted } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { parseNumber, readsEitherWay, roughNumber } from '../../formats/tables/numbers.ts'
import { relocateTops } from '../../project/boreholes.ts'
import { deleteRows, insertRows, selectRows, updateRows, type DataTable } from '../../project/data-tables.ts'
import { relabel } from '../../project/labels.ts'
import type { Project } from '../../project/project.ts'
import type { Context } from '../command.ts'
import type { editInput } from './commands.ts'
import { columnNamed, SHOWN_COLUMNS, tableOfLayer, type DataColumn } from './shown-columns.ts'

type Value = string | number | null
type Values = Record<string, Value>

export interface Edited {
  action: 'added' | 'changed' | 'deleted'
  count: number
  /** The number of the row that was added. */
  row?: number
}

function valueOf({ name, type }: DataColumn, typed: string): Value {
  const text = typed.trim()
  if (text === '' || type === 'text') return text || null
  if (readsEitherWay(text) && text.includes(','))
    throw new UserError(
      `"${text}" may be ${parseNumber(text, 'point')} or ${parseNumber(text, 'comma')}. Type it as one of those.`,
    )
  if (!Number.isFinite(roughNumber(text))) throw new UserError(`${name} must be a number, and "${text}" is not.`)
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
  if (blank) throw new UserError(`${blank.name} cannot be blank.`)
  if (from < 0 || depth < 0) throw new UserError('A depth cannot be negative.')
  if (to <= from) throw new UserError(`The base, ${to}, must be deeper than the top, ${from}.`)
  if (Math.abs(dip) > 90) throw new UserError('A dip is between -90 and 90, with 90 straight down.')
  if (azimuth < 0 || azimuth > 360) throw new UserError('An azimuth is between 0 and 360.')
}

/** Each hole has one collar, and each legend code one meaning. */
function assertUnique(project: Project, table: DataTable, row: Values): void {
  const [{ key, sql }] = SHOWN_COLUMNS[table]
  if (table !== 'collars' && table !== 'legend_codes') return
  const namesake = project.db
    .prepare(`SELECT 1 FROM ${table} WHERE ${sql} = ? AND id IS NOT ?`)
    .get(row[key], row.id ?? null)
  if (namesake) throw new UserError(`There is already a ${table === 'collars' ? 'hole' : 'legend code'} ${row[key]}.`)
}

/** Makes the rest of the project agree with a changed row, and returns the row as it is to be stored. */
function follow(project: Project, table: DataTable, before: Values, after: Values): Values {
  const changed = (...keys: string[]): boolean =>
    keys.some((key) => after[key] !== undefined && before[key] !== after[key])
  if (table === 'collars' && before.holeId && changed('holeId'))
    relabel(project, 'hole', [String(before.holeId)], String(after.holeId))
  if (table === 'legend_codes' && changed('code', 'lithology')) {
    const update = project.db.prepare('UPDATE intervals SET legend = ?, lithology = ? WHERE legend = ?')
    update.run(after.code, after.lithology ?? null, before.code ?? after.code)
  }
  if (table === 'intervals' && changed('legend') && after.legend !== null) {
    const [entry] = selectRows(project, 'legend_codes', ['code', [after.legend]])
    if (!entry) throw new UserError(`There is no legend code ${after.legend}.`)
    return { ...after, lithology: entry.lithology }
  }
  // What the user types is not to be overwritten when its legend code or its hole changes.
  if (table === 'intervals' && changed('lithology')) return { ...after, legend: null }
  return table === 'picks' && changed('x', 'y', 'z', 'holeId') ? { ...after, depth: null, keeps: null } : after
}

function findRows(project: Project, table: DataTable, { row, where }: z.output<typeof editInput>): number[] {
  const conditions = parseValues(table, where)
  if (row.length === 0 && conditions.length === 0) throw new UserError('Say which rows, with --where COLUMN=VALUE.')
  const tests = [
    ...conditions.map(([{ sql }]) => `${sql} IS ?`),
    ...(row.length > 0 ? ['id IN (SELECT value FROM json_each(?))'] : []),
  ]
  const values = [...conditions.map(([, value]) => value), ...(row.length > 0 ? [JSON.stringify(row)] : [])]
  const ids = project.db
    .prepare<unknown[], number>(`SELECT id FROM ${table} WHERE ${tests.join(' AND ')}`)
    .pluck()
    .all(...values)
  if (ids.length === 0) throw new UserError('There is no such row.')
  return ids
}

export function run(input: z.output<typeof editInput>, { project }: Context): Edited {
  const table = tableOfLayer(input.table)
  const values = Object.fromEntries(parseValues(table, input.set).map(([{ key }, value]) => [key, value]))
  if ((input.add && input.delete) || input.delete === Object.keys(values).length > 0) {
    throw new UserError('Give --set to change rows, --add with --set to add one, or --delete alone.')
  }
  const revised = (before: Values): never => {
    const after = { ...before, ...values }
    assertSound(table, after)
    assertUnique(project, table, after)
    return follow(project, table, before, after) as never
  }
  const change = (): Edited => {
    if (input.add) {
      insertRows(project, table, [revised({})])
      return {
        action: 'added',
        count: 1,
        row: project.db.prepare<[], number>(`SELECT max(id) FROM ${table}`).pluck().get(),
      }
    }
    const ids = findRows(project, table, input)
    if (input.delete) return { action: 'deleted', count: deleteRows(project, table, ids) }
    for (const row of selectRows(project, table, ['id', ids])) updateRows(project, table, [revised({ ...row })])
    return { action: 'changed', count: ids.length }
  }
  const name = input.table.replace('-', ' ')
  return project.edit(input.add ? `add to ${name}` : input.delete ? `delete from ${name}` : `edit of ${name}`, () => {
    const edited = change()
    if (table === 'collars' || table === 'surveys') relocateTops(project)
    return edited
  })
}

export function describe({ action, count }: Edited): string {
  return `${counted(count, 'row')} ${action}.`
}
