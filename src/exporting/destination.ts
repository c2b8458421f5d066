// Brings a layer from the project's coordinates into those of an exported file.
import { stageOf, type Progress } from '../common/progress.ts'
import { METRES_PER, type LengthUnit } from '../common/units.ts'
import { note, UserError, type Note } from '../common/notes.ts'
import type { PointTransform } from '../formats/crs/transform.ts'
import { SYNTHETIC_COLUMN, type ExportSetting } from '../formats/export.ts'
import type { Point3 } from '../geometry/points.ts'
import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import { crsLabel, degreesOutside, isSameCrs, unitOfLength, WGS84, type Crs } from '../layers/crs.ts'
import { middleOf } from '../geometry/extent.ts'
import type { LogLayer, SolidLayer } from '../layers/ground.ts'
import type { FeatureLayer } from '../layers/layer.ts'
import { readDataExtent } from '../project/map-layers.ts'
import type { Project } from '../project/project.ts'
import { readSite, type Site } from '../project/site.ts'
import type { ExportFormat } from './formats.ts'

/** Zones are often used a little way past their edges. */
const DEGREES_BEYOND_REGION = 3

export interface Destination {
  site: Site
  crs: Crs | null
  unit: LengthUnit | null
  /** Null where positions stay as they are. */
  transform: PointTransform | null
  /** Reasons to distrust the converted positions. */
  doubts: Note[]
  /** What elevations are multiplied by, and the unit that they are then in. */
  levels: { scale: number; unit: LengthUnit | null }
}

async function crsFor(
  { title, inWgs84, in3d, fixedCrs }: ExportFormat,
  site: Site,
  asked?: string,
): Promise<Crs | null> {
  const usual = inWgs84 ? WGS84 : (!in3d && !fixedCrs && site.crs?.turnedFrom) || site.crs
  if (!site.crs && (inWgs84 || asked !== undefined)) {
    const need =
      asked === undefined ? `${title} is in longitude and latitude, but` : 'There is nothing to convert from:'
    throw new UserError(
      'local-grid',
      `${need} the project is on a local grid. GeoPackage, Shapefile, DXF and CSV take it as it stands.`,
      { fixes: [{ when: 'To state its CRS', command: 'set-crs' }] },
    )
  }
  if (asked === undefined) return usual
  const { findCrs } = await import('../formats/crs/find.ts')
  const crs = await findCrs(asked)
  if (fixedCrs && !isSameCrs(crs, usual))
    throw new UserError('fixed-crs', `${title} is always in ${usual?.name}, and takes no other CRS.`)
  if (in3d && crs.geographic)
    throw new UserError('needs-lengths', `${title} needs lengths, not degrees. Choose a projected CRS.`)
  return crs
}

async function conversionOf(project: Project, from: Crs, to: Crs): Promise<Pick<Destination, 'transform' | 'doubts'>> {
  const [{ strictTransform }, { pointTransform }] = await Promise.all([
    import('../formats/crs/reproject.ts'),
    import('../formats/crs/transform.ts'),
  ])
  const transform = strictTransform(from, to)
  const extent = readDataExtent(project)
  const place = extent && from.shifts.length > 0 && pointTransform(from, WGS84)(...middleOf(extent))
  const strange = [from, to].filter(
    ({ area }) => area && place && degreesOutside(area, ...place) > DEGREES_BEYOND_REGION,
  )
  return {
    transform,
    doubts: strange.map((crs) =>
      note('outside-crs', `The site lies far outside the region of ${crsLabel(crs)}: check that it is the right CRS.`),
    ),
  }
}

export async function destinationOf(format: ExportFormat, project: Project, askedCrs?: string): Promise<Destination> {
  const site = readSite(project)
  const crs = await crsFor(format, site, askedCrs)
  const moves = crs && site.crs && !isSameCrs(crs, site.crs)
  const unit = moves ? unitOfLength(crs.metresPer[0]) : site.horizontalUnit
  const statedUnit = unitOfLength(crs?.metresPer[1] ?? null)
  const levelUnit = format.in3d ? unit : format.inWgs84 && crs?.geographic ? 'm' : statedUnit
  const { verticalUnit } = site
  return {
    site,
    crs,
    unit,
    ...(moves && site.crs ? await conversionOf(project, site.crs, crs) : { transform: null, doubts: [] }),
    levels:
      levelUnit && verticalUnit
        ? { scale: METRES_PER[verticalUnit] / METRES_PER[levelUnit], unit: levelUnit }
        : { scale: 1, unit: verticalUnit },
  }
}

export function settingFor(
  { crs, unit, site, transform, levels }: Destination,
  name: string,
  progress: Progress,
): ExportSetting {
  const conversion = transform && site.crs ? { from: site.crs, transform } : undefined
  return { name, crs, unit, levelUnit: levels.unit, synthetic: site.synthetic, progress, conversion }
}

/** Attributes keep the project's numbers. */
export async function placed<Layer extends FeatureLayer>(
  layer: Layer,
  destination: Destination,
  progress: Progress,
): Promise<Layer> {
  const { transform, levels, site } = destination
  const { name, value } = SYNTHETIC_COLUMN
  const origin = { name, type: 'text', values: Array.from({ length: site.synthetic ? layer.count : 0 }, () => value) }
  const labelled = site.synthetic ? { ...layer, columns: [...layer.columns, origin] } : layer
  if (!layer.shapes) return labelled
  let { vertices } = layer.shapes
  if (transform) {
    const { reprojected } = await import('../formats/crs/reproject.ts')
    vertices = reprojected(vertices, transform, stageOf(progress, 0, 1, 'Converting positions'))
  }
  if (levels.scale !== 1) vertices = vertices.map((number, at) => (at % 3 === 2 ? number * levels.scale : number))
  return { ...labelled, shapes: { ...layer.shapes, vertices } }
}

/** For a CSV, where the columns x, y and z (or x1, y1 and so on) are the shape, and so must move with it. */
export function withMovedColumns(layer: FeatureLayer, { transform, levels }: Destination): FeatureLayer {
  const moved = new Map<string, Float64Array>()
  for (const { name, type, values: eastings } of layer.columns) {
    const partner = layer.columns.find((column) => /^x\d*$/.test(name) && column.name === name.replace('x', 'y'))
    if (!transform || !partner || type === 'text' || partner.type === 'text') continue
    const [x, y] = [eastings.slice(), partner.values.slice()]
    for (let row = 0; row < layer.count; row++) [x[row], y[row]] = transform(x[row], y[row])
    moved.set(name, x).set(partner.name, y)
  }
  for (const { name, type, values } of layer.columns) {
    if (levels.scale !== 1 && type !== 'text' && /^z\d*$/.test(name))
      moved.set(
        name,
        values.map((z) => z * levels.scale),
      )
  }
  const columns = layer.columns.map((column) => {
    const values = moved.get(column.name)
    return values ? { name: column.name, type: 'real' as const, values } : column
  })
  return { ...layer, columns }
}

function placedPoint([x, y, z]: Point3 | Float64Array, { transform, levels }: Destination): Point3 {
  return [...(transform?.(x, y) ?? [x, y]), z * levels.scale] as Point3
}

export function placedLogs(layer: LogLayer, destination: Destination): LogLayer {
  const { scale } = destination.levels
  const holes = layer.holes.map(({ id, collar, beds, beneath }) => ({
    id,
    collar: placedPoint(collar, destination),
    beds: beds.map((bed) => ({
      ...bed,
      from: bed.from * scale,
      to: bed.to * scale,
      ends: bed.ends.map((end) => placedPoint(end, destination)) as [Point3, Point3],
    })),
    beneath: beneath.map(({ unit, base }) => ({ unit, base: base * scale })),
  }))
  return { ...layer, holes }
}

export function placedSolids(layer: SolidLayer, destination: Destination): SolidLayer {
  const moved = ({ points, triangles }: TriangleMesh): TriangleMesh => {
    const there = new Float64Array(points.length)
    for (let at = 0; at < points.length; at += 3) there.set(placedPoint(points.subarray(at, at + 3), destination), at)
    return { points: there, triangles }
  }
  const solids = layer.solids.map((solid) => ({ ...solid, mesh: moved(solid.mesh), top: moved(solid.top) }))
  return { ...layer, solids, logs: placedLogs(layer.logs, destination) }
}
