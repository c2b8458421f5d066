// The model follows the interpretation: the section at once, and all else after a pause in the user's strokes.
import { useEffect, useRef } from 'react'
import { create } from 'zustand'
import { givesSurfaces, type MethodName } from '../../src/model/methods.ts'
import { call, run, useCommand } from '../client/commands.ts'
import { getSelection, select } from '../state/selection.ts'

const PAUSE_MS = 1500

const useFollowing = create(() => ({ edits: 0, followed: 0, isBusy: false }))

/** Whether the stored model has yet to catch up. */
export function useIsFollowing(): boolean {
  return useFollowing(({ edits, followed }) => edits !== followed)
}

async function catchUp(): Promise<void> {
  const { edits, isBusy } = useFollowing.getState()
  if (isBusy) return
  useFollowing.setState({ isBusy: true })
  const { runs } = await call('runs', {}).catch(() => ({ runs: [] }))
  const model = runs.find(({ kind, inUse }) => kind === 'model' && inUse)
  const settings = model?.settings as { method: MethodName; interpretation?: boolean } | undefined
  if (givesSurfaces(settings) && settings?.interpretation !== false && String(model?.changed) === 'interpretation') {
    const updated = await run('update-model', {}, { title: 'Following the interpretation' })
    // The run that was selected may have given way to this one.
    if (updated && getSelection()?.kind === 'run') select({ kind: 'run', run: updated.run })
  }
  useFollowing.setState({ isBusy: false, followed: edits })
  if (useFollowing.getState().edits !== edits) await catchUp()
}

export function useFollowInterpretation(): void {
  const revision = useCommand('list-interpretation', {}).data?.revision
  const seen = useRef(revision)
  useEffect(() => {
    const before = seen.current
    seen.current = revision
    if (before === undefined || before === revision) return undefined
    useFollowing.setState(({ edits }) => ({ edits: edits + 1 }))
    const timer = setTimeout(() => void catchUp(), PAUSE_MS)
    return () => clearTimeout(timer)
  }, [revision])
}
