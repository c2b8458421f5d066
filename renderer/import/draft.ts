import { create } from 'zustand'
import type { Settings } from './use-preview.ts'

/** It outlasts the dialog, which a fix may replace with another, such as that of the CRS. */
export const useDraft = create<{ files: File[]; settings: Settings }>(() => ({ files: [], settings: {} }))

export function startDraft(files: File[]): void {
  useDraft.setState({ files, settings: {} })
}
