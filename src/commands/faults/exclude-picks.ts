import { extent, least } from 'd3-array'
import type { z } from 'zod'
import type { HorizonPick } from '../../boreholes/records.ts'
import { counted } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { pickAt } from '../../faults/picks.ts'
import { addExcludedPicks, readExcludedPicks, withdraw } from '../../project/horizons.ts'
import type { Handler } from '../command.ts'
import type { pickChoice } from './commands.ts'
import { horizonNamed, readHorizons } from './read-horizons.ts'
import { said, type Said } from './said.ts'

type Choice = z.output<typeof pickChoice>

/** A typed position may be rounded, so it stands for the nearest pick, if that is near. */
function choose<Row extends HorizonPick>(picks: Row[], { horizon, hole, at }: Choice): Row[] {
  const candidates = picks.filter(
    (pick) => pick.horizon === (horizon ?? pick.horizon) && pick.holeId === (hole ?? pick.holeId),
  )
  if (!at) return candidates
  const distanceOf = ({ x, y }: Row): number => Math.hypot(x - at[0], y - at[1])
  const nearest = least(candidates, distanceOf)
  const [west = 0, east = 0] = extent(candidates, ({ x }) => x)
  if (!nearest || distanceOf(nearest) > Math.max(0.01, (east - west) / 1000)) return []
  const there = candidates.filter((pick) => pick.x === nearest.x && pick.y === nearest.y)
  const level = at.length > 2 ? least(there, (pick) => Math.abs(pick.z - at[2]))?.z : undefined
  return there.filter((pick) => pick.z === (level ?? pick.z))
}

function nameOf(picks: HorizonPick[]): string {
  const [{ horizon, holeId, x, y }] = picks
  return picks.length > 1
    ? counted(picks.length, 'pick')
    : `the pick of ${horizon} ${holeId === null ? `at ${x}, ${y}` : `in ${holeId}`}`
}

export const exclude: Handler<Choice, Said> = said((choice, { project }) => {
  const horizons = project.read(() => readHorizons(project))
  const searched = choice.horizon === undefined ? horizons : [horizonNamed(horizons, choice.horizon)]
  const all = searched.flatMap(({ name, picks }) =>
    Array.from(picks.x, (_, at) => ({ horizon: name, ...pickAt(picks, at) })),
  )
  const chosen = choose(all, choice)
  if (chosen.length === 0)
    throw new UserError('There is no such pick, or it is excluded already. "suspects" lists the doubtful ones.')
  project.edit(`exclude ${nameOf(chosen)}`, () => addExcludedPicks(project, chosen))
  return `Excluded ${nameOf(chosen)}. Find the faults again to judge the triangles afresh.`
})

export const restore: Handler<Choice, Said> = said((choice, { project }) => {
  const chosen = choose(readExcludedPicks(project), choice)
  if (chosen.length === 0) throw new UserError('No such pick is excluded. "suspects" lists those that are.')
  project.edit(`restore ${nameOf(chosen)}`, () =>
    withdraw(
      project,
      'excluded_picks',
      chosen.map(({ id }) => id),
    ),
  )
  return `Restored ${nameOf(chosen)}.`
})
