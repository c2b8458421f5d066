import { max, median, range } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import { formatCount } from '../../common/text.ts'
import { planOf } from '../../geometry/points.ts'
import { lineLength } from '../../geometry/polyline.ts'
import type { Colour } from '../../layers/style.ts'
import { groupUnit, mainUnits, type MapUnit } from '../../model/answers/map-units.ts'
import { isGeometric } from '../../model/answers/measures.ts'
import { measureVolumes, type UnitVolume } from '../../model/answers/volumes.ts'
import { GroundModel } from '../../model/ground-model.ts'
import { aimHoles, type AimedHole } from '../../model/works/aimed-holes.ts'
import { chancesAlong, type ChainageChances } from '../../model/works/chainages.ts'
import { isAlignment } from '../../model/works/works.ts'
import { readGroups } from '../../project/model.ts'
import { findWorks } from '../../project/works.ts'
import type { LayerOptions } from '../layers/options.ts'
import type { ViewContext } from '../layers/source.ts'
import { worksColumns } from '../model/cuts.ts'
import { readLegend, unitColour } from '../model/legend.ts'
import { openModel, type ModelAnswer } from '../model/questions.ts'
import { findUnit } from '../model/units.ts'

const MOST_CHAINAGES = 5000
/** A hole goes this much further than the floor of the cut, as a share of its depth. */
const OVERDRILL = 0.2

/** `volume` is the best model's. `low`, `median` and `high` are the 5, 50 and 95% points of the draws. */
export interface UnitQuantity extends UnitVolume {
  median: number
  isGroup: boolean
  colour: Colour
}

export interface Quantities extends ModelAnswer {
  works: string
  total: number
  /** How much of the total lies far from any hole, or below them. */
  extrapolated: number
  units: UnitQuantity[]
  /** Empty but for an alignment. The lists in each are in the order of `units`. */
  chainages: ChainageChances[]
}

export function askQuantities({ run, works: name, spacing }: LayerOptions, context: ViewContext): Quantities {
  const { project } = context
  const works = findWorks(project, name)
  const { answer, model, grid } = openModel(project, run)
  if (isAlignment(works) && spacing && lineLength(planOf(works.line)) / spacing > MOST_CHAINAGES)
    throw new UserError(
      'too-large',
      `That spacing gives more than the limit of ${formatCount(MOST_CHAINAGES)} chainages.`,
    )
  const main = mainUnits(model.classes)
  const all: MapUnit[] = [...main, ...readGroups(project).map((group) => groupUnit(group, model.classes))]
  const { classes, units } = measureVolumes(model, worksColumns(works, model, grid), all, context)
  const legend = readLegend(project, model.classes)
  const met = range(all.length).filter((at) => units[at].high > 1e-6)
  const total = (kind: 'mostProbable' | 'extrapolatedMostProbable'): number =>
    classes.reduce((sum, row) => sum + row[kind], 0)
  return {
    ...answer,
    works: works.name,
    total: total('mostProbable') + total('extrapolatedMostProbable'),
    extrapolated: total('extrapolatedMostProbable'),
    units: met.map((at) => ({
      ...units[at],
      median: median(units[at].draws) ?? units[at].volume,
      isGroup: at >= main.length,
      colour: unitColour(legend, all[at].strata[0] ?? all[at].lithologies[0]),
    })),
    chainages: isAlignment(works)
      ? chancesAlong(
          new GroundModel(model),
          works,
          met.map((at) => all[at]),
          spacing,
        )
      : [],
  }
}

export interface Aim extends ModelAnswer {
  works: string
  /** The quantity as it is known now. */
  quantity: Omit<UnitVolume, 'draws'>
  /** `range` is the width that the quantity's 90% range should have after that hole. */
  sites: (Omit<AimedHole, 'floor'> & { ground: number; depth: number; range: number })[]
}

/** Without a unit, it aims at the one whose range is widest. */
export function askAimedHoles({ run, works: name, of, holes = 10 }: LayerOptions, context: ViewContext): Aim {
  const { project, progress } = context
  const works = findWorks(project, name)
  const { answer, model: fitted, grid } = openModel(project, run)
  const model = new GroundModel(fitted)
  const units = of === undefined ? mainUnits(fitted.classes) : [findUnit(project, fitted.classes, of)]
  if (!units.every((unit) => isGeometric(model, unit)))
    throw new UserError(
      'needs-surfaces',
      'Holes can be aimed only at a stratum, or a group of strata, in a model of surfaces.',
    )
  const columns = worksColumns(works, fitted, grid)
  const measured = measureVolumes(fitted, columns, units, context).units
  const widest = max(measured, ({ low, high }) => high - low)
  const at = measured.findIndex(({ low, high }) => high - low === widest)
  const { draws: _draws, ...quantity } = measured[at]
  const sites = aimHoles(model, columns, units[at], holes, progress).map(({ floor, ...hole }) => {
    const ground = model.ground(hole.x, hole.y)
    return {
      ...hole,
      ground,
      depth: Math.ceil((1 + OVERDRILL) * (ground - floor)),
      range: hole.remaining * (quantity.high - quantity.low),
    }
  })
  return { ...answer, works: works.name, quantity, sites }
}
