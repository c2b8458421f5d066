/** A tolerance is in metres, but that of a dip is in degrees. */
export const PIECE_KINDS = {
  control: { title: 'Control', tolerance: 1 },
  dip: { title: 'Dip', tolerance: 5 },
  outcrop: { title: 'Outcrop', tolerance: 2 },
  contact: { title: 'Mapped contact', tolerance: 2 },
  limit: { title: 'Limit', tolerance: null },
  guide: { title: 'Guide surface', tolerance: null },
} as const

export type PieceKind = keyof typeof PIECE_KINDS

export function pieceTitle({ kind, stratum, id }: { kind: PieceKind; stratum: string | null; id?: number }): string {
  return [PIECE_KINDS[kind].title, id ?? [], stratum === null ? [] : `(${stratum})`].flat().join(' ')
}
