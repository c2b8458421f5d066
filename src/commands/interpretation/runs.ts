import { textTable } from '../../common/text.ts'
import { changeRows } from '../../views/interpretation/change-rows.ts'
import { compareVolumes, type VolumeChanges } from '../../views/interpretation/compare.ts'
import { updateModel } from '../../views/interpretation/update.ts'
import type { Handler } from '../command.ts'

export const update: Handler<unknown, { run: number }> = {
  run: (_input, context) => updateModel(context),
  describe: ({ run }) => `Run ${run} follows the interpretation, and is in use.`,
}

export const compare: Handler<{ run?: number; against?: number }, VolumeChanges> = {
  run: compareVolumes,
  describe: (changes) => textTable(changeRows(changes)),
}
