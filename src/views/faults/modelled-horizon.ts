// A horizon's map must agree with the ground model and with the holes that stopped above it.
import { baseOf, topOf } from '../../boreholes/contacts.ts'
import type { HorizonPick } from '../../boreholes/records.ts'
import { noProgress } from '../../common/progress.ts'
import type { RasterLayer } from '../../layers/layer.ts'
import { stoppedShort } from '../../model/answers/logged.ts'
import { mainUnits } from '../../model/answers/map-units.ts'
import { makeMaps, mapGrid, rasterOf, type MapQuestion } from '../../model/answers/maps.ts'
import { givesSurfaces } from '../../model/methods.ts'
import { stratigraphicOrder } from '../../model/order.ts'
import { stratumUnder } from '../../model/picks.ts'
import { oneThread } from '../../parallel/thread-pool.ts'
import { readHoles } from '../../project/boreholes.ts'
import { cached } from '../../project/cache.ts'
import { readOrder } from '../../project/model.ts'
import { findModelRun, readModel, hasModel } from '../../project/model-runs.ts'
import type { Project } from '../../project/project.ts'

/** From the model in use, if that is an up-to-date model of surfaces and has the horizon. */
export function modelledHorizon(
  project: Project,
  horizon: string,
  spacing?: number,
): Pick<RasterLayer, 'grid' | 'values'> | undefined {
  if (!hasModel(project)) return undefined
  const { id, created, outOfDate, settings, summary } = findModelRun(project)
  const units = mainUnits(summary.classes)
  const [top, base] = [
    units.findIndex(({ name }) => name === stratumUnder(horizon)),
    units.findIndex(({ name }) => baseOf(name) === horizon),
  ]
  if (outOfDate || !givesSurfaces(settings) || Math.max(top, base) < 0) return undefined
  const grid = mapGrid(summary, true, spacing)
  const question = {
    kind: 'measures',
    units: [units[top >= 0 ? top : base]],
    ranges: false,
    extrapolated: false,
  } satisfies MapQuestion
  const rasters = cached(project, `modelled ${horizon}`, { state: [id, created, grid] }, () =>
    makeMaps(readModel(project, id), grid, question, { pool: oneThread, progress: noProgress }),
  )
  return { grid, values: Float32Array.from(rasters[rasterOf(0, top >= 0 ? 'top' : 'base')]) }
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
