import { UserError } from '../../common/notes.ts'
import { compassPoint } from '../../geometry/bearings.ts'
import { figureColumn, numberColumn, textColumn } from '../../layers/columns.ts'
import type { FeatureLayer } from '../../layers/layer.ts'
import { pathShapes } from '../../layers/shapes.ts'
import type { Project } from '../../project/project.ts'
import { describeFaults, type DescribedFault } from './accepted.ts'
import { downthrownBearing, FAULT_COLOUR } from './wording.ts'

function requireFaults(project: Project): DescribedFault[] {
  const faults = describeFaults(project)
  if (faults.length > 0) return faults
  throw new UserError(
    'no-faults',
    'No fault has been accepted or drawn yet. The layer "traces" holds the proposed ones.',
  )
}

export function faultsLayer(project: Project): FeatureLayer {
  const faults = requireFaults(project)
  return {
    kind: 'features',
    count: faults.length,
    columns: [
      textColumn('name', faults, ({ name }) => name),
      textColumn('origin', faults, ({ origin }) => origin),
      figureColumn('length', faults, ({ length }) => length),
      figureColumn('strike', faults, ({ strike }) => strike),
      numberColumn('assumed_dip', faults, () => 90, 'integer'),
      textColumn('downthrown', faults, ({ downthrown }) => (downthrown === null ? null : compassPoint(downthrown))),
      figureColumn('throw', faults, (fault) => fault.throw),
      textColumn('youngest_stratum', faults, (fault) => fault.youngestStratum ?? fault.proposedStratum),
    ],
    shapes: pathShapes(
      'line',
      faults.map(({ line }) => line),
    ),
    style: { colouring: { kind: 'single', colour: FAULT_COLOUR }, size: 3.5, labelColumn: 'name' },
  }
}

/** A negative measured throw drops the other side than the one named. */
export function faultThrowsLayer(project: Project): FeatureLayer {
  const rows = requireFaults(project).flatMap(({ name, strike, throws }) =>
    throws
      .filter(({ measured, given }) => measured !== null || given !== null)
      .map((entry) => ({ ...entry, name, strike, side: Math.sign(entry.throw || entry.measured?.throw || 0) })),
  )
  return {
    kind: 'features',
    count: rows.length,
    columns: [
      textColumn('fault', rows, ({ name }) => name),
      textColumn('horizon', rows, ({ horizon }) => horizon),
      textColumn('downthrown', rows, ({ strike, side }) =>
        side ? compassPoint(downthrownBearing(strike, side)) : null,
      ),
      figureColumn('throw', rows, (row) => row.throw && Math.abs(row.throw)),
      textColumn('source', rows, ({ given, proposed }) =>
        given === null ? (proposed === null ? null : 'proposed') : 'user',
      ),
      figureColumn('measured_throw', rows, ({ measured, side }) => measured && side * measured.throw),
      figureColumn('throw_uncertainty', rows, ({ measured }) => measured?.uncertainty),
    ],
  }
}
