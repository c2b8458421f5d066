import type { z } from 'zod'
import type { HorizonPick } from '../../boreholes/records.ts'
import { UserError } from '../../common/notes.ts'
import { counted } from '../../common/text.ts'
import { choosePicks, pickAt, type PickChoice } from '../../faults/picks.ts'
import { deleteRows } from '../../project/data-tables.ts'
import { addExcludedPicks, readExcludedPicks, writeErosional, writeThreshold } from '../../project/horizons.ts'
import { horizonNamed, readHorizons } from '../../views/faults/horizons.ts'
import type { Handler } from '../command.ts'
import type { erosionChoice } from './commands.ts'
import { withMessage, type Message } from './message.ts'

export const markErosional: Handler<z.output<typeof erosionChoice>, Message> = withMessage(
  ({ horizon, erosional }, { project }) => {
    const { looksEroded } = horizonNamed(
      project.read(() => readHorizons(project)),
      horizon,
    )
    const mark = erosional === 'proposed' ? null : erosional === 'yes'
    const isErosional = mark ?? looksEroded
    project.edit(`mark ${horizon} as ${isErosional ? '' : 'not '}erosional`, () =>
      writeErosional(project, horizon, mark),
    )
    return isErosional
      ? `${horizon} is erosional: its traces read "fault or erosion" until a deeper horizon confirms them.`
      : `${horizon} is not erosional.`
  },
)

export const moveThreshold: Handler<{ threshold?: number }, Message> = withMessage(({ threshold }, { project }) => {
  project.edit('move the fault threshold', () => writeThreshold(project, threshold))
  return threshold === undefined
    ? 'Each method uses its own threshold again.'
    : `Triangles are now faulted from a probability of ${threshold}, in every layer and export.`
})

const LIST_PICKS = { fixes: [{ when: 'To list the doubtful and excluded picks', command: 'suspects' }] }

function nameOf(picks: HorizonPick[]): string {
  const [{ horizon, holeId, x, y }] = picks
  return picks.length > 1
    ? counted(picks.length, 'pick')
    : `the pick of ${horizon} ${holeId === null ? `at ${x}, ${y}` : `in ${holeId}`}`
}

export const exclude: Handler<PickChoice, Message> = withMessage((choice, { project }) => {
  const horizons = project.read(() => readHorizons(project))
  const searched = choice.horizon === undefined ? horizons : [horizonNamed(horizons, choice.horizon)]
  const all = searched.flatMap(({ name, picks }) =>
    Array.from(picks.x, (_, at) => ({ horizon: name, ...pickAt(picks, at) })),
  )
  const chosen = choosePicks(all, choice)
  if (chosen.length === 0)
    throw new UserError('no-such-pick', 'There is no such pick, or it is excluded already.', LIST_PICKS)
  project.edit(`exclude ${nameOf(chosen)}`, () => addExcludedPicks(project, chosen))
  return `Excluded ${nameOf(chosen)}. Find the faults again to judge the triangles afresh.`
})

export const restore: Handler<PickChoice, Message> = withMessage((choice, { project }) => {
  const chosen = choosePicks(readExcludedPicks(project), choice)
  if (chosen.length === 0) throw new UserError('no-such-pick', 'No such pick is excluded.', LIST_PICKS)
  project.edit(`restore ${nameOf(chosen)}`, () => deleteRows(project, 'excluded_picks', chosen))
  return `Restored ${nameOf(chosen)}.`
})
