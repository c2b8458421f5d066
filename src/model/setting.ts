import type { Hole } from '../boreholes/holes.ts'
import { UserError } from '../common/notes.ts'
import type { Fault } from '../faults/fault-surface.ts'
import { classTable, type ClassTable } from './classes.ts'
import { fitGround, type Topography } from './ground.ts'
import type { ModelInputs, StratumRank } from './inputs.ts'
import { stratigraphicOrder } from './order.ts'
import { outlyingCollars } from './outlying-collars.ts'
import { isLabelled } from './samples.ts'
import { loggedSegments, type Segment } from './segments.ts'

/** What is known of a site before anything is learnt. */
export interface Setting {
  segments: Segment[]
  /** Every logged stratum, youngest first. */
  order: StratumRank[]
  table: ClassTable
  faults: Fault[]
  ground: Topography
  outliers: Set<Hole>
}

export function assertLogged({ holes, picks }: ModelInputs): void {
  if (picks.length > 0 || holes.some(({ intervals }) => intervals.some(isLabelled))) return
  throw new UserError('no-logs', 'No hole has both a collar level and an interval with a stratum or lithology.', {
    fixes: [{ command: 'import' }],
  })
}

export function settingOf(inputs: ModelInputs): Setting {
  assertLogged(inputs)
  const order = stratigraphicOrder(inputs.holes, inputs.order, inputs.picks)
  const table = classTable(inputs.holes, order)
  const outliers = outlyingCollars(inputs)
  const [segments, ground] = [loggedSegments(inputs), fitGround(inputs, outliers)]
  return { segments, order, table, outliers, ground, faults: inputs.faults }
}
