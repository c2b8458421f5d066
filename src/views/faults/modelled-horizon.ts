// A horizon's map must agree with the ground model and with the holes that stopped above it.
import { baseOf, topOf } from '../../boreholes/contacts.ts'
import type { HorizonPick } from '../../boreholes/records.ts'
import type { RasterLayer } from '../../layers/layer.ts'
import { stoppedShort } from '../../model/answers/logged.ts'
import { mainUnits } from '../../model/answers/map-units.ts'
import { mapGrid } from '../../model/answers/maps.ts'
import { givesSurfaces } from '../../model/methods.ts'
import { stratigraphicOrder } from '../../model/order.ts'
import { stratumUnder } from '../../model/picks.ts'
import { readHoles } from '../../project/boreholes.ts'
import { readOrder } from '../../project/model.ts'
import { findModelRun, hasModel } from '../../project/model-runs.ts'
import type { Project } from '../../project/project.ts'
import { askForMeasure } from '../layers/model-maps.ts'
import type { ViewContext } from '../layers/source.ts'

/** From the model in use, if that is an up-to-date model of surfaces and has the horizon. */
export function modelledHorizon(
  context: ViewContext,
  horizon: string,
  spacing?: number,
): Pick<RasterLayer, 'grid' | 'values'> | undefined {
  const { project } = context
  if (!hasModel(project)) return undefined
  const run = findModelRun(project)
  const { outOfDate, settings, summary } = run
  const units = mainUnits(summary.classes)
  const [top, base] = [
    units.findIndex(({ name }) => name === stratumUnder(horizon)),
    units.findIndex(({ name }) => baseOf(name) === horizon),
  ]
  if (outOfDate || !givesSurfaces(settings) || Math.max(top, base) < 0) return undefined
  const grid = mapGrid(summary, false, spacing)
  const measure =
    top >= 0 ? ({ unit: units[top], quantity: 'top' } as const) : ({ unit: units[base], quantity: 'base' } as const)
  return { grid, values: new Float32Array(askForMeasure(run, grid, measure, context).best) }
}

/** The ends of the holes that stopped above a stratum's top. */
export function endsAbove(project: Project, horizon: string): Omit<HorizonPick, 'horizon'>[] {
  const holes = readHoles(project)
  const order = stratigraphicOrder(holes, readOrder(project))
  const own = order.find(({ stratum, intrusion }) => topOf(stratum) === horizon && !intrusion)
  if (!own) return []
  const ends = holes.flatMap((hole) =>
    stoppedShort(hole, { name: own.stratum, strata: [own.stratum], lithologies: [] }, order),
  )
  return ends.filter(({ quantity }) => quantity === 'top').map(({ holeId, at: [x, y, z] }) => ({ holeId, x, y, z }))
}
