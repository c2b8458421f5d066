import { extent, sum } from 'd3-array'
import type { Note } from '../../common/notes.ts'
import { verticalScale } from '../../common/units.ts'
import { faultFlags, isStepped } from '../../faults/classify.ts'
import { toScale } from '../../faults/picks.ts'
import { findBreaks } from '../../faults/structure/breaks.ts'
import { regionalDip, type RegionalDip } from '../../faults/structure/regional-dip.ts'
import { roseOf, strikesAlong } from '../../faults/structure/strikes.ts'
import { dipDirectionOf, orientations } from '../../geometry/orientation.ts'
import { movedOn, vectorAt, type Point2 } from '../../geometry/points.ts'
import { figureColumn, numberColumn, textColumn } from '../../layers/columns.ts'
import type { FeatureLayer } from '../../layers/layer.ts'
import { pathShapes } from '../../layers/shapes.ts'
import { indices } from '../../learn/folds.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import type { LayerOptions } from '../layers/options.ts'
import { clusteringOf, type CountedClustering } from './clusters.ts'
import { faultLinesOn, type FaultLine } from './fault-lines.ts'
import { notesOnSearch } from './notes.ts'
import { readResults, type FaultsRun, type Result } from './results.ts'
import { dipText } from './wording.ts'

type Options = Pick<LayerOptions, 'run' | 'horizon' | 'threshold' | 'clusters' | 'vectors'>

export interface HorizonStructure {
  horizon: string
  /** The run that it comes from, and what that could not tell. */
  run: Pick<FaultsRun, 'id' | 'name' | 'kind' | 'settings'>
  notes: Note[]
  regional: RegionalDip | null
  /** The length of fault in each 10° of strike from north; for the published method, the number of faulted triangles. */
  rose: { petals: number[]; of: 'faults' | 'triangles' }
  /** Only where one horizon is asked for. */
  clustering?: CountedClustering
}

/** From the triangles that are not flagged, not crossed by a fault and clear of suspect picks. */
function unfaultedDip(result: Result, lines: FaultLine[], scale: number): RegionalDip | null {
  const { picks, mesh, detection, threshold } = result
  const { legsIn } = findBreaks(
    picks,
    mesh,
    lines.map(({ line }) => line),
  )
  const isSuspect = new Uint8Array(picks.x.length)
  if (isStepped(result)) for (const { pick } of result.detection.suspects) isSuspect[pick] = 1
  // Flags on most of a horizon say nothing, and the few triangles left would give any dip.
  const flags = faultFlags(result, threshold)
  const heeded = sum(flags) < sum(flags, (flag) => 1 - flag) ? threshold : Infinity
  const unfaulted = indices(mesh.count).filter(
    (at) =>
      detection.probability[at] < heeded &&
      !legsIn.has(at) &&
      !(isSuspect[mesh.corners[3 * at]] || isSuspect[mesh.corners[3 * at + 1]] || isSuspect[mesh.corners[3 * at + 2]]),
  )
  return regionalDip(toScale(picks, scale), mesh, unfaulted)
}

function strikesOn(result: Result, lines: FaultLine[]): HorizonStructure['rose'] {
  if (isStepped(result)) return { of: 'faults', petals: roseOf(lines.flatMap(({ line }) => strikesAlong(line))) }
  const { normals } = orientations(result.picks, result.mesh)
  const flagged = indices(result.mesh.count).filter((at) => result.detection.probability[at] >= result.threshold)
  const strikes = Array.from(flagged, (at): [number, number] => [dipDirectionOf(vectorAt(normals, at)) + 90, 1])
  return { of: 'triangles', petals: roseOf(strikes.filter(([strike]) => !Number.isNaN(strike))) }
}

export function readStructure(project: Project, options: Options): HorizonStructure[] {
  const results = readResults(project, options)
  const [linesOn, scale] = [faultLinesOn(project, options), verticalScale(readSite(project))]
  return results.map((result) => ({
    horizon: result.name,
    run: { id: result.run.id, name: result.run.name, kind: result.run.kind, settings: result.run.settings },
    notes: notesOnSearch(
      { horizons: result.run.summary.horizons.filter(({ name }) => name === result.name), skipped: [] },
      result.run.settings.method,
    ).filter(({ code }) => code === 'nearly-all-flagged'),
    regional: unfaultedDip(result, linesOn(result.name), scale),
    rose: strikesOn(result, linesOn(result.name)),
    ...((options.horizon !== undefined || results.length === 1) && {
      clustering: clusteringOf(result, scale, options),
    }),
  }))
}

/** The customary symbol: a bar along the strike, with a tick down the dip. */
function dipSymbol({ picks }: Result, direction: number): Point2[] {
  const [[west = 0, east = 0], [south = 0, north = 0]] = [extent(picks.x), extent(picks.y)]
  const size = Math.hypot(east - west, north - south) / 25
  const middle: Point2 = [(west + east) / 2, (south + north) / 2]
  const end = (turn: number, share: number): Point2 => movedOn(middle, direction + turn, share * size)
  return [end(-90, 1), middle, end(0, 0.5), middle, end(90, 1)]
}

export function regionalDipLayer(project: Project, options: Options): FeatureLayer {
  const [linesOn, scale] = [faultLinesOn(project, options), verticalScale(readSite(project))]
  const rows = readResults(project, options).flatMap((result) => {
    const regional = unfaultedDip(result, linesOn(result.name), scale)
    return regional ? { horizon: result.name, ...regional, symbol: dipSymbol(result, regional.direction ?? 0) } : []
  })
  return {
    kind: 'features',
    count: rows.length,
    columns: [
      textColumn('horizon', rows, ({ horizon }) => horizon),
      figureColumn('dip', rows, ({ dip }) => dip),
      figureColumn('dip_direction', rows, ({ direction }) => direction),
      figureColumn('consistency', rows, ({ consistency }) => consistency, 3),
      numberColumn('triangles', rows, ({ triangles }) => triangles, 'integer'),
      textColumn('label', rows, ({ dip, direction }) => dipText(dip, direction)),
    ],
    shapes: pathShapes(
      'line',
      rows.map(({ symbol }) => symbol),
    ),
    style: { colouring: { kind: 'single', colour: '#1d2329' }, size: 2.5, labelColumn: 'label' },
  }
}

export function strikesLayer(project: Project, options: Options): FeatureLayer {
  const linesOn = faultLinesOn(project, options)
  const rows = readResults(project, options).flatMap((result) => {
    const { petals } = strikesOn(result, linesOn(result.name))
    return petals.map((weight, at) => ({
      horizon: result.name,
      from: (180 * at) / petals.length,
      to: (180 * (at + 1)) / petals.length,
      share: weight / sum(petals) || 0,
    }))
  })
  const numbers = (['from', 'to', 'share'] as const).map((name) => figureColumn(name, rows, (row) => row[name]))
  return {
    kind: 'features',
    count: rows.length,
    columns: [textColumn('horizon', rows, ({ horizon }) => horizon), ...numbers],
  }
}
