import { max } from 'd3-array'
import { toFigures } from '../../common/rounding.ts'
import { dipDirectionOfFault } from '../../faults/fault-surface.ts'
import type { ThrowStation } from '../../faults/interpretation/propose.ts'
import type { ReviewedTrace } from '../../faults/interpretation/review.ts'
import { movedOn, compassPoint, type Point2 } from '../../geometry/points.ts'
import { bearingAlong } from '../../geometry/polyline.ts'
import { figureColumn, numberColumn, textColumn } from '../../layers/columns.ts'
import type { FeatureLayer } from '../../layers/layer.ts'
import { pathShapes } from '../../layers/shapes.ts'
import type { Project } from '../../project/project.ts'
import { faultLinesOn } from './fault-lines.ts'
import { requireResults, type Scope } from './results.ts'
import { agreementOf, requireTraces } from './traces.ts'
import { classOf, TRACE_CLASSES } from './wording.ts'

/** In pick spacings. */
const TICK_LENGTH = 0.4

export function tracesLayer(project: Project, scope: Scope): FeatureLayer {
  const traces = requireTraces(project, scope)

  const whole = (name: string, valueOf: (trace: ReviewedTrace) => number): FeatureLayer['columns'][0] =>
    numberColumn(name, traces, valueOf, 'integer')
  const present = new Set<string>(traces.map(classOf))
  const classes = Object.entries(TRACE_CLASSES).flatMap(([value, look]) =>
    present.has(value) ? { value, ...look } : [],
  )
  return {
    kind: 'features',
    count: traces.length,
    columns: [
      textColumn('horizon', traces, ({ horizon }) => horizon),
      whole('trace', ({ number }) => number),
      textColumn('status', traces, ({ status }) => status),
      textColumn('reading', traces, ({ reading }) => reading),
      textColumn('fault', traces, ({ fault }) => fault),
      figureColumn('length', traces, ({ length }) => length),
      figureColumn('strike', traces, ({ strike }) => strike),
      figureColumn('dip', traces, ({ shape }) => shape?.dip),
      figureColumn('dip_direction', traces, ({ shape }) => shape && dipDirectionOfFault(shape)),
      textColumn('downthrown', traces, ({ downthrown }) => compassPoint(downthrown)),
      figureColumn('throw', traces, (trace) => trace.throw),
      figureColumn('throw_uncertainty', traces, ({ uncertainty }) => uncertainty),
      figureColumn('max_throw', traces, (trace) => max(trace.stations, (station) => station.throw) ?? trace.throw),
      textColumn('throws_along', traces, ({ stations }) =>
        stations.map((station) => toFigures(station.throw)).join(' '),
      ),
      figureColumn('confidence', traces, ({ confidence }) => confidence),
      whole('link', ({ link }) => link),
      whole('horizons_seen', (trace) => agreementOf(trace).seen),
      whole('horizons_drilled', (trace) => agreementOf(trace).drilled),
      textColumn('class', traces, classOf),
      textColumn('label', traces, (trace) => (trace.status === 'proposed' ? `T${trace.number}` : null)),
    ],
    shapes: pathShapes(
      'line',
      traces.map(({ line }) => line),
    ),
    style: { colouring: { kind: 'classes', column: 'class', classes }, size: 2.5, labelColumn: 'label' },
  }
}

export function corridorsLayer(project: Project, scope: Scope): FeatureLayer {
  const traces = requireTraces(project, scope).filter(({ status }) => status !== 'rejected')
  return {
    kind: 'features',
    count: traces.length,
    columns: [
      textColumn('horizon', traces, ({ horizon }) => horizon),
      numberColumn('trace', traces, ({ number }) => number, 'integer'),
      textColumn('fault', traces, ({ fault }) => fault),
    ],
    shapes: pathShapes(
      'polygon',
      traces.map(({ corridor }) => corridor.slice(1).map(([x, y]): Point2 => [x, y])),
    ),
    style: {
      colouring: { kind: 'single', colour: '#f2c230' },
      outline: '#9a6b00',
      size: 1,
      opacity: 0.35,
    },
  }
}

function tickAt(line: Point2[], { along, at }: ThrowStation, length: number): Point2[] {
  return [at, movedOn(at, bearingAlong(line, along) + 90, length)]
}

/** A tick on the downthrown side wherever the throw was measured, which gives the throw along each fault. */
export function ticksLayer(project: Project, scope: Scope): FeatureLayer {
  const horizons = requireResults(project, { ...scope, stepOnly: true })
  const linesOn = faultLinesOn(project, scope)
  const ticks = horizons.flatMap(({ name: horizon, spacing }) =>
    linesOn(horizon).flatMap(({ line, stations, side, ...owner }) =>
      stations.map((station) => ({
        horizon,
        ...owner,
        ...station,
        side,
        tick: tickAt(line, station, side * TICK_LENGTH * spacing),
      })),
    ),
  )
  return {
    kind: 'features',
    count: ticks.length,
    columns: [
      textColumn('horizon', ticks, ({ horizon }) => horizon),
      numberColumn('trace', ticks, ({ trace }) => trace, 'integer'),
      textColumn('fault', ticks, ({ fault }) => fault),
      figureColumn('along', ticks, ({ along }) => along),
      figureColumn('throw', ticks, (tick) => tick.side * tick.throw),
      figureColumn('throw_uncertainty', ticks, ({ uncertainty }) => uncertainty),
    ],
    shapes: pathShapes(
      'line',
      ticks.map(({ tick }) => tick),
    ),
    style: { colouring: { kind: 'single', colour: '#d63a12' }, size: 1.8 },
  }
}
