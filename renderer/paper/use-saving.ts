import { useMutation, type UseMutationResult } from '@tanstack/react-query'
import { queries } from '../client/commands.ts'
import { Cancelled } from '../host/transport.ts'
import { closeDialog, useDialog } from '../state/dialog.ts'
import { notifyFailure } from '../state/notices.ts'

/** For a dialog that writes a file. It closes once that is done, and after a failure it stays with its values. */
export function useSaving(save: () => Promise<unknown>): UseMutationResult<void, Error, void> {
  return useMutation({
    async mutationFn() {
      const { dialog } = useDialog.getState()
      const isOpen = (): boolean => useDialog.getState().dialog === dialog
      try {
        await save()
        if (isOpen()) closeDialog()
      } catch (error) {
        if (!isOpen()) notifyFailure(error)
        else if (!(error instanceof Cancelled)) throw error
      } finally {
        // It may have been kept for the next issue, which is an edit.
        void queries.invalidateQueries({ queryKey: ['overview'] })
      }
    },
  })
}
