import { pairs, sort } from 'd3-array'
import { averaged } from '../boreholes/curves.ts'
import type { Curve, Interval, Sample, Stored, StoredSample } from '../boreholes/records.ts'
import { metresIn } from '../common/units.ts'
import { selectRows, type DataRows } from './data-tables.ts'
import { Project } from './project.ts'
import { readSite } from './site.ts'

export function packCurve({ depths, values, ...named }: Curve): DataRows['curves'] {
  const readings = new Float64Array(2 * depths.length)
  readings.set(depths)
  readings.set(values, depths.length)
  return { ...named, readings: new Uint8Array(readings.buffer) }
}

export function unpackCurve({ holeId, property, unit, readings }: DataRows['curves']): Curve {
  const all = new Float64Array(new Uint8Array(readings).buffer)
  return { holeId, property, unit, depths: all.subarray(0, all.length / 2), values: all.subarray(all.length / 2) }
}

export function selectCurves(project: Project, among?: [key: 'holeId' | 'property', values: string[]]): Curve[] {
  return selectRows(project, 'curves', among).map(unpackCurve)
}

/** The unit of each property that has a curve. */
export function readCurveUnits({ db }: Project): Map<string, string | null> {
  return new Map(db.prepare<[], [string, string | null]>('SELECT property, unit FROM curves GROUP BY 1').raw().all())
}

/** Readings closer than about a metre repeat each other, so a curve counts as one result for each metre of each stratum. */
export function curveSamples(project: Project, intervals: Interval[], property?: string): Sample[] {
  const curves = selectCurves(project, property === undefined ? undefined : ['property', [property]])
  const logs = Map.groupBy(curves.length > 0 ? intervals : [], ({ holeId }) => holeId)
  const metre = 1 / metresIn(readSite(project).verticalUnit)
  return curves.flatMap((curve) => {
    const beds = pairs(sort(logs.get(curve.holeId) ?? [], ({ from }) => from))
    const unitOf = ({ stratum, lithology }: Interval): string | null => stratum ?? lithology
    return averaged(
      curve,
      metre,
      beds.flatMap(([above, below]) => (unitOf(above) === unitOf(below) ? [] : below.from)),
    )
  })
}

/** Every result of one test, excluded or not. Those that stand for a stretch of a curve have no row of their own. */
export function readResults(
  project: Project,
  property: string,
  intervals: Interval[],
): (Sample & Partial<Stored<StoredSample>>)[] {
  return [...selectRows(project, 'samples', ['property', [property]]), ...curveSamples(project, intervals, property)]
}
