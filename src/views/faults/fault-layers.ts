import { topOf } from '../../boreholes/contacts.ts'
import { UserError } from '../../common/notes.ts'
import { faultPanels } from '../../drawing/scene/fault-walls.ts'
import { FaultSurface, leanOf, VERTICAL } from '../../faults/fault-surface.ts'
import { cutoffsOn } from '../../faults/structure/cutoffs.ts'
import { compassPoint } from '../../geometry/points.ts'
import { figureColumn, textColumn } from '../../layers/columns.ts'
import type { FeatureLayer } from '../../layers/layer.ts'
import { pathShapes } from '../../layers/shapes.ts'
import type { Project } from '../../project/project.ts'
import type { LayerOptions } from '../layers/options.ts'
import { describeFaults, readAcceptedFaults, type DescribedFault } from './accepted.ts'
import { horizonNamed, mainHorizons, readHorizons } from './horizons.ts'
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
      figureColumn('dip', faults, ({ dip }) => dip),
      figureColumn('dip_direction', faults, ({ dipDirection }) => dipDirection),
      figureColumn('dip_uncertainty', faults, ({ errors }) => errors.dip || null, 2),
      textColumn('dip_source', faults, ({ dipSource }) => dipSource),
      figureColumn('level', faults, ({ level }) => level, 6),
      textColumn('sense', faults, ({ sense }) => sense),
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
      .filter((entry) => entry.source !== 'assumed' || entry.throw !== 0)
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
      textColumn('source', rows, ({ source }) => (source === 'measured' ? 'proposed' : source)),
      figureColumn('measured_throw', rows, ({ measured, side }) => measured && side * measured.throw),
      figureColumn('throw_uncertainty', rows, ({ measured }) => measured?.uncertainty),
    ],
  }
}

/** Two triangles for each strip of each fault, so that any program can read them as a mesh. */
export function faultSurfacesLayer(project: Project): FeatureLayer {
  requireFaults(project)
  const panels = FaultSurface.of(readAcceptedFaults(project)).flatMap((surface) =>
    faultPanels(surface, surface.fault.levels),
  )
  const triangles = panels.flatMap(({ name, corners: [a, b, c, d] }) =>
    [
      [a, b, c],
      [a, c, d],
    ].map((corners) => ({ name, corners })),
  )
  return {
    kind: 'features',
    count: triangles.length,
    columns: [textColumn('fault', triangles, ({ name }) => name)],
    shapes: pathShapes(
      'polygon',
      triangles.map(({ corners }) => corners),
    ),
    style: { colouring: { kind: 'single', colour: FAULT_COLOUR }, opacity: 0.3 },
  }
}

const POLYGON_CLASSES = [
  { value: 'gap', label: 'Missing in a normal fault', colour: '#3a3f44' },
  { value: 'overlap', label: 'Repeated by a reverse fault', colour: FAULT_COLOUR },
]

/** Where each dipping fault leaves a horizon out, or repeats it. */
export function faultPolygonsLayer(project: Project, { horizon: wanted, of }: LayerOptions): FeatureLayer {
  const surfaces = FaultSurface.of(readAcceptedFaults(project))
  const all = readHorizons(project)
  const horizons =
    wanted === undefined
      ? mainHorizons(all).filter(({ name }) => of === undefined || [of, topOf(of)].includes(name))
      : [horizonNamed(all, wanted)]
  const rows = horizons.flatMap(({ name: horizon, picks }) => {
    const cutoffsOf = cutoffsOn(horizon, picks, surfaces)
    return surfaces.flatMap((surface) => {
      const { name, dip, side, throws } = surface.fault
      const drop = throws.find((entry) => entry.horizon === horizon)?.throw
      const cutoffs =
        drop && dip < VERTICAL ? cutoffsOf(surface).filter(({ footwall }) => surface.reaches(...footwall)) : []
      if (!drop || cutoffs.length < 2) return []
      const ring = [
        ...cutoffs.map(({ footwall }) => footwall),
        ...cutoffs.map(({ hangingWall }) => hangingWall).reverse(),
      ]
      const heave = Math.abs(drop * leanOf(surface.fault, surface.fault.verticalScale))
      return {
        horizon,
        name,
        heave,
        kind: drop * side > 0 ? 'gap' : 'overlap',
        ring: ring.filter((point, at) => String(point) !== String(ring.at(at - 1))),
      }
    })
  })
  const classes = POLYGON_CLASSES.filter(({ value }) => rows.some(({ kind }) => kind === value))
  return {
    kind: 'features',
    count: rows.length,
    columns: [
      textColumn('horizon', rows, ({ horizon }) => horizon),
      textColumn('fault', rows, ({ name }) => name),
      textColumn('kind', rows, ({ kind }) => kind),
      figureColumn('heave', rows, ({ heave }) => heave),
    ],
    shapes: pathShapes(
      'polygon',
      rows.map(({ ring }) => ring),
    ),
    style: { colouring: { kind: 'classes', column: 'kind', classes }, outline: '#1d2329', size: 0.75, opacity: 0.75 },
  }
}
