import type { InputOf, ResultOf } from '../../src/commands/table.ts'
import type { ListedPiece } from '../../src/views/interpretation/pieces.ts'
import { run, useCommand } from '../client/commands.ts'
import { notify } from '../state/notices.ts'
import { select, type Selection } from '../state/selection.ts'
import { showSideTab } from '../state/view-state.ts'
import type { Choice } from '../ui/index.ts'

export const LIES: Choice<NonNullable<ListedPiece['lies']>>[] = [
  { value: 'at', label: 'Here' },
  { value: 'above', label: 'Above' },
  { value: 'below', label: 'Below' },
]

/** The map's layer for each kind. */
export const PIECE_LAYERS = {
  control: 'controls',
  dip: 'dip-symbols',
  contact: 'mapped-contacts',
  outcrop: 'outcrops',
  limit: 'limits',
  guide: 'guide',
}

export function useStrata(): string[] {
  return useCommand('known-strata', {}).data ?? []
}

export function selectPiece({ id, kind }: Pick<ListedPiece, 'id' | 'kind'>): void {
  select({
    kind: 'feature',
    layer: { layer: PIECE_LAYERS[kind] },
    title: 'Interpretation',
    row: 0,
    values: { piece: id },
  })
}

export function selectedPiece(selection: Selection | null): number | undefined {
  return selection?.kind === 'feature' && selection.layer.name === undefined
    ? (selection.values.piece as number | undefined)
    : undefined
}

export function afterChange(saved?: Partial<ResultOf<'interpret'>>): void {
  if (saved) showSideTab('Interpretation')
  if (saved?.flags?.length) notify(saved.flags.slice(0, 3), 'danger')
}

export async function changePieces(input: InputOf<'change-interpretation'>): Promise<object | undefined> {
  const saved = await run('change-interpretation', input)
  afterChange(saved)
  return saved
}

export async function deletePieces(pieces: number[]): Promise<void> {
  if (await run('delete-interpretation', { pieces })) select(null)
}
