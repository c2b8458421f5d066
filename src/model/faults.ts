import { range } from 'd3-array'
import { gatherContacts } from '../faults/fitting/contacts.ts'
import { measureThrows } from '../faults/fitting/throws.ts'
import { pickAt, placeOfPick, takePicks } from '../faults/picks.ts'
import type { ModelInputs } from './inputs.ts'
import { stratigraphicOrder } from './order.ts'

/** The inputs of a fold, with the throws measured again without these holes, or the picks at these places. */
export function withoutPlaces(inputs: ModelInputs, leftOut: Set<string>): ModelInputs {
  const { imported, faults, verticalScale } = inputs
  const holes = inputs.holes.filter(({ id }) => !leftOut.has(id))
  if (faults.length === 0) return { ...inputs, holes }
  const picks = new Map(
    [...imported.picks].map(([name, own]) => [
      name,
      takePicks(
        own,
        range(own.x.length).filter((at) => !leftOut.has(placeOfPick(pickAt(own, at)))),
      ),
    ]),
  )
  const site = { ...imported, picks, holes, verticalScale, order: stratigraphicOrder(holes, inputs.order) }
  return { ...inputs, holes, imported: { ...imported, picks }, faults: measureThrows(faults, gatherContacts(site)) }
}
