// Water strikes, response zones and readings, which each version of AGS spreads over groups of its own.
import { sort } from 'd3-array'
import type { TableField, TableKind } from '../../../boreholes/table-kinds.ts'
import { tidyLength } from '../../../common/rounding.ts'
import { isBlank, isNumeric, roughNumber } from '../numbers.ts'
import type { AgsGroup, SheetCell } from '../sheet.ts'
import { headedTable, type Table } from '../table.ts'

/** The first of these headings that a row fills. */
type Lookup = (...headings: string[]) => SheetCell

function lookupsIn({ headings, rows }: AgsGroup): { line: number; cellOf: Lookup }[] {
  return rows.map(({ line, cells }) => ({
    line,
    cellOf: (...wanted) =>
      wanted.map((heading) => cells[headings.indexOf(heading)]).find((cell) => !isBlank(cell)) ?? '',
  }))
}

const holeOf = (cellOf: Lookup): SheetCell => cellOf('LOCA_ID', 'HOLE_ID')
const tipOf = (cellOf: Lookup): number => roughNumber(cellOf('PREF_TDEP', 'MONG_DIS', 'MONP_DIS'))

/** Such as "P1 at 12.5". */
function piezometerOf(cellOf: Lookup): string {
  return [cellOf('MONG_ID', 'MONP_ID'), tipOf(cellOf) > 0 ? `at ${tipOf(cellOf)}` : ''].join(' ').trim()
}

function strike(groups: AgsGroup[]): (cellOf: Lookup) => SheetCell[] {
  const keyOf = (cellOf: Lookup): string => `${roughNumber(cellOf('WSTG_DPTH'))} ${holeOf(cellOf)}`
  const rises = groups
    .filter(({ name }) => name === 'WSTD')
    .flatMap(lookupsIn)
    .filter(({ cellOf }) => isNumeric(cellOf('WSTD_POST')))
  const latest = new Map(
    sort(rises, ({ cellOf }) => roughNumber(cellOf('WSTD_NMIN'))).map(({ cellOf }) => [
      keyOf(cellOf),
      cellOf('WSTD_POST'),
    ]),
  )
  return (cellOf) => {
    const rise = latest.get(keyOf(cellOf)) ?? cellOf('WSTK_POST')
    return [holeOf(cellOf), cellOf('WSTG_DPTH', 'WSTK_DEP'), isNumeric(rise) ? rise : '']
  }
}

function zone(cellOf: Lookup): SheetCell[] | undefined {
  const ends = [cellOf('PREF_TRPS', 'MONG_TRZ', 'MONP_TRZ'), cellOf('PREF_BRPS', 'MONG_BRZ', 'MONP_BRZ')]
  return ends.includes('') ? undefined : [holeOf(cellOf), piezometerOf(cellOf), ...ends]
}

function waterReading(cellOf: Lookup): SheetCell[] | undefined {
  // One group holds the readings of every sort of instrument.
  if (!/^(WDEP|)$/i.test(String(cellOf('MOND_TYPE')))) return undefined
  const belowTip = tipOf(cellOf) - roughNumber(cellOf('POBS_HEAD', 'MONR_WHD'))
  const written = cellOf('POBS_DEP', 'MONR_WDEP', 'MOND_RDNG')
  const isDry = /\bdry\b/i.test(String(cellOf('POBS_REM', 'MONR_REM', 'MOND_REM')))
  const depth = written !== '' ? written : isDry ? 'dry' : Number.isNaN(belowTip) ? '' : tidyLength(belowTip)
  const [date, time] = [cellOf('POBS_DATE', 'MONR_DATE', 'MOND_DTIM'), cellOf('POBS_TIME', 'MONR_TIME')]
  return depth === '' ? undefined : [holeOf(cellOf), piezometerOf(cellOf), date, time, depth]
}

/** Undefined for a group that is not about water. */
export function waterTable(file: string, group: AgsGroup, groups: AgsGroup[]): Table | undefined {
  const { name, headings, units } = group
  const unit = units[headings.findIndex((heading) => /_(DPTH|DEP|TDEP|DIS)$/.test(heading))] ?? ''
  const table = (
    kind: TableKind,
    fields: TableField[],
    cellsOf: (cellOf: Lookup) => SheetCell[] | undefined,
  ): Table => {
    const rows = lookupsIn(group).flatMap(({ line, cellOf }) => {
      const cells = cellsOf(cellOf)
      return cells ? { line, cells } : []
    })
    const layout = { kind, columns: Object.fromEntries(fields.map((field, at) => [field, at])), properties: [] }
    return {
      ...headedTable(
        { file, name, rows },
        fields,
        fields.map(() => unit),
      ),
      layout,
    }
  }
  if (/^WST[GK]$/.test(name)) return table('water', ['hole_id', 'water_depth', 'rose_to'], strike(groups))
  if (/^(PREF|MON[GP])$/.test(name))
    return table('piezometers', ['hole_id', 'piezometer', 'zone_top', 'zone_base'], zone)
  if (/^(POBS|MON[DR])$/.test(name))
    return table('water-readings', ['hole_id', 'piezometer', 'date', 'time', 'water_depth'], waterReading)
  return undefined
}
