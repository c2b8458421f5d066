import { positionAt } from '../../boreholes/path.ts'
import { noProgress, type Progress } from '../../common/progress.ts'
import { FaultSurface } from '../../faults/fault-surface.ts'
import { varyFault } from '../../faults/vary-fault.ts'
import { inOrderOfPlace } from '../../geostatistics/places.ts'
import { groundSurface } from '../ground.ts'
import type { ModelInputs } from '../inputs.ts'
import type { Setting } from '../setting.ts'
import { readControls } from './controls.ts'
import { fitBodies } from './fit-bodies.ts'
import { fitPile, type PileInputs } from './fit-pile.ts'
import { FAULT_VARIANTS, Geometry, type Surfaces } from './geometry.ts'
import { readMap } from './mapping.ts'
import { PileColumn } from './pile-column.ts'
import { Readings, runsOf } from './readings.ts'
import type { LeftOutLevels } from './site-levels.ts'
import { successionOf } from './succession.ts'
import { Unfaulting } from './unfaulting.ts'

/** All but the control points, which are opinion and must not settle variograms or errors. */
function pileInputsOf(
  inputs: ModelInputs,
  { order, ground: topography }: Pick<Setting, 'order' | 'ground'>,
): PileInputs {
  const { holes, picks, interpretation, metre, verticalScale } = inputs
  const succession = successionOf(order)
  const { strata, rankOf, isBody } = succession
  const horizons = strata.map(
    (stratum) => picks.find((pick) => pick.stratum === stratum && !pick.isBase)?.horizon ?? stratum,
  )
  const ground = groundSurface(topography)
  const readings = new Readings(succession, new Unfaulting(inputs.faults, horizons), inputs)
  for (const hole of inOrderOfPlace(
    holes,
    ({
      path: {
        collar: [x, y],
      },
    }) => ({ x, y }),
  ))
    readings.addHole(hole)
  for (const { stratum, isBase, x, y, z } of inOrderOfPlace(picks, (pick) => pick))
    if (!isBody(stratum)) readings.addTop(rankOf(stratum) + Number(isBase), [x, y, z])
  readMap(interpretation, readings, succession, ground)
  const { guides, limits, dips, outcrops, contacts } = interpretation
  return {
    readings,
    horizons,
    ground,
    relations: strata.map((_, surface) => order.find(({ stratum }) => stratum === strata[surface - 1])?.relation),
    guides: strata.map((stratum) => guides.findLast((guide) => guide.stratum === stratum)),
    limits: strata.map((_, surface) => {
      const own = limits.filter(({ stratum }) => stratum === strata[surface - 1])
      return own[0] && { ...own[0], rings: own.flatMap(({ rings }) => rings) }
    }),
    dips: dips.map((dip) => ({ ...dip, surface: dip.stratum === null ? undefined : rankOf(dip.stratum) + 1 })),
    isMapped: dips.length + outcrops.length + contacts.length > 0,
    metre,
    verticalScale,
  }
}

function faultVariations({ holes, metre, faults }: ModelInputs, seed: number): Surfaces['faultVariations'] {
  const contacts = (faults.length > 0 ? holes : []).flatMap((hole) =>
    runsOf(hole, metre)
      .slice(1)
      .map(({ from }) => positionAt(hole.path, from)),
  )
  return FaultSurface.of(faults).map((fault, at) => varyFault(fault, FAULT_VARIANTS, seed + at, contacts))
}

export interface FittedSurfaces {
  surfaces: Surfaces
  /** From the facts alone. */
  leftOut: LeftOutLevels
  readings: Readings
}

/** With `earlier`, only the kriging is done again, which is quick enough to follow a pointer. */
export function fitSurfaces(
  inputs: ModelInputs,
  setting: Pick<Setting, 'order' | 'ground' | 'segments'>,
  seed: number,
  progress: Progress,
  earlier?: Surfaces,
): FittedSurfaces {
  const { order, ground, segments } = setting
  const { controls } = inputs.interpretation
  const pileInputs = pileInputsOf(inputs, setting)
  const { readings } = pileInputs
  const unsteered = fitPile(pileInputs, progress, earlier?.pile)
  let { pile } = unsteered
  if (controls.length > 0) {
    const column = new PileColumn(pile, seed)
    readControls(controls, readings, successionOf(order), pile, (x, y) => {
      column.moveTo(x, y, pileInputs.ground(x, y))
      return column
    })
    pile = fitPile(pileInputs, noProgress, pile).pile
  }
  const bare: Surfaces = {
    pile,
    bodies: [],
    faults: inputs.faults,
    faultVariations: faultVariations(inputs, seed),
    seed,
  }
  const geometry = new Geometry(bare, order, ground)
  const bodies = fitBodies(inputs, segments, order, (x, y) => {
    geometry.moveTo(x, y)
    return { beds: geometry.beds(), contacts: geometry.contacts.slice() }
  })
  return { surfaces: { ...bare, bodies }, leftOut: unsteered.leftOut, readings }
}
