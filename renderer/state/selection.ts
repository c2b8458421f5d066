import { create } from 'zustand'
import type { Point2, Point3 } from '../../src/geometry/points.ts'
import type { Selection } from '../slots.ts'

export type { Selection }

const useStore = create<{ selection: Selection | null; cursor: Point2 | Point3 | null }>(() => ({
  selection: null,
  cursor: null,
}))

export function useSelection(): Selection | null {
  return useStore(({ selection }) => selection)
}

export function getSelection(): Selection | null {
  return useStore.getState().selection
}

export function useSelectedHole(): string | null {
  return useStore(({ selection }) => (selection?.kind === 'hole' ? selection.holeId : null))
}

export function useSelectedLayer(): string | null {
  return useStore(({ selection }) => (selection?.kind === 'layer' ? selection.key : null))
}

export function select(selection: Selection | null): void {
  useStore.setState({ selection })
}

/** The long panel of a run or a map layer would push the next view's settings out of sight. */
export function dropLongSelection(view: string): void {
  const kind = getSelection()?.kind
  if (kind === 'run' || (kind === 'layer' && view !== 'map')) select(null)
}

/** The ground under the pointer, in any view. The status bar shows it and the map mirrors it. */
export function useCursor(): Point2 | Point3 | null {
  return useStore(({ cursor }) => cursor)
}

export function setCursor(cursor: Point2 | Point3 | null): void {
  useStore.setState({ cursor })
}
