// Well databases have several columns of IDs, under names that change from table to table. The right ones join.
import { greatest } from 'd3-array'
import type { TableKind } from '../boreholes/table-kinds.ts'
import { note } from '../common/notes.ts'
import { guessColumns, mappedColumns, rankOf, type Mapping } from '../formats/tables/columns.ts'
import { guessLayout } from '../formats/tables/layout.ts'
import { sourceOf, type SheetCell } from '../formats/tables/sheet.ts'
import { holdsNumbers } from '../formats/tables/table.ts'
import { readHolePositions } from '../project/boreholes.ts'
import type { Project } from '../project/project.ts'
import type { FoundTable } from './tables.ts'

/** The IDs that a table of collars has in one column or, with no table, those that the project has. */
interface IdColumn {
  anchor?: FoundTable
  column: number
  ids: Set<string>
}

/** An ID without its letter case, or the ".0" that some programs add to whole numbers. */
export function idKey(id: SheetCell): string {
  return String(id)
    .toLowerCase()
    .replace(/^(\d+)\.0$/, '$1')
}

function idsIn(cells: (SheetCell | undefined)[]): Set<string> {
  return new Set([...new Set(cells)].flatMap((cell) => (cell === undefined || cell === '' ? [] : idKey(cell))))
}

function offerOf(anchor: FoundTable, column = -1): IdColumn {
  return { anchor, column, ids: idsIn(anchor.table.rows.map(({ cells }) => cells[column])) }
}

function shareAmong({ table }: FoundTable, column: number | undefined, { ids }: IdColumn): number {
  const own = idsIn(table.columns[column ?? -1]?.sample ?? [])
  return own.intersection(ids).size / Math.max(1, Math.min(own.size, ids.size))
}

function candidatesOf({ table, layout, corrected }: FoundTable, mappings: Mapping[]): number[] {
  const mapped = mappedColumns(table, mappings)
  const chosen = layout?.columns.hole_id
  if (corrected || table.layout || !table.hasHeader || 'hole_id' in mapped) return chosen === undefined ? [] : [chosen]
  const { hole_id: _, ...others } = guessColumns(table, mapped)
  const couldName = (at: number): boolean =>
    rankOf('hole_id', table.columns[at]) !== undefined || at === 0 || !holdsNumbers(table.columns[at])
  return [...table.columns.keys()].filter((at) => !Object.values(others).includes(at) && couldName(at))
}

/** Small numbers match each other in any two tables, so they count only under the same header, or where they repeat. */
function couldJoin(log: FoundTable, own: number, { anchor, column }: IdColumn): boolean {
  const { name, sample } = log.table.columns[own]
  if (!holdsNumbers(log.table.columns[own]) || String(sample[0]).length > 4) return true
  const repeats = offerOf(log, own).ids.size < log.table.rows.length
  return repeats && (anchor?.table.columns[column]?.name === name || log.layout?.columns.hole_id === own)
}

export function matchHoleColumns(
  entries: FoundTable[],
  mappings: Mapping[],
  kind: TableKind | undefined,
  project: Project,
): void {
  const ofKind = (...kinds: (TableKind | undefined)[]): FoundTable[] =>
    entries.filter(({ layout }) => kinds.includes(layout?.kind))
  const logs = ofKind(
    'intervals',
    'samples',
    'surveys',
    'tops',
    'water',
    'curves',
    'other-logs',
    'piezometers',
    'water-readings',
    undefined,
  ).filter(({ layout, corrected, table }) => (layout ?? !corrected) && !table.layout)
  const aliased = entries.filter(({ table }) => table.aliases)
  if (logs.length + aliased.length === 0) return
  const stored: IdColumn = { column: -1, ids: idsIn([...readHolePositions(project).keys()]) }
  const placing = ofKind('collars', 'flat')
  // With no other collars, points that the logs refer to are the collars, whatever they looked like.
  const anchors =
    placing.length > 0 || stored.ids.size > 0 || kind ? placing : ofKind('picks').filter(({ corrected }) => !corrected)
  const current = placing.map((anchor) => offerOf(anchor, anchor.layout?.columns.hole_id))
  for (const { table } of aliased) {
    const names = [String(table.rows[0]?.cells[0]), ...(table.aliases ?? [])]
    const known = names.find((name) => [...current, stored].some(({ ids }) => ids.has(idKey(name))))
    if (known) for (const { cells } of table.rows) cells[0] = known
  }
  const settled = new Map<FoundTable | undefined, IdColumn>()
  const unjoined = logs.filter((log) => {
    const joined = [...current, stored].filter((offer) => shareAmong(log, log.layout?.columns.hole_id, offer) > 0)
    for (const offer of joined) settled.set(offer.anchor, offer)
    return joined.length === 0
  })
  const choose = (entry: FoundTable, column: number, partner: string, as?: TableKind): void => {
    const { layout, table, remarks } = entry
    if (layout?.columns.hole_id === column && layout.kind !== 'picks') return
    entry.layout = guessLayout(table, mappings, as, column)
    remarks.push(
      note('hole-id', `"${table.columns[column].header}" was taken as the hole ID, because it matches ${partner}.`),
    )
  }
  const offersOf = (anchor: FoundTable): IdColumn[] =>
    candidatesOf(anchor, mappings)
      .map((column) => offerOf(anchor, column))
      .filter(({ ids }) => ids.size > 0.9 * anchor.table.rows.length)
  for (const log of unjoined) {
    const offers = [...anchors.flatMap((anchor) => settled.get(anchor) ?? offersOf(anchor)), stored]
    const pairs = offers.flatMap((offer) =>
      candidatesOf(log, mappings)
        .map((own) => ({ offer, own, share: shareAmong(log, own, offer) }))
        .filter(({ own, share }) => share > 0.5 && couldJoin(log, own, offer)),
    )
    const best = greatest(pairs, ({ share }) => share)
    if (!best) continue
    const { anchor, column } = best.offer
    choose(log, best.own, anchor ? sourceOf(anchor.table) : 'the project’s holes', log.layout?.kind ?? kind)
    if (anchor) choose(anchor, column, sourceOf(log.table), 'collars')
    settled.set(anchor, best.offer)
  }
}
