import type { Fault, FaultSketch } from '../../src/faults/fault-surface.ts'
import { gatherContacts } from '../../src/faults/fitting/contacts.ts'
import { measureThrows } from '../../src/faults/fitting/throws.ts'
import { withFault } from '../../src/faults/interpretation/edits.ts'
import { inputsOfHoles, type ModelInputs } from '../../src/model/inputs.ts'
import { stratigraphicOrder } from '../../src/model/order.ts'

/** Faults as if drawn, vertical unless they say otherwise, with their throws measured from the inputs' logs. */
export function drawnFaults(
  sketches: (Pick<FaultSketch, 'line'> & Partial<FaultSketch>)[],
  inputs: ModelInputs = inputsOfHoles([]),
): Fault[] {
  const whole = sketches.map((sketch, at) => ({ ...withFault([], sketch).faults[0], id: at + 1 }))
  const { holes, imported, verticalScale, order } = inputs
  return measureThrows(
    whole,
    gatherContacts({ holes, ...imported, verticalScale, order: stratigraphicOrder(holes, order) }),
  )
}
