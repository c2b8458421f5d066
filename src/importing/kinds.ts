// The kinds of table whose rows stand alone down a hole. To add one, describe it in TABLE_KINDS and give it a line here.
import type { TableKind } from '../boreholes/table-kinds.ts'
import { Reading, type KnownHoles } from '../formats/tables/reading.ts'
import { readPiezometers, readWaterReadings, readWaterStrikes } from '../formats/tables/water.ts'
import type { DataRows, DataTable } from '../project/data-tables.ts'
import type { Revision } from './points.ts'

export interface RecordKind<Table extends DataTable = DataTable> extends Revision<Table> {
  kind: TableKind
  read: (reading: Reading, holes: KnownHoles) => Omit<DataRows[Table], 'source'>[]
}

function recordKind<Table extends DataTable>(kind: RecordKind<Table>): RecordKind {
  return kind as unknown as RecordKind
}

const byHole = { key: 'holeId', scope: ({ holeId }: { holeId: string }) => holeId } as const

export const RECORD_KINDS: RecordKind[] = [
  recordKind({
    kind: 'water',
    table: 'water_strikes',
    read: readWaterStrikes,
    ...byHole,
    place: ({ depth }) => depth,
    value: ({ roseTo }) => roseTo,
  }),
  recordKind({
    kind: 'piezometers',
    table: 'piezometers',
    read: readPiezometers,
    ...byHole,
    place: ({ piezometer, from }) => piezometer ?? from,
    value: ({ from }) => from,
  }),
  recordKind({
    kind: 'water-readings',
    table: 'water_readings',
    read: readWaterReadings,
    ...byHole,
    place: ({ time, piezometer }) => `${time} ${piezometer}`,
    value: ({ depth }) => depth,
  }),
]
