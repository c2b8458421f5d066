import { textTable } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { readHoles } from '../../project/boreholes.ts'
import { readOrder, writeOrder } from '../../project/model.ts'
import type { Project } from '../../project/project.ts'
import type { StratumRank } from '../../model/inputs.ts'
import { holesOutOfOrder, stratigraphicOrder } from '../../model/order.ts'
import type { Handler } from '../command.ts'

export interface Order {
  /** Youngest first. `outOfOrder` counts the holes that log the stratum under an older one. */
  strata: (StratumRank & { outOfOrder: number })[]
  /** False while the order is the one proposed from the logs. */
  corrected: boolean
}

function presentOrder(project: Project): Order {
  const { holes, given } = project.read(() => ({ holes: readHoles(project), given: readOrder(project) }))
  const order = stratigraphicOrder(holes, given)
  const counts = holesOutOfOrder(holes, order)
  return { strata: order.map((rank, at) => ({ ...rank, outOfOrder: counts[at] })), corrected: given.length > 0 }
}

function describe({ strata, corrected }: Order): string {
  if (strata.length === 0) return 'The logs name no strata.'
  const rows = strata.map(({ stratum, intrusion, outOfOrder }) => [
    stratum,
    intrusion ? 'intrusion' : '',
    outOfOrder || '',
  ])
  const table = textTable([['Stratum', 'Kind', 'Holes out of order'], ...rows])
  return `Youngest first, ${corrected ? 'as you set it' : 'as proposed from the logs'}:\n${table}`
}

export const show: Handler<unknown, Order> = { run: (_input, { project }) => presentOrder(project), describe }

export const set: Handler<{ strata: string[]; intrusion: string[] }, Order> = {
  run({ strata, intrusion }, { project }) {
    const holes = readHoles(project)
    const before = stratigraphicOrder(holes, readOrder(project))
    const names = before.map(({ stratum }) => stratum)
    const unknown = [...strata, ...intrusion].find((stratum) => !names.includes(stratum))
    if (unknown !== undefined)
      throw new UserError(`No log has the stratum "${unknown}". They have: ${names.join(', ')}.`)
    const twice = strata.find((stratum, at) => strata.indexOf(stratum) < at)
    if (twice !== undefined)
      throw new UserError(`"${twice}" is listed twice. A repeat needs no entry: the model follows the logs.`)
    if (strata.length + intrusion.length === 0)
      throw new UserError('List strata, youngest first, or name an --intrusion.')
    // The strata that are listed share out the places which they held, and the rest stay where they were.
    const listed = strata.values()
    const order = before
      .map((rank) =>
        strata.includes(rank.stratum) ? { stratum: listed.next().value as string, intrusion: false } : rank,
      )
      .map((rank) => (intrusion.includes(rank.stratum) ? { ...rank, intrusion: true } : rank))
    project.edit('set the stratigraphic order', () => writeOrder(project, order))
    return presentOrder(project)
  },
  describe,
}

export const reset: Handler<unknown, Order> = {
  run(_input, { project }) {
    project.edit('reset the stratigraphic order', () => writeOrder(project, []))
    return presentOrder(project)
  },
  describe,
}
