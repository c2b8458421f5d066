import type { DataLayer } from '../../boreholes/table-kinds.ts'
import { UserError } from '../../common/notes.ts'
import { sqlNameOf, type DataTable } from '../../project/data-tables.ts'

export interface DataColumn {
  /** As exports and the tables show it. */
  name: string
  /** The record's property. */
  key: string
  sql: string
  type: 'text' | 'real'
  required: boolean
}

function column(key: string, type: DataColumn['type'], required = true): DataColumn {
  return { name: key === 'holeId' ? 'hole_id' : key, key, sql: sqlNameOf(key), type, required }
}

const hole = column('holeId', 'text')
const numbers = (...keys: string[]): DataColumn[] => keys.map((key) => column(key, 'real'))
const labels = (...keys: string[]): DataColumn[] => keys.map((key) => column(key, 'text', false))

export const SHOWN_COLUMNS: Record<DataTable, DataColumn[]> = {
  collars: [hole, ...numbers('x', 'y'), column('z', 'real', false), column('ground', 'real', false)],
  intervals: [hole, ...numbers('from', 'to'), ...labels('stratum', 'lithology', 'description', 'legend')],
  samples: [hole, ...numbers('depth'), column('property', 'text'), ...numbers('value')],
  surveys: [hole, ...numbers('depth', 'azimuth', 'dip')],
  picks: [...numbers('x', 'y', 'z'), column('horizon', 'text'), ...labels('holeId')],
  water_strikes: [hole, ...numbers('depth')],
  legend_codes: [column('code', 'text'), ...labels('description', 'lithology')],
}

export function tableOfLayer(layer: DataLayer): DataTable {
  return layer.replace('-', '_') as DataTable
}

export function columnNamed(table: DataTable, name: string): DataColumn {
  const found = SHOWN_COLUMNS[table].find((candidate) => candidate.name === name)
  if (found) return found
  throw new UserError(
    `There is no column "${name}". The columns are: ${SHOWN_COLUMNS[table].map((one) => one.name).join(', ')}.`,
  )
}
