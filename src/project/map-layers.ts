// What users bring from their GIS, in the project's coordinates.
import { fromBinary, toBinary } from '../common/binary.ts'
import { UserError } from '../common/notes.ts'
import { inQuotes } from '../common/text.ts'
import type { Point2 } from '../geometry/points.ts'
import { extentAround, type Extent } from '../geometry/extent.ts'
import type { FeatureLayer, ImageLayer, RasterLayer } from '../layers/layer.ts'
import { mosaic, boxesAround } from '../layers/raster.ts'
import type { MapLayerKind } from '../layers/uses.ts'
import type { Project } from './project.ts'

/** The tables behind `readTerrain` and `readBoundary`, for the digest of a run that uses them. */
export const GROUND_TABLES: string[] = ['terrain', 'boundary']

/** However close together the holes are, the terrain around them is measured from a site this many cells wide. */
const LEAST_SITE_CELLS = 4000

export type MapLayer = FeatureLayer | RasterLayer | ImageLayer

export interface MapLayerSummary {
  name: string
  kind: MapLayerKind
  /** Features, cells or pixels. */
  count: number
  columns: string[]
  /** The user has said that it is not the ground. */
  isBackdrop?: boolean
}

/** The features that the boundary was taken from. */
export interface BoundaryOrigin {
  layers: string[]
  where?: Record<string, string>
}

export function summaryOf(name: string, layer: MapLayer, isTerrain = false): MapLayerSummary {
  if (layer.kind === 'raster')
    return { name, kind: isTerrain ? 'terrain' : 'grid', count: layer.values.length, columns: [] }
  if (layer.kind === 'image') {
    return {
      name,
      kind: 'image',
      count: layer.pictures.reduce((sum, { grid }) => sum + grid.size[0] * grid.size[1], 0),
      columns: [],
    }
  }
  return {
    name,
    kind: `${layer.shapes?.type ?? 'point'}s`,
    count: layer.count,
    columns: layer.columns.map((column) => column.name),
  }
}

/** The newest first. */
export function listMapLayers({ db }: Project): MapLayerSummary[] {
  const from = (table: string): string[] =>
    db.prepare<[], string>(`SELECT summary FROM ${table} ORDER BY id DESC`).pluck().all()
  return [...from('map_layers'), ...from('terrain')].map((summary) => JSON.parse(summary) as MapLayerSummary)
}

export function findMapLayer(project: Project, name: string): MapLayerSummary {
  const layers = listMapLayers(project)
  const found = layers.find((layer) => layer.name === name)
  if (found) return found
  const known = inQuotes(layers.map((layer) => layer.name))
  throw new UserError('unknown-layer', `There is no imported layer "${name}".${known && ` There are: ${known}.`}`)
}

export function readMapLayer(project: Project, name: string): MapLayer {
  const table = findMapLayer(project, name).kind === 'terrain' ? 'terrain' : 'map_layers'
  return fromBinary(project.db.prepare(`SELECT data FROM ${table} WHERE name = ?`).pluck().get(name) as Buffer)
}

export function deleteMapLayer({ db }: Project, name: string): void {
  for (const table of ['map_layers', 'terrain']) db.prepare(`DELETE FROM ${table} WHERE name = ?`).run(name)
}

/** Takes the place of any layer of that name. The same layer again changes nothing, so no run goes out of date. */
export function writeMapLayer(project: Project, name: string, layer: MapLayer, role?: 'terrain' | 'backdrop'): void {
  const table = role === 'terrain' ? 'terrain' : 'map_layers'
  const summary = { ...summaryOf(name, layer, role === 'terrain'), isBackdrop: role === 'backdrop' || undefined }
  const row = [name, JSON.stringify(summary), toBinary(layer)]
  if (project.db.prepare(`SELECT 1 FROM ${table} WHERE name = ? AND summary = ? AND data = ?`).get(row)) return
  deleteMapLayer(project, name)
  project.db.prepare(`INSERT INTO ${table} (name, summary, data) VALUES (?, ?, ?)`).run(row)
}

export function readTerrainTiles({ db }: Project): RasterLayer[] {
  const tiles = db.prepare<[], Buffer>('SELECT data FROM terrain ORDER BY id').pluck().all()
  return tiles.map((data) => fromBinary<RasterLayer>(data))
}

/** Ground levels in the project's vertical unit. Where imported tiles overlap, the finest counts. */
export function readTerrain(project: Project): Pick<RasterLayer, 'grid' | 'values'> | null {
  const tiles = readTerrainTiles(project)
  if (tiles.length === 0) return null
  const site = extentAround([readDataExtent(project), ...(readBoundary(project) ?? []).flat()])
  return mosaic(tiles, site && boxesAround(site, LEAST_SITE_CELLS * tiles[0].grid.cell[0]))
}

/** Rings: a point inside an odd number of them is inside the site. */
export function readBoundary({ db }: Project): Point2[][] | null {
  const rings = db.prepare<[], string>('SELECT rings FROM boundary').pluck().get()
  return rings === undefined ? null : (JSON.parse(rings) as Point2[][])
}

export function readBoundaryOrigin({ db }: Project): BoundaryOrigin | null {
  return JSON.parse(
    db.prepare<[], string>('SELECT origin FROM boundary').pluck().get() ?? 'null',
  ) as BoundaryOrigin | null
}

export function writeBoundary({ db }: Project, rings: Point2[][] | null, origin: BoundaryOrigin | null = null): void {
  const row = [JSON.stringify(rings), JSON.stringify(origin)]
  if (db.prepare('SELECT 1 FROM boundary WHERE rings = ? AND origin = ?').get(row)) return
  db.exec('DELETE FROM boundary')
  if (rings) db.prepare('INSERT INTO boundary (rings, origin) VALUES (?, ?)').run(row)
}

/** The box around the holes and picks, if there are any. */
export function readDataExtent({ db }: Project): Extent | undefined {
  const corners = ['collars', 'picks']
    .map((table) => db.prepare<[], number[]>(`SELECT min(x), min(y), max(x), max(y) FROM ${table}`).raw().get() ?? [])
    .flatMap(([west, south, east, north]): Point2[] =>
      west === null
        ? []
        : [
            [west, south],
            [east, north],
          ],
    )
  return extentAround(corners)
}
