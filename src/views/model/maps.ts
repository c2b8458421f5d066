import { median } from 'd3-array'
import {
  interpolateBlues,
  interpolateOranges,
  interpolatePurples,
  interpolateSpectral,
  interpolateYlGnBu,
} from 'd3-scale-chromatic'
import { UserError } from '../../common/notes.ts'
import { stopsAlong } from '../../drawing/legend/palette.ts'
import { lengthText } from '../../drawing/symbols.ts'
import type { Caption, RasterLayer } from '../../layers/layer.ts'
import { valueRange } from '../../layers/raster.ts'
import type { Colouring } from '../../layers/style.ts'
import { corrected, fitCorrection, meanBedThickness, outcomesOf, type Forecasts } from '../../model/answers/chances.ts'
import { groupUnit, labelsOf } from '../../model/answers/map-units.ts'
import { mapGrid } from '../../model/answers/maps.ts'
import { widened, type Quantity } from '../../model/answers/measures.ts'
import { readHoles } from '../../project/boreholes.ts'
import { findModelRun } from '../../project/model-runs.ts'
import { hasPart, readPart } from '../../project/runs.ts'
import { readSite } from '../../project/site.ts'
import { askForMaps, batchOf, isExact, askForMeasure } from '../layers/model-maps.ts'
import type { LayerOptions } from '../layers/options.ts'
import type { ViewContext } from '../layers/source.ts'
import { cautionsOn, errorInWords, MEASURE_PHRASES } from './headline.ts'
import { findUnit, leftOutError, marginOf } from './units.ts'

const elevation = (share: number): string => interpolateSpectral(0.92 - 0.8 * share)
const pale =
  (ramp: (share: number) => string) =>
  (share: number): string =>
    ramp(0.8 * share)

const RAMPS = {
  top: elevation,
  base: elevation,
  depth: pale(interpolateYlGnBu),
  thickness: pale(interpolateBlues),
  range: pale(interpolatePurples),
  probability: interpolateOranges,
}

const ESTIMATE_NOTES = { best: '', low: '(low end)', high: '(high end)', range: '(90% range)' }

/** A probability corrected on fewer holes than this may still be far out, and its key says so. */
const FEWEST_HOLES = 50

function rampOf(name: keyof typeof RAMPS, range: [number, number], unit: string): Colouring {
  return { kind: 'ramp', range, stops: stopsAlong(RAMPS[name], 7), unit }
}

export function measureLayer(
  quantity: Quantity,
  { run, of, estimate = 'best', spacing, extrapolated = false }: LayerOptions,
  context: ViewContext,
): RasterLayer & { caption: Caption } {
  const { project } = context
  const found = findModelRun(project, run)
  const { classes } = found.summary
  const unit = findUnit(project, classes, of)
  const margin = estimate === 'best' ? 0 : marginOf(project, found, quantity, unit)
  const grid = mapGrid(found.summary, !isExact(found, unit), spacing)
  const rasters = askForMeasure(found, grid, { unit, quantity, ranges: estimate !== 'best', extrapolated }, context)
  const values = new Float32Array(rasters.best)
  for (let cell = 0; estimate !== 'best' && cell < values.length; cell++) {
    const [low, , high] = widened(quantity, [rasters.low[cell], values[cell], rasters.high[cell]], margin)
    values[cell] = estimate === 'range' ? high - low : estimate === 'low' ? low : high
  }
  const [least, most] = valueRange(values)
  const range: [number, number] = [Math.floor(least), Math.max(Math.floor(least) + 1, Math.ceil(most))]
  const { verticalUnit } = readSite(project)
  const sides = { top: ['top'], depth: ['top'], base: ['base'], thickness: ['top', 'base'] } as const
  const errors = sides[quantity].flatMap((side): [string, string][] => {
    const error = leftOutError(project, found, unit, side)
    const name = quantity === 'thickness' ? `Its ${side}, at holes left out` : 'Error at holes left out'
    return error ? [[name, errorInWords(error, verticalUnit)]] : []
  })
  return {
    kind: 'raster',
    grid,
    values,
    style: {
      colouring: rampOf(
        estimate === 'range' ? 'range' : quantity,
        range,
        `${verticalUnit ?? ''} ${ESTIMATE_NOTES[estimate]}`.trim(),
      ),
    },
    caption: {
      title: `${MEASURE_PHRASES[quantity]} ${unit.name} ${ESTIMATE_NOTES[estimate]}`.trim(),
      facts: errors,
      cautions: cautionsOn(found),
    },
  }
}

export function chanceAboveLayer({ run, of, level, spacing }: LayerOptions, context: ViewContext): RasterLayer {
  const { project } = context
  const found = findModelRun(project, run)
  const unit = findUnit(project, found.summary.classes, of)
  if (!isExact(found, unit))
    throw new UserError(
      'needs-surfaces',
      'Only a stratum in a model of surfaces has a chance of lying above a level.',
      { fixes: [{ command: 'model', input: { method: 'surfaces' } }] },
    )
  const grid = mapGrid(found.summary, true, spacing)
  const above =
    level ?? Math.round(median(measureLayer('top', { run, of }, context).values) ?? found.summary.grid.origin[2])
  const [values] = askForMaps(found, grid, { kind: 'above', unit, level: above }, context)
  const where = `above ${lengthText(above, readSite(project).verticalUnit)}`
  const title = `Chance that the top of ${unit.name} is ${where}`
  return {
    kind: 'raster',
    grid,
    values,
    style: { colouring: rampOf('probability', [0, 1], `(${where})`) },
    caption: { title, cautions: cautionsOn(found) },
  }
}

export function probabilityLayer({ run, of, depths, spacing }: LayerOptions, context: ViewContext): RasterLayer {
  const { project } = context
  const found = findModelRun(project, run)
  const { classes } = found.summary
  const unit = findUnit(project, classes, of)
  if (!depths || depths[0] < 0)
    throw new UserError('no-depths', 'A probability needs two depths below the ground to look between.', {
      fixes: [{ input: { depths: null } }],
    })
  const grid = mapGrid(found.summary, true, spacing)
  const forecasts = hasPart(project, found.id, 'forecasts') ? readPart<Forecasts[]>(project, found.id, 'forecasts') : []
  // The run's own copy of the logs, where it has one, since the project's may have changed.
  const logs =
    forecasts.length > 0
      ? forecasts.flatMap(({ holes }) => holes.map(({ beds }) => beds))
      : readHoles(project).map(({ intervals }) => intervals)
  const lithologies = labelsOf(classes, 'lithology').map((name) => groupUnit({ name, members: [name] }, classes))
  const sought = batchOf(unit, lithologies, grid).map((one) => ({
    unit: one,
    bedThickness: meanBedThickness(logs, one),
  }))
  const at = sought.findIndex((one) => one.unit.name === unit.name)
  const correction = fitCorrection(forecasts.flatMap((fold) => outcomesOf(fold, { ...sought[at], depths })))
  const values = Float32Array.from(
    askForMaps(found, grid, { kind: 'chances', depths, sought }, context)[at],
    (chance) => corrected(chance, correction),
  )
  const between = `${depths[0]} to ${lengthText(depths[1], readSite(project).verticalUnit)} deep`
  const colouring = rampOf(
    'probability',
    [0, 1],
    `(${between}${correction.holes < FEWEST_HOLES ? '; a rough guide only' : ''})`,
  )
  return {
    kind: 'raster',
    grid,
    values,
    style: { colouring },
    caption: { title: `Probability of ${unit.name}, ${between}`, cautions: cautionsOn(found) },
  }
}
