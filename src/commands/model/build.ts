import { counted, formatCount } from '../../common/text.ts'
import { buildRun, type BuiltRun } from '../../views/model/build.ts'
import type { Handler } from '../command.ts'
import { inWords } from '../wording.ts'
import type { ModelRunSettings } from './commands.ts'

export const build: Handler<ModelRunSettings, BuiltRun> = {
  run: buildRun,
  describe: ({ run, method, holes, classes, grid, cells, extrapolatedCells, seconds, notes }) =>
    [
      `Run ${run}: ${counted(classes.length, 'class', 'classes')} from ${holes > 0 ? counted(holes, 'hole') : 'picks'} by ${method}, in ${seconds.toFixed(1)} s.`,
      `${counted(cells, 'cell')} of ${grid.cell.join(' × ')}, of which ${formatCount(extrapolatedCells)} are extrapolated.`,
      ...notes.map(inWords),
    ].join('\n'),
}
