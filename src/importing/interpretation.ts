// Every piece of interpretation comes in through here, whether from a file, a command or a stroke on a section.
import { isDeepStrictEqual } from 'node:util'
import { range, sum } from 'd3-array'
import { note, UserError, type Note } from '../common/notes.ts'
import { counted, formatCount, formatNumber, someOf } from '../common/text.ts'
import { looseKey } from '../common/words.ts'
import { firstOverlap, selfCrossing } from '../geometry/overlaps.ts'
import { planOf, type Point3 } from '../geometry/points.ts'
import { PIECE_KINDS, pieceTitle, type PieceKind } from '../model/piece-kinds.ts'
import type { Piece, StoredPiece } from '../model/pieces.ts'
import { deleteRows } from '../project/data-tables.ts'
import { findPieces, readPieces, writePiece } from '../project/interpretation.ts'
import { countLabels, readRenames } from '../project/labels.ts'
import type { Project } from '../project/project.ts'
import { stratumUnder } from '../model/picks.ts'
import { readLoggedClasses } from '../project/legend.ts'

const MOST_PIECES = 20_000
const MOST_POINTS = 1_000_000

/** Neighbours on a digitised map share slivers. */
const SLIVER = 0.02

/** With the place that a message should name, such as "dips.csv, line 4". */
export type NewPiece = Piece & { id?: number; place?: string }

function refuse(piece: NewPiece, code: string, problem: string): never {
  throw new UserError(code, `${piece.place ?? pieceTitle(piece)}: ${problem} Nothing was changed.`)
}

/** The strata of the logs, and the horizons of picks and tops. */
export function knownStrata(project: Project): string[] {
  const logged = readLoggedClasses(project).flatMap(({ stratum }) => stratum ?? [])
  return [...new Set([...logged, ...countLabels(project, 'horizon').map(({ label }) => stratumUnder(label))])]
}

function stratumFinder(project: Project, incoming: string[]): (piece: NewPiece) => string | null {
  const known = [...new Set([...knownStrata(project), ...incoming])]
  const renames = readRenames(project, 'stratum')
  const alike = Map.groupBy(known, looseKey)
  return (piece) => {
    const { stratum: given, kind } = piece
    // One whose stratum has left the logs can still be switched off.
    if (!piece.enabled && piece.id !== undefined) return given
    if (given === null) return kind === 'dip' ? null : refuse(piece, 'no-stratum', 'it names no stratum.')
    const matches = alike.get(looseKey(given)) ?? alike.get(looseKey(stratumUnder(given)))
    const found = matches?.includes(given)
      ? given
      : (renames.get(given) ?? (matches?.length === 1 ? matches[0] : undefined))
    const others = known.length > 0 ? `The strata are: ${someOf(known, 30)}.` : 'Import the logs or tops first.'
    return found ?? refuse(piece, 'unknown-stratum', `no log or top has the stratum "${given}". ${others}`)
  }
}

function assertSound(piece: NewPiece): void {
  const { kind, paths, dip = NaN, dipDirection = NaN, tolerance } = piece
  const fewest = { control: 1, dip: 1, contact: 2, outcrop: 3, limit: 3, guide: 0 }[kind]
  if ((paths[0]?.length ?? 0) < fewest)
    refuse(piece, 'too-few-points', `it needs at least ${counted(fewest, 'point')}.`)
  if (tolerance !== null && !(tolerance > 0)) refuse(piece, 'bad-tolerance', 'a tolerance must be more than 0.')
  if (kind === 'control' && paths[0].some(([, , z]) => !Number.isFinite(z)))
    refuse(piece, 'no-levels', 'a control needs a level.')
  if (kind === 'dip' && !(dip >= 0 && dip <= 90))
    refuse(piece, 'bad-dip', `a dip is from 0° to 90°${Number.isNaN(dip) ? ', and it has none' : `, not ${dip}°`}.`)
  if (kind === 'dip' && !(dipDirection >= 0 && dipDirection <= 360))
    refuse(piece, 'bad-dip', 'it needs a dip direction from 0° to 360°.')
  const crossing = fewest === 3 && selfCrossing(paths.map(planOf))
  if (crossing)
    refuse(piece, 'crossing-polygons', `its outline crosses itself near ${crossing.map(formatNumber).join(', ')}.`)
}

/** One place has one stratum at the ground, and the limits of one stratum stand apart. */
function assertApart(fresh: NewPiece[], others: StoredPiece[]): void {
  for (const kind of ['outcrop', 'limit'].filter((area) => fresh.some((piece) => piece.kind === area))) {
    const areas: NewPiece[] = [...others, ...fresh].filter((piece) => piece.kind === kind && piece.enabled)
    const mayNot = (a: number, b: number): boolean => (areas[a].stratum === areas[b].stratum) === (kind === 'limit')
    const [first, second] =
      firstOverlap(
        areas.map(({ paths }) => paths.map(planOf)),
        SLIVER,
        mayNot,
      )?.map((at) => areas[at]) ?? []
    if (second)
      refuse(
        second,
        'crossing-polygons',
        `this ${kind} of ${second.stratum} overlaps ${first.place ? `that of ${first.stratum} (${first.place})` : pieceTitle(first)}.`,
      )
  }
}

/** A piece that is given again revises the one at its place. A stratum has one guide. */
function identityOf({ kind, stratum, paths }: Piece): string {
  return JSON.stringify([kind, stratum, paths])
}

/** Checks the pieces, and gives them as they are to be stored. `incoming` are strata that the same import brings. */
export function planPieces(project: Project, pieces: NewPiece[], incoming: string[] = []): NewPiece[] {
  if (pieces.length === 0) return []
  const stored = readPieces(project)
  const stratumOf = stratumFinder(project, incoming)
  const known = new Map(stored.map((piece) => [identityOf(piece), piece]))
  const named = pieces.map((piece) => ({ ...piece, stratum: stratumOf(piece) }))
  const planned = named.map((piece) => {
    const old = piece.id === undefined ? known.get(identityOf(piece)) : undefined
    known.delete(identityOf(piece))
    // What the user has since said of it stays, unless the file says otherwise.
    return old
      ? {
          ...piece,
          id: old.id,
          note: piece.note ?? old.note,
          tolerance: piece.tolerance ?? old.tolerance,
          enabled: piece.enabled && old.enabled,
        }
      : piece
  })
  const revised = new Set(planned.map(({ id }) => id))
  const others = stored.filter(({ id }) => !revised.has(id))
  const all = [...others, ...planned]
  if (all.length > MOST_PIECES || sum(all, ({ paths }) => sum(paths, ({ length }) => length)) > MOST_POINTS) {
    throw new UserError(
      'too-large',
      `A project holds at most ${formatCount(MOST_PIECES)} pieces of interpretation, of ${formatCount(MOST_POINTS)} points in all.`,
    )
  }
  planned.forEach(assertSound)
  assertApart(planned, others)
  return planned
}

/** Call it inside an edit. Returns their ids. */
export function savePieces(project: Project, planned: NewPiece[]): number[] {
  const stored = new Map(readPieces(project).map((piece) => [piece.id, piece]))
  // Rewriting a piece as it is would put the model out of date.
  return planned.map(({ place: _place, ...piece }) => {
    const old = stored.get(piece.id ?? 0)
    return old && isDeepStrictEqual(old, piece) ? old.id : writePiece(project, piece)
  })
}

export function piecesNotes(planned: NewPiece[]): Note[] {
  return Array.from(
    Map.groupBy(planned, ({ kind }) => kind),
    ([kind, own]) => {
      const known = own.filter(({ id }) => id !== undefined).length
      const text = `Interpretation: ${counted(own.length, PIECE_KINDS[kind].title.toLowerCase())}${known > 0 ? `, of which the project had ${formatCount(known)}` : ''}.`
      return note('interpretation-added', text, { values: { kind, count: own.length } })
    },
  )
}

/** A piece as a command gives it. What is left out stays as it is. */
export interface PieceDetails extends Partial<
  Pick<Piece, 'stratum' | 'lies' | 'dip' | 'dipDirection' | 'tolerance' | 'note'>
> {
  points?: number[]
  switch?: 'on' | 'off'
}

function withDetails<Own extends Piece>(piece: Own, details: PieceDetails): Own {
  const { points, stratum = piece.stratum, tolerance = piece.tolerance, note: why = piece.note } = details
  const { lies = piece.lies ?? 'at', dip = piece.dip, dipDirection = piece.dipDirection } = details
  const own = piece.kind === 'control' ? { lies } : piece.kind === 'dip' ? { dip, dipDirection } : {}
  const enabled = details.switch ? details.switch === 'on' : piece.enabled
  const changed = { ...piece, ...own, stratum, tolerance, note: why || null, enabled }
  if (!points) return changed
  const each = piece.kind === 'control' || (piece.kind === 'dip' && points.length === 3) ? 3 : 2
  if (piece.kind === 'guide' || points.length % each !== 0 || (piece.kind === 'dip' && points.length > 3)) {
    refuse(
      piece,
      'bad-points',
      piece.kind === 'guide'
        ? 'a guide has no points.'
        : `each point needs ${each === 3 ? 'x, y and z' : 'x and y'}${piece.kind === 'dip' ? ', and a dip has one point' : ''}.`,
    )
  }
  const path = range(0, points.length, each).map((at): Point3 => [
    points[at],
    points[at + 1],
    each === 3 ? points[at + 2] : NaN,
  ])
  return { ...changed, paths: [path] }
}

export function addPiece(project: Project, kind: PieceKind, details: PieceDetails): number {
  const piece = withDetails(
    { kind, stratum: null, paths: [], tolerance: null, note: null, enabled: true, source: null },
    details,
  )
  return project.edit(
    `add ${PIECE_KINDS[kind].title.toLowerCase()}`,
    () => savePieces(project, planPieces(project, [piece]))[0],
  )
}

export function changePieces(project: Project, ids: number[], details: PieceDetails): number[] {
  return project.edit('change the interpretation', () =>
    savePieces(
      project,
      planPieces(
        project,
        findPieces(project, ids).map((piece) => withDetails(piece, details)),
      ),
    ),
  )
}

/** Returns how many went. */
export function removePieces(project: Project, ids: number[], source?: string): number {
  return project.edit('delete interpretation', () => {
    const chosen = [...findPieces(project, ids), ...readPieces(project).filter((piece) => piece.source === source)]
    if (chosen.length === 0)
      throw new UserError(
        'no-such-piece',
        source ? `No interpretation came from "${source}".` : 'Say which pieces to delete.',
      )

    return deleteRows(project, 'interpretation', chosen)
  })
}
