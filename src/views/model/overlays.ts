// What is drawn over a map of the model: its contours, and the values that the holes logged.
import { mean, ticks, tickStep } from 'd3-array'
import { tidyLength } from '../../common/rounding.ts'
import { withUnit } from '../../common/units.ts'
import { FaultSurface } from '../../faults/fault-surface.ts'
import { contourSurface, levelsEvery } from '../../geometry/contours.ts'
import { cellCentre } from '../../geometry/grid.ts'
import { numberColumn, textColumn } from '../../layers/columns.ts'
import type { FeatureLayer, RasterLayer } from '../../layers/layer.ts'
import { valueRange } from '../../layers/raster.ts'
import { pathShapes, pointShapes } from '../../layers/shapes.ts'
import { loggedMeasures, pickedMeasures, stoppedShort } from '../../model/answers/logged.ts'
import type { Quantity } from '../../model/answers/measures.ts'
import { groundSurface } from '../../model/ground.ts'
import { findModelRun, readModel } from '../../project/model-runs.ts'
import { readSite } from '../../project/site.ts'
import type { LayerOptions } from '../layers/options.ts'
import type { ViewContext } from '../layers/source.ts'
import { readModelInputs } from './inputs.ts'
import { measureLayer } from './maps.ts'
import { findUnit } from './units.ts'

const USUAL_LEVELS = 12

/** Carries a thinning bed on past its edge to below nought, so that the edge is drawn between cells and not round them. */
function pastTheEdge(values: Float32Array, columns: number): Float32Array {
  return values.map((value, cell) => {
    if (value !== 0) return value
    const column = cell % columns
    const steps = [columns, -columns, ...(column > 1 ? [-1] : []), ...(column < columns - 2 ? [1] : [])]
    const inwards = steps.filter((step) => values[cell + step] > 0)
    return Math.min(0, mean(inwards, (step) => 2 * values[cell + step] - values[cell + 2 * step]) ?? 0)
  })
}

/** Contours stop at a fault, so the cells that one runs through are left out. */
function withoutFaulted(
  { grid, values }: RasterLayer,
  quantity: Quantity,
  options: LayerOptions,
  context: ViewContext,
): Float32Array {
  const { faults, classes } = readModel(context.project, options.run)
  if (faults.length === 0) return values
  const [stratum] = findUnit(context.project, classes, options.of).strata
  const levels = measureLayer(quantity === 'base' ? 'base' : 'top', { ...options, estimate: 'best' }, context).values
  const [low, high] = valueRange(levels)
  const [columns, near] = [grid.size[0], 0.6 * grid.cell[0]]
  const kept = values.slice()
  for (const fault of FaultSurface.of(faults).filter((each) => each.riseOf(stratum) !== 0)) {
    const leaning = Math.abs(fault.lean) * Math.max(high - fault.fault.level, fault.fault.level - low)
    for (let row = 0; row < grid.size[1]; row++) {
      for (let column = 0; column < columns; column++) {
        const [x, y, cell] = [cellCentre(grid, 0, column), cellCentre(grid, 1, row), row * columns + column]
        if (Math.abs(fault.offsetOf(x, y, levels[cell])) < near && fault.shareAt(x, y) > 0) kept[cell] = NaN
        // No cell nearer than the fault can be on it.
        column += Math.max(0, Math.floor((Math.abs(fault.locate(x, y).offset) - leaning - near) / grid.cell[0]))
      }
    }
  }
  return kept
}

export function contourLayer(quantity: Quantity, options: LayerOptions, context: ViewContext): FeatureLayer {
  const map = measureLayer(quantity, options, context)
  const [{ grid, caption }, values] = [map, withoutFaulted(map, quantity, options, context)]
  const [low, high] = valueRange(values)
  const interval = options.interval ?? tickStep(low, high, USUAL_LEVELS)
  const levels = options.interval ? levelsEvery(interval, low, high, 'the map') : ticks(low, high, USUAL_LEVELS)
  // A thickness is 0 over whole areas, so its lowest contour runs round their edge.
  const contours =
    high > low
      ? contourSurface(
          grid,
          quantity === 'thickness' ? pastTheEdge(values, grid.size[0]) : values,
          levels.map((level) => (quantity === 'thickness' && level === 0 ? 1e-4 * interval : level)),
          [],
        )
      : []
  const heightOf = ({ level }: { level: number }): number => tidyLength(interval * Math.round(level / interval))
  const isLevel = (quantity === 'top' || quantity === 'base') && options.estimate !== 'range'
  return {
    kind: 'features',
    count: contours.length,
    columns: [
      numberColumn(isLevel ? 'elevation' : quantity, contours, heightOf),
      textColumn('label', contours, (contour) => String(heightOf(contour))),
    ],
    shapes: pathShapes(
      'line',
      contours.map((contour) => contour.line.map(([x, y]) => (isLevel ? [x, y, contour.level] : [x, y]))),
    ),
    style: { colouring: { kind: 'single', colour: '#3c464e' }, size: 1, labelColumn: 'label', labelsInLine: true },
    caption: {
      title: `Contours: ${caption.title}`,
      facts:
        contours.length > 0
          ? [['Contours', `Every ${withUnit(interval, readSite(context.project).verticalUnit)}`]]
          : [],
    },
  }
}

export function loggedLayer(
  quantity: Quantity,
  { run, of, estimate }: LayerOptions,
  { project }: ViewContext,
): FeatureLayer {
  const found = findModelRun(project, run)
  const unit = findUnit(project, found.summary.classes, of)
  const { order, ground } = readModel(project, found.id)
  const { holes, picks } = project.read(() => readModelInputs(project))
  const exact = [
    ...holes.flatMap((hole) => loggedMeasures(hole, unit, order)),
    ...pickedMeasures(picks, unit, order, groundSurface(ground)),
  ]
  const all = [
    ...exact.map((measure) => ({ ...measure, sign: '' })),
    ...holes.flatMap((hole) => stoppedShort(hole, unit, order)),
  ]
  const rows = all.filter((measure) => measure.quantity === quantity && estimate !== 'range')
  return {
    kind: 'features',
    count: rows.length,
    columns: [
      textColumn('hole_id', rows, ({ holeId }) => holeId),
      numberColumn(quantity, rows, ({ logged }) => tidyLength(logged)),
      textColumn('bound', rows, ({ sign }) => sign || null),
      textColumn('label', rows, ({ sign, logged }) => sign + logged.toFixed(1)),
    ],
    shapes: pointShapes(rows.map(({ at }) => at)),
    style: { colouring: { kind: 'single', colour: '#1d2329' }, outline: '#ffffff', size: 5, labelColumn: 'label' },
    caption: { title: 'Logged in the holes' },
  }
}
