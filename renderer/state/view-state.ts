// How the user left the window. It is kept with the project, and undo passes over it.
import { useCallback } from 'react'
import { create } from 'zustand'
import type { ViewState } from '../../src/project/view-state.ts'
import { post, resultOf } from '../host/transport.ts'
import type { SideTab } from '../slots.ts'
import { dropLongSelection } from './selection.ts'

const SAVE_AFTER_MS = 500

const useStore = create<ViewState>(() => ({}))
let unsaved: ViewState = {}
let timer: number | undefined

export async function loadViewState(): Promise<void> {
  useStore.setState(resultOf<ViewState>(await post('call/view-state', {})))
}

/** A project that is read-only or busy can still be looked at, so a failure only leaves the changes for next time. */
export async function saveViewState(keepalive = false): Promise<void> {
  const changes = unsaved
  if (Object.keys(changes).length === 0) return
  unsaved = {}
  const answer = await post('call/keep-view-state', { changes }, { keepalive }).catch(() => undefined)
  if (answer?.state !== 'done') unsaved = { ...changes, ...unsaved }
}

addEventListener('pagehide', () => void saveViewState(true))

export function getViewState<Value>(key: string, initial: Value): Value {
  return (useStore.getState()[key] as Value) ?? initial
}

export function setViewState(key: string, value: unknown): void {
  useStore.setState({ [key]: value })
  unsaved[key] = value
  clearTimeout(timer)
  timer = window.setTimeout(() => void saveViewState(), SAVE_AFTER_MS)
}

/** Like `useState`, but shared by key and kept with the project. The value must survive JSON. */
export function useViewState<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const stored = useStore((state) => state[key]) as Value | undefined
  return [stored ?? initial, useCallback((value: Value) => setViewState(key, value), [key])]
}

export function toggleViewState(key: string, initial = false): void {
  setViewState(key, !getViewState(key, initial))
}

export function showView(id: string): void {
  dropLongSelection(id)
  setViewState('view', id)
}

export function showSideTab(tab: SideTab): void {
  setViewState('sideTab', tab)
}
