// Features are written with SQLite itself, several times faster than through GDAL and without its start-up.
import { range } from 'd3-array'
import { randomUUID } from 'node:crypto'
import { openSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import Sqlite, { type Database, type Statement } from 'better-sqlite3'
import { stageOf, type Progress } from '../../common/progress.ts'
import { remembered } from '../../common/remembered.ts'
import { WGS84, wholeWkt, type Crs } from '../../layers/crs.ts'
import type { Column, FeatureLayer, ImageLayer, PlanLayer, RasterLayer, Shapes } from '../../layers/layer.ts'
import { firstPath } from '../../layers/shapes.ts'
import type { Style } from '../../layers/style.ts'
import { ByteWriter } from '../byte-writer.ts'
import { SYNTHETIC_NOTE, type ExportSetting, type Writers } from '../export.ts'
import { distinctColumns, uniqueNamer } from './names.ts'
import { boundsOf, hasAxis, PathWalk, SHAPE_CODES, WKT_TYPES } from '../paths.ts'
import { chunksOf } from '../file-chunks.ts'
import { featureQml, rasterQml } from './qgis-style.ts'
import { GEOPACKAGE_TABLES, indexTriggers } from './geopackage-tables.ts'

const SQL_TYPES = { text: 'TEXT', real: 'REAL', integer: 'MEDIUMINT' }
const [LOCAL_GRID, UNREGISTERED] = [-1, 200_000]
const VALUES_A_STATEMENT = 500
const [LITTLE_ENDIAN, WITH_Z] = [1, 1000]

/** Turns titles into table names that differ, need no escaping, and are none of the standard's own. */
function tableNamer(): (title: string) => string {
  const freeName = uniqueNamer(['layer_styles'])
  return (title) =>
    freeName(
      title
        .replace(/[^\p{L}\d]+/gu, '_')
        .replace(/^_|_$/g, '')
        .replace(/^(?=gpkg|rtree|sqlite|$)/i, 'layer_'),
    )
}

function geometryWriter(shapes: Shapes, srs: number, withZ: boolean): (row: number) => Buffer | null {
  const out = new ByteWriter()
  const walk = new PathWalk(shapes)
  return (row) => {
    if (!hasAxis(shapes, 0, row)) return null
    const [first, end] = [firstPath(shapes, row), firstPath(shapes, row + 1)]
    out.text('GP').byte(0).byte(LITTLE_ENDIAN).int32(srs)
    out.byte(LITTLE_ENDIAN).int32(SHAPE_CODES[shapes.type] + (withZ ? WITH_Z : 0))
    if (shapes.type === 'polygon') out.int32(end - first)
    for (let path = first; path < end; path++) {
      walk.begin(path, path === first)
      if (shapes.type !== 'point') out.int32(walk.length)
      for (let step = 0; step < walk.length; step++) {
        for (let axis = 0, at = walk.offset(step); axis < (withZ ? 3 : 2); axis++)
          out.float64(shapes.vertices[at + axis])
      }
    }
    return Buffer.from(out.borrow())
  }
}

function withColumnNames(style: Style, before: Column[], after: Column[]): Style {
  const renamed = (name?: string): string | undefined => after[before.findIndex((column) => column.name === name)]?.name
  const { colouring } = style
  return {
    ...style,
    colouring: colouring.kind === 'single' ? colouring : { ...colouring, column: renamed(colouring.column) },
    labelColumn: renamed(style.labelColumn),
  }
}

/** A GeoPackage being written. The file is new, or holds the rasters that GDAL has made for it. */
class GeoPackage {
  readonly #db: Database

  constructor(path: string) {
    this.#db = new Sqlite(path)
    // The file is a draft until it is copied into place.
    this.#db.exec(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; ${GEOPACKAGE_TABLES}`)
    this.#addCrs(WGS84)
  }

  /** `setting.name` comes from `tableNamer`. */
  addFeatures(layer: FeatureLayer, { name, crs, synthetic, progress }: ExportSetting): void {
    const { count, shapes, style } = layer
    const db = this.#db
    const columns = distinctColumns(layer.columns, ['fid', 'geom'])
    const srs = crs ? this.#addCrs(crs) : LOCAL_GRID
    const declared = columns.map((column) => `, "${column.name.replaceAll('"', '""')}" ${SQL_TYPES[column.type]}`)
    const geometry = shapes ? `, geom ${WKT_TYPES[shapes.type]}` : ''
    db.exec(`CREATE TABLE "${name}" (fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL${geometry}${declared.join('')})`)
    db.prepare('INSERT INTO gpkg_contents (table_name, data_type, identifier, description) VALUES (?, ?, ?, ?)').run(
      name,
      shapes ? 'features' : 'attributes',
      name,
      synthetic ? SYNTHETIC_NOTE : '',
    )
    if (!shapes) return this.#insert(name, count, columns, progress)
    const withZ = hasAxis(shapes, 2, 0, count)
    const [west, south, , east, north] = boundsOf(shapes, 0, count)
    db.prepare(
      'UPDATE gpkg_contents SET (min_x, min_y, max_x, max_y, srs_id) = (?, ?, ?, ?, ?) WHERE table_name = ?',
    ).run(west, south, east, north, srs, name)
    db.prepare("INSERT INTO gpkg_geometry_columns VALUES (?, 'geom', ?, ?, ?, 0)").run(
      name,
      WKT_TYPES[shapes.type],
      srs,
      Number(withZ),
    )
    this.#insert(name, count, columns, progress, geometryWriter(shapes, srs, withZ))
    this.#addSpatialIndex(name, count, shapes)
    if (style) this.#addStyle(name, 'geom', featureQml(shapes.type, withColumnNames(style, layer.columns, columns)))
  }

  styleRaster(name: string, style: Style): void {
    this.#addStyle(name, '', rasterQml(style))
  }

  finish(): void {
    this.#db.exec('COMMIT')
  }

  close(): void {
    this.#db.close()
  }

  #addCrs(crs: Crs): number {
    // The code is that of the horizontal part alone.
    const [authority, number] = (crs.vertical ? null : crs.code)?.split(':') ?? ['NONE', UNREGISTERED]
    this.#db
      .prepare(
        'INSERT OR IGNORE INTO gpkg_spatial_ref_sys (srs_name, srs_id, organization, organization_coordsys_id, definition) VALUES (?, ?, ?, ?, ?)',
      )
      .run(crs.name, Number(number), authority, Number(number), wholeWkt(crs))
    return Number(number)
  }

  #addSpatialIndex(table: string, count: number, shapes: Shapes): void {
    const [db, index] = [this.#db, `rtree_${table}_geom`]
    db.exec(`CREATE VIRTUAL TABLE "${index}" USING rtree(id, minx, maxx, miny, maxy)`)
    const rows = range(count).filter((row) => hasAxis(shapes, 0, row))
    const box = new Float64Array(6)
    this.#insertRows(index, rows.length, (at, values) => {
      boundsOf(shapes, rows[at], rows[at] + 1, box)
      values.push(rows[at] + 1, box[0], box[3], box[1], box[4])
    })
    db.exec(indexTriggers(table, index))
    db.prepare(
      `INSERT INTO gpkg_extensions VALUES (?, 'geom', 'gpkg_rtree_index', 'http://www.geopackage.org/spec120/#extension_rtree', 'write-only')`,
    ).run(table)
  }

  #addStyle(table: string, geometryColumn: string, qml: string): void {
    this.#db
      .prepare(
        "INSERT INTO layer_styles (f_table_name, f_geometry_column, styleName, styleQML, useAsDefault) VALUES (?, ?, 'Lithoscope', ?, 1)",
      )
      .run(table, geometryColumn, qml)
  }

  #insert(
    table: string,
    count: number,
    columns: Column[],
    progress: Progress,
    geometryOf?: (row: number) => Buffer | null,
  ): void {
    this.#insertRows(table, count, (row, values) => {
      if (row % 10_000 === 0) progress(row / count)
      values.push(row + 1)
      if (geometryOf) values.push(geometryOf(row))
      // SQLite stores NaN as null.
      for (const column of columns) values.push(column.values[row])
    })
  }

  /** Many rows a statement, which takes half the time. */
  #insertRows(table: string, count: number, addRow: (row: number, values: unknown[]) => void): void {
    const statements = new Map<number, Statement>()
    for (let row = 0; row < count;) {
      const [values, first] = [[] as unknown[], row]
      while (row < count && values.length < VALUES_A_STATEMENT) addRow(row++, values)
      const rowsOf = (): string =>
        range(row - first)
          .map(() => `(${'?,'.repeat(values.length / (row - first) - 1)}?)`)
          .join()
      remembered(statements, values.length, () => this.#db.prepare(`INSERT INTO "${table}" VALUES ${rowsOf()}`)).run(
        values,
      )
    }
  }
}

/** Each layer is built when its turn comes, so that only one is in memory. */
export interface PendingLayer {
  title: string
  kind: PlanLayer['kind']
  build(progress: Progress): PlanLayer | Promise<PlanLayer>
}

type PendingTable = PendingLayer & { setting: ExportSetting }

/** Has GDAL start the file with the rasters, and returns their styles. */
async function writeGrids(path: string, tables: PendingTable[]): Promise<Map<string, Style>> {
  const styles = new Map<string, Style>()
  if (tables.length === 0) return styles
  const [{ withGdal }, { translateGrid }] = await Promise.all([import('../gdal.ts'), import('./gdal-grid.ts')])
  await withGdal(async (gdal) => {
    for (const table of tables) {
      const { name, progress } = table.setting
      const layer = (await table.build(progress)) as RasterLayer | ImageLayer
      const tiles = layer.kind === 'image' ? ['TILE_FORMAT=PNG'] : []
      const options = [`RASTER_TABLE=${name}`, 'APPEND_SUBDATASET=YES', ...tiles]
      translateGrid(gdal, layer, table.setting, { file: 'out.gpkg', format: 'GPKG', options })
      if (layer.kind === 'raster') styles.set(name, layer.style)
      progress(1)
    }
    writeFileSync(path, gdal.read('out.gpkg'))
  })
  return styles
}

export async function writeGeoPackage(
  layers: PendingLayer[],
  shared: ExportSetting,
): Promise<{ content: Iterable<Uint8Array>; tables: string[] }> {
  const tableName = tableNamer()
  const tables = layers
    .toSorted((a, b) => Number(a.kind === 'features') - Number(b.kind === 'features'))
    .map((layer, at): PendingTable => {
      const progress = stageOf(shared.progress, at / layers.length, (at + 1) / layers.length, `Writing ${layer.title}`)
      return { ...layer, setting: { ...shared, name: tableName(layer.title), progress } }
    })
  const path = join(tmpdir(), `lithoscope-${randomUUID()}.gpkg`)
  writeFileSync(path, '', { flag: 'wx', mode: 0o600 })
  let geoPackage: GeoPackage | undefined
  try {
    const styles = await writeGrids(
      path,
      tables.filter(({ kind }) => kind !== 'features'),
    )
    geoPackage = new GeoPackage(path)
    for (const [name, style] of styles) geoPackage.styleRaster(name, style)
    for (const table of tables.filter(({ kind }) => kind === 'features')) {
      const { progress } = table.setting
      const layer = (await table.build(stageOf(progress, 0, 0.2))) as FeatureLayer
      geoPackage.addFeatures(layer, { ...table.setting, progress: stageOf(progress, 0.2, 1) })
    }
    geoPackage.finish()
    // An open file can still be read once it is removed.
    return { content: chunksOf(openSync(path, 'r')), tables: tables.map(({ setting }) => setting.name) }
  } finally {
    geoPackage?.close()
    rmSync(path, { force: true })
  }
}

export async function packageOf(layer: PlanLayer, setting: ExportSetting): Promise<Iterable<Uint8Array>> {
  return (await writeGeoPackage([{ title: setting.name, kind: layer.kind, build: () => layer }], setting)).content
}

export const writers: Writers = { shapes: packageOf, table: packageOf, raster: packageOf, image: packageOf }
