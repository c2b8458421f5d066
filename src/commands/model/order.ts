import { textTable } from '../../common/text.ts'
import { writeOrder } from '../../project/model.ts'
import { changeOrder, readOrderInUse, type Order, type OrderChange } from '../../views/model/order.ts'
import type { Handler } from '../command.ts'

function describe({ strata, corrected }: Order): string {
  if (strata.length === 0) return 'The logs name no strata.'
  const rows = strata.map(({ stratum, intrusion, relation, proposed, outOfOrder }) => [
    stratum,
    intrusion ? 'intrusion' : '',
    (relation ? `${relation}, as you set it` : (proposed ?? '')).replace('-', ' the '),
    outOfOrder || '',
  ])
  const table = textTable([['Stratum', 'Kind', 'Its base', 'Holes out of order'], ...rows])
  return `Youngest first, ${corrected ? 'as you set it' : 'as proposed from the logs'}:\n${table}`
}

export const show: Handler<unknown, Order> = { run: (_input, { project }) => readOrderInUse(project), describe }

export const set: Handler<OrderChange, Order> = {
  run(change, { project }) {
    changeOrder(project, change)
    return readOrderInUse(project)
  },
  describe,
}

export const reset: Handler<unknown, Order> = {
  run(_input, { project }) {
    project.edit('reset the stratigraphic order', () => writeOrder(project, []))
    return readOrderInUse(project)
  },
  describe,
}
