import { range } from 'd3-array'
import { gatherContacts } from '../faults/fitting/contacts.ts'
import { measureThrows } from '../faults/fitting/throws.ts'
import { pickAt, placeOfPick, takePicks } from '../faults/picks.ts'
import type { ModelInputs } from './inputs.ts'
import { stratigraphicOrder } from './order.ts'

/** The inputs of a fold: without these holes, or the picks at these places. The faults keep their throws. */
export function withoutPlaces(inputs: ModelInputs, leftOut: Set<string>): ModelInputs {
  const { imported } = inputs
  const picks = new Map(
    [...imported.picks].map(([name, own]) => [
      name,
      takePicks(
        own,
        range(own.x.length).filter((at) => !leftOut.has(placeOfPick(pickAt(own, at)))),
      ),
    ]),
  )
  return { ...inputs, holes: inputs.holes.filter(({ id }) => !leftOut.has(id)), imported: { ...imported, picks } }
}

/** So that the holes left out of a fold tell it nothing through the throws. */
export function withOwnThrows(inputs: ModelInputs): ModelInputs {
  const { holes, imported, faults, verticalScale } = inputs
  if (faults.length === 0) return inputs
  const site = { ...imported, holes, verticalScale, order: stratigraphicOrder(holes, inputs.order) }
  return { ...inputs, faults: measureThrows(faults, gatherContacts(site)) }
}
