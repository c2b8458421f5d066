import { range, tickStep } from 'd3-array'
import { positionAt } from '../../boreholes/path.ts'
import { UserError } from '../../common/notes.ts'
import { formatCount } from '../../common/text.ts'
import type { Point2, Point3 } from '../../geometry/points.ts'
import { isInside } from '../../geometry/rings.ts'
import { extentOfLines } from '../../geometry/extent.ts'
import type { GroundHole, LogLayer } from '../../layers/ground.ts'
import type { Polygons } from '../../model/answers/patches.ts'
import { readHoles } from '../../project/boreholes.ts'
import { jobName, readTitleFields } from '../../project/issuing.ts'
import { hasModel } from '../../project/model-runs.ts'
import type { Project } from '../../project/project.ts'
import { readBeds } from '../data/hole-log.ts'
import type { LayerOptions } from '../layers/options.ts'
import { readLegend, unitColour } from '../model/legend.ts'
import { chosenPolygons } from '../model/questions.ts'
import { readProfiles } from './profiles.ts'

const USUAL_ACROSS = 7
const MOST_VIRTUAL_HOLES = 10_000

function isWithin(polygons: Polygons, [x, y]: Point2 | Point3): boolean {
  return polygons.some((rings) => isInside(rings, x, y))
}

function layerOf(project: Project, holes: GroundHole[], isVirtual: boolean): LogLayer {
  const legend = readLegend(project)
  const used = new Set(holes.flatMap(({ beds, beneath }) => [...beds, ...beneath].flatMap(({ unit }) => unit ?? [])))
  const names = new Set([...legend.strata.map(({ name }) => name).filter((name) => used.has(name)), ...used])
  const units = Array.from(names, (name) => ({ name, colour: unitColour(legend, name) }))
  return { kind: 'logs', job: jobName(project), client: readTitleFields(project).client, units, holes, isVirtual }
}

/** A log's units are its strata or, where the logs have none, its lithologies. */
export function realLogs(project: Project, options: LayerOptions, isContinued = true): LogLayer {
  const area = chosenPolygons(project, options)
  const model = isContinued && hasModel(project) ? readProfiles(project, options) : undefined
  const hasStrata = readLegend(project).strata.length > 0
  const holes = project.read(() =>
    readHoles(project)
      .filter(({ path }) => !area || isWithin(area, path.collar))
      .map(({ id, path }): GroundHole => {
        const { intervals, descriptions } = readBeds(project, id)
        const beds = intervals.map(({ from, to, stratum, lithology }) => ({
          from,
          to,
          unit: hasStrata ? stratum : lithology,
          lithology,
          description:
            descriptions.find((described) => described.from <= from && from < described.to)?.description ?? null,
          ends: [positionAt(path, from), positionAt(path, to)] as [Point3, Point3],
        }))
        const end = beds.findLast(({ unit }) => unit !== null)?.ends[1]
        const { units, levels } = model && end ? model.profileAt(end[0], end[1]) : { units: [], levels: [] }
        const beneath = units.map((unit, at) => ({ unit: String(model?.units[unit].name), base: levels[at + 1] }))
        return { id, collar: path.collar, beds, beneath: beneath.filter(({ base }) => end && base < end[2]) }
      }),
  )
  if (holes.length === 0 && isContinued)
    throw new UserError('no-logs', `No hole with a level lies in ${area ? 'that area' : 'the project'}.`)
  return layerOf(project, holes, false)
}

function gridPlaces(polygons: Polygons, spacing?: number): Point2[] {
  const [west, south, east, north] = extentOfLines(polygons.flat())
  const step = spacing ?? tickStep(0, Math.sqrt((east - west) * (north - south)), USUAL_ACROSS)
  if (((east - west) / step) * ((north - south) / step) > MOST_VIRTUAL_HOLES)
    throw new UserError(
      'too-large',
      `That spacing gives more than the limit of ${formatCount(MOST_VIRTUAL_HOLES)} virtual boreholes.`,
    )
  const lines = (from: number, to: number): number[] =>
    range(Math.ceil(from / step), to / step + 1e-9).map((count) => count * step)
  return lines(south, north)
    .flatMap((y) => lines(west, east).map((x): Point2 => [x, y]))
    .filter((place) => isWithin(polygons, place))
}

/** At one place, or on a square grid. */
export function virtualLogs(project: Project, options: LayerOptions): LogLayer {
  const { polygons, units: names, profileAt } = readProfiles(project, options)
  const places = options.at ? [options.at] : gridPlaces(polygons, options.spacing)
  if (places.length === 0) throw new UserError('no-logs', 'At that spacing, no virtual borehole falls in the area.')
  const holes = places.map(([x, y], index): GroundHole => {
    const { units, levels } = profileAt(x, y)
    const beds = units.map((unit, at) => ({
      from: levels[0] - levels[at],
      to: levels[0] - levels[at + 1],
      unit: names[unit].name,
      lithology: null,
      description: null,
      ends: [at, at + 1].map((contact) => [x, y, levels[contact]]) as [Point3, Point3],
    }))
    return { id: `VBH${String(index + 1).padStart(3, '0')}`, collar: [x, y, levels[0]], beds, beneath: [] }
  })
  return layerOf(project, holes, true)
}
