// Works, from what the user typed or drew, or from a designer's file.
import { extent, range } from 'd3-array'
import { UserError, type Note } from '../common/notes.ts'
import type { Progress } from '../common/progress.ts'
import { formatCount, inQuotes, pointText } from '../common/text.ts'
import { metresIn } from '../common/units.ts'
import type { NamedBytes } from '../common/file-kinds.ts'
import { rasterSurface, weld } from '../formats/mesh.ts'
import { sampleGrid } from '../geometry/grid.ts'
import { pairsOf, planOf, type Point3 } from '../geometry/points.ts'
import { distancesAlong } from '../geometry/polyline.ts'
import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import { extentOfFlat, gridExtent, longerSide, middleOf, overlapOf, widened, type Extent } from '../geometry/extent.ts'
import type { PlanLayer, RasterLayer } from '../layers/layer.ts'
import { gridOver, valueAt } from '../layers/raster.ts'
import { pathsOf } from '../layers/shapes.ts'
import { isClosedMesh } from '../model/works/design-surface.ts'
import { checkedAlignment, checkedOutline, isAlignment, type Works, type WorksShape } from '../model/works/works.ts'
import { readHolePositions } from '../project/boreholes.ts'
import { readDataExtent } from '../project/map-layers.ts'
import type { Project } from '../project/project.ts'
import { addLine, deleteSection } from '../project/sections.ts'
import { readSite, type Site } from '../project/site.ts'
import { deleteWorks, findWorks, listWorks, writeWorks } from '../project/works.ts'

const MOST_TRIANGLES = 500_000
/** Works this far from the holes are taken to be on their site, however small that is. */
const NEAR = 500
const MOST_POINTS = 10_000
/** A finer design grid is sampled down to this many cells a side. */
const MOST_CELLS = 400

export interface WorksInput {
  files?: NamedBytes[]
  /** Which of several things in the files. */
  part?: string
  outline?: number[]
  floor?: number
  line?: number[]
  /** Of the line: one for each point, or one for each end. */
  levels?: number[]
  diameter?: number
  width?: number
  batter?: number
  start?: number
}

/** What a file or the user gives, before it is known what is to be built there. */
type Geometry = { name: string } & ({ mesh: TriangleMesh } | { outline: Point3[] } | { line: Point3[]; start?: number })

function needs(what: string, ...inputs: string[]): UserError {
  return new UserError('works-incomplete', what, {
    fixes: inputs.map((name) => ({
      when: inputs.length > 1 ? `For a ${name === 'diameter' ? 'tunnel' : 'road'}` : undefined,
      input: { [name]: null },
    })),
  })
}

function meshOf(triangles: Float64Array): TriangleMesh {
  const { points, corners } = weld(triangles)
  return { points, triangles: corners }
}

function gridMesh(layer: RasterLayer): TriangleMesh {
  const box = gridExtent(layer.grid)
  const grid = Math.max(...layer.grid.size) > MOST_CELLS ? gridOver(box, longerSide(box) / MOST_CELLS) : layer.grid
  const values = sampleGrid(grid, (x, y) => valueAt(layer, x, y))
  return meshOf(rasterSurface({ ...layer, grid, values }).shapes.vertices)
}

/** Faces make one surface for each CAD layer. Every other line or polygon stands alone. */
function geometriesOf(file: string, layer: PlanLayer): Geometry[] {
  if (layer.kind === 'raster') return [{ name: file, mesh: gridMesh(layer) }]
  const shapes = layer.kind === 'features' && layer.shapes
  if (!shapes || shapes.type === 'point') return []
  const names = layer.columns.find(({ name }) => /^(name|layer)$/i.test(name))?.values
  const byName = Map.groupBy(range(layer.count), (row) => String(names?.[row] ?? file))
  return [...byName].flatMap(([name, rows]): Geometry[] => {
    const paths = rows.map((row) => pathsOf(shapes, row)[0])
    if (
      shapes.type === 'polygon' &&
      paths.length > 1 &&
      paths.every((path) => path.length <= 4 && !Number.isNaN(path[0][2]))
    ) {
      const triangles = paths.flatMap(([a, b, c, d]) => (d ? [a, b, c, a, c, d] : [a, b, c]))
      return [{ name, mesh: meshOf(Float64Array.from(triangles.flat())) }]
    }
    return paths.map((path, at) => {
      const own = paths.length > 1 ? `${name} ${at + 1}` : name
      return shapes.type === 'polygon' || String(path[0]) === String(path.at(-1))
        ? { name: own, outline: path }
        : { name: own, line: path }
    })
  })
}

async function landXmlGeometries({ name, bytes }: NamedBytes, site: Site): Promise<Geometry[]> {
  const [{ readLandXml }, { readText }] = await Promise.all([
    import('../formats/maps/landxml.ts'),
    import('../formats/tables/text.ts'),
  ])
  const { metres, epsgCode, surfaces, alignments } = readLandXml(name, readText(name, bytes).text)
  const scaleTo = (own: number): number =>
    metres === undefined || Math.abs(metres / own - 1) < 1e-5 ? 1 : metres / own
  const [across, up] = [site.horizontalUnit, site.verticalUnit].map((unit) => (unit ? scaleTo(metresIn(unit)) : 1))
  let move = (x: number, y: number): number[] => [across * x, across * y]
  if (epsgCode && site.crs && site.crs.code !== `EPSG:${epsgCode}`) {
    const [{ findCrs }, { strictTransform }] = await Promise.all([
      import('../formats/crs/find.ts'),
      import('../formats/crs/reproject.ts'),
    ])
    const from = await findCrs(epsgCode)
    const [convert, scale] = [strictTransform(from, site.crs), scaleTo(from.metresPer[0] ?? 1)]
    move = (x, y) => convert(scale * x, scale * y)
  }
  const placed = ([x, y, z]: Point3 | Float64Array): Point3 => [...move(x, y), up * z] as Point3
  for (const { points } of surfaces.map(({ mesh }) => mesh))
    for (let at = 0; at < points.length; at += 3) points.set(placed(points.subarray(at, at + 3)), at)
  return [
    ...surfaces,
    ...alignments.map((each) => ({ ...each, start: across * each.start, line: each.line.map(placed) })),
  ]
}

async function readGeometries(
  files: NamedBytes[],
  context: { project: Project; progress: Progress },
): Promise<[Geometry[], Note[]]> {
  const site = readSite(context.project)
  if (files.length === 1 && /\.(land)?xml$/i.test(files[0].name)) return [await landXmlGeometries(files[0], site), []]
  const { readGisFiles } = await import('./gis/files.ts')
  const { read, notes } = await readGisFiles(
    files,
    { site, isLenient: false, taken: new Set(), crs: site.crs?.turnedFrom },
    context,
  )
  return [
    read.flatMap(({ name, layer }) => geometriesOf(name, layer)),
    notes.filter(({ code }) => code !== 'layer-replaced'),
  ]
}

function chosen(all: Geometry[], part: string | undefined): Geometry {
  const found = all.filter(({ name }) => part === undefined || name === part)
  if (found.length === 1) return found[0]
  if (all.length === 0)
    throw new UserError(
      'no-design',
      'The file holds no surface, outline or line. Designs are read from DXF, LandXML, grids and GIS files.',
    )
  const names = all.map(({ name }) => name).slice(0, 30)
  throw new UserError('which-part', `The file holds ${inQuotes(names)}.`, {
    values: { names },
    fixes: [{ when: 'To choose one', input: { part: null } }],
  })
}

function withLevels(line: Point3[], levels: number[] | undefined): Point3[] {
  if (!levels) {
    if (line.some(([, , z]) => Number.isNaN(z))) throw needs('The line has no levels.', 'levels')
    return line
  }
  if (levels.length === line.length) return line.map(([x, y], at) => [x, y, levels[at]])
  if (levels.length > 2)
    throw new UserError(
      'works-levels',
      `The line has ${line.length} points. Give a level for each, or for its two ends.`,
    )
  const [distances, [first, last = first]] = [distancesAlong(planOf(line)), levels]
  return line.map(([x, y], at) => [x, y, first + ((last - first) * distances[at]) / distances[line.length - 1]])
}

function shapeOf(geometry: Geometry, { floor, levels, diameter, width, batter = 0, start }: WorksInput): WorksShape {
  const [count, most, things] =
    'mesh' in geometry
      ? [geometry.mesh.triangles.length / 3, MOST_TRIANGLES, 'triangles']
      : [('line' in geometry ? geometry.line : geometry.outline).length, MOST_POINTS, 'points']
  if (count > most)
    throw new UserError(
      'too-large',
      `The design has more than the limit of ${formatCount(most)} ${things}. Simplify it.`,
    )
  if ('mesh' in geometry) {
    if (count === 0) throw new UserError('no-design', `The surface "${geometry.name}" has no faces.`)
    return { kind: 'surface', mesh: geometry.mesh, isClosed: isClosedMesh(geometry.mesh) }
  }
  if ('outline' in geometry) {
    const outline = checkedOutline(planOf(geometry.outline))
    const [low, high] = extent(geometry.outline, ([, , z]) => z)
    const level = floor ?? (low === high ? low : undefined)
    if (level === undefined) throw needs('An excavation needs the level of its floor.', 'floor')
    return { kind: 'excavation', outline, floor: level, batter }
  }
  const course = { line: checkedAlignment(withLevels(geometry.line, levels)), start: start ?? geometry.start ?? 0 }
  if (diameter !== undefined && width === undefined) return { kind: 'tunnel', ...course, diameter }
  if (width !== undefined && diameter === undefined) return { kind: 'road', ...course, width, batter }
  throw needs('An alignment needs either a diameter or a width.', 'diameter', 'width')
}

export async function readWorksShape(
  input: WorksInput,
  context: { project: Project; progress: Progress },
): Promise<{ shape: WorksShape; notes: Note[] }> {
  const { files, outline, line } = input
  if ([files?.length, outline, line].filter(Boolean).length !== 1)
    throw new UserError('works-incomplete', 'Give one of a file, an outline and a line.')
  const typed = (numbers: number[] = []): Point3[] => pairsOf(numbers).map(([x, y]) => [x, y, NaN])
  const [all, notes] = files?.length
    ? await readGeometries(files, context)
    : [[outline ? { name: '', outline: typed(outline) } : { name: '', line: typed(line) }], []]
  return { shape: shapeOf(chosen(all, input.part), input), notes }
}

/** An alignment also gets a section of its name, which is its long section. */
export function addWorks(project: Project, works: Works): void {
  const site = readDataExtent(project)
  if (!site)
    throw new UserError('no-data', 'Works are placed among the holes, and the project has none.', {
      fixes: [{ command: 'import' }],
    })
  const points =
    works.kind === 'surface'
      ? works.mesh.points
      : (works.kind === 'excavation' ? works.outline.map(([x, y]) => [x, y, 0]) : works.line).flat()
  const own = extentOfFlat(points, 3) as Extent
  if (!overlapOf(own, widened(site, Math.max(longerSide(site), NEAR)))) {
    const [here, there] = [own, site].map((box) => pointText(middleOf(box)))
    throw new UserError(
      'outside-model',
      `"${works.name}" lies at ${here}, far from the holes at ${there}. Check its coordinates and their units.`,
    )
  }
  project.edit(`add ${works.name}`, () => {
    removeWorks(project, works.name)
    writeWorks(project, works)
    if (isAlignment(works)) addLine(project, planOf(works.line), [...readHolePositions(project).values()], works.name)
  })
}

/** Call it inside an edit. */
export function removeWorks(project: Project, name: string): void {
  if (listWorks(project).includes(name) && isAlignment(findWorks(project, name))) deleteSection(project, name)
  deleteWorks(project, name)
}
