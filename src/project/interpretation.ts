import { fromBinary, toBinary } from '../common/binary.ts'
import { UserError } from '../common/notes.ts'
import type { PieceKind } from '../model/piece-kinds.ts'
import type { Piece, StoredPiece } from '../model/pieces.ts'
import type { Project } from './project.ts'

type StoredRow = Pick<StoredPiece, 'id' | 'kind' | 'stratum' | 'tolerance' | 'note' | 'source'> & {
  enabled: number
  shape: Buffer
}

export function readPieces({ db }: Project, kind?: PieceKind): StoredPiece[] {
  return db
    .prepare<[string | null], StoredRow>('SELECT * FROM interpretation WHERE kind = coalesce(?, kind) ORDER BY id')
    .all(kind ?? null)
    .map(({ shape, enabled, ...row }) => ({ ...fromBinary<Piece>(shape), ...row, enabled: enabled === 1 }))
}

export function findPieces(project: Project, ids: number[]): StoredPiece[] {
  const pieces = new Map(readPieces(project).map((piece) => [piece.id, piece]))
  return [...new Set(ids)].map((id) => {
    const piece = pieces.get(id)
    if (piece) return piece
    throw new UserError('no-such-piece', `There is no piece of interpretation ${id}.`, {
      fixes: [{ when: 'To list them', command: 'list-interpretation' }],
    })
  })
}

/** The kinds that the project has, with the strata of each. */
export function listPieceKinds({ db }: Project): Pick<Piece, 'kind' | 'stratum'>[] {
  return db.prepare<[], Piece>('SELECT DISTINCT kind, stratum FROM interpretation').all()
}

/** The files and layers that pieces were taken from. */
export function listPieceSources({ db }: Project): (string | null)[] {
  return db.prepare<[], string | null>('SELECT DISTINCT source FROM interpretation').pluck().all()
}

/** With an id, it takes the place of that piece. Returns its id. */
export function writePiece({ db }: Project, piece: Piece & { id?: number }): number {
  const { id = null, kind, stratum, tolerance, note, enabled, source, ...shape } = piece
  const replace = db.prepare('REPLACE INTO interpretation VALUES (?, ?, ?, ?, ?, ?, ?, ?)')
  return Number(
    replace.run(id, kind, stratum, tolerance, note, Number(enabled), source, toBinary(shape)).lastInsertRowid,
  )
}
