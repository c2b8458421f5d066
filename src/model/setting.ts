import type { Hole } from '../boreholes/holes.ts'
import { UserError } from '../common/notes.ts'
import { classTable, type ClassTable } from './classes.ts'
import { fitGround, outlyingCollars, type Ground } from './ground.ts'
import type { ModelInputs, ModelSettings, StratumRank } from './inputs.ts'
import { loggedLegs, type Leg } from './legs.ts'
import { unitsForNeighbours } from './neighbours/labels.ts'
import { stratigraphicOrder } from './order.ts'
import { isLabelled } from './samples.ts'
import { modelledFaults, type ModelledFault } from './throws.ts'

/** What is known of a site before anything is learnt. */
export interface Setting {
  legs: Leg[]
  order: StratumRank[]
  table: ClassTable
  faults: ModelledFault[]
  ground: Ground
  outliers: Set<Hole>
}

export function assertLogged({ holes }: ModelInputs): void {
  if (holes.some(({ intervals }) => intervals.some(isLabelled))) return
  throw new UserError(
    'No hole has both a collar level and an interval with a stratum or lithology. Import the logs first.',
  )
}

export function settingOf(inputs: ModelInputs, method: ModelSettings['method']): Setting {
  assertLogged(inputs)
  const order = stratigraphicOrder(inputs.holes, inputs.order)
  const table = classTable(inputs.holes, order)
  const outliers = outlyingCollars(inputs)
  const common = { legs: loggedLegs(inputs), order, outliers, ground: fitGround(inputs, outliers) }
  if (method === 'coordinates') return { ...common, table, faults: [] }
  return { ...common, table: unitsForNeighbours(table), faults: modelledFaults(inputs, order) }
}
