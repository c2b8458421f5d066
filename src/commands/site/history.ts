import { UserError } from '../../common/notes.ts'
import { nextEdit, toggleEdit, type Edit } from '../../project/history.ts'
import type { Handler } from '../command.ts'

export function historyHandler(direction: 'undo' | 'redo'): Handler<unknown, Edit> {
  return {
    run: (_input, { project }) =>
      project.write(() => {
        const edit = nextEdit(project.db, direction)
        if (!edit) throw new UserError('no-edit', `There is nothing to ${direction}.`)
        toggleEdit(project.db, edit)
        return edit
      }),
    describe: ({ label }) => `${direction === 'undo' ? 'Undid' : 'Redid'}: ${label}.`,
  }
}
