import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { stageOf, type Progress } from '../../common/progress.ts'
import type { Pieces } from '../../formats/export.ts'
import { GeoPackage, tableNameDealer } from '../../formats/geopackage/geopackage.ts'
import type { Layer } from '../../layers/layer.ts'
import type { Style } from '../../layers/style.ts'
import type { Context } from '../command.ts'
import { placed, settingFor, type Destination } from './destination.ts'

/** Each layer is built when its turn comes, so that only one is in memory. */
export interface PendingLayer {
  title: string
  kind: Layer['kind']
  build(progress: Progress): Layer | Promise<Layer>
}

interface Turn extends PendingLayer {
  name: string
  progress: Progress
}

function* piecesOf(path: string): Pieces {
  const file = openSync(path, 'r')
  try {
    for (;;) {
      const piece = Buffer.allocUnsafe(1 << 20)
      const length = readSync(file, piece)
      if (length === 0) return
      yield piece.subarray(0, length)
    }
  } finally {
    closeSync(file)
  }
}

/** Has GDAL start the file with the rasters, and returns their styles. */
async function writeGrids(path: string, turns: Turn[], destination: Destination): Promise<Map<string, Style>> {
  const styles = new Map<string, Style>()
  if (turns.length === 0) return styles
  const [{ withGdal }, { translateGrid }] = await Promise.all([
    import('../../formats/gdal.ts'),
    import('../../formats/geotiff.ts'),
  ])
  await withGdal(async (gdal) => {
    for (const turn of turns) {
      const { name, progress } = turn
      const layer = await turn.build(progress)
      if (layer.kind !== 'raster' && layer.kind !== 'image') continue
      const options = [
        `RASTER_TABLE=${name}`,
        'APPEND_SUBDATASET=YES',
        ...(layer.kind === 'image' ? ['TILE_FORMAT=PNG'] : []),
      ]
      translateGrid(gdal, layer, settingFor(destination, name, progress), {
        from: destination.site.crs,
        file: 'out.gpkg',
        format: 'GPKG',
        options,
      })
      if (layer.kind === 'raster') styles.set(name, layer.style)
      progress(1)
    }
    writeFileSync(path, gdal.read('out.gpkg'))
  })
  return styles
}

/** Returns the names of the tables. */
export async function deliverGeoPackage(
  file: string,
  layers: PendingLayer[],
  destination: Destination,
  context: Context,
): Promise<string[]> {
  const tableName = tableNameDealer()
  const turns = layers
    .toSorted((a, b) => Number(a.kind === 'features') - Number(b.kind === 'features'))
    .map((layer, at) => ({
      ...layer,
      name: tableName(layer.title),
      progress: stageOf(context.progress, at / layers.length, (at + 1) / layers.length, `Writing ${layer.title}`),
    }))
  const folder = mkdtempSync(join(tmpdir(), 'lithoscope-'))
  const path = join(folder, 'draft.gpkg')
  let geoPackage: GeoPackage | undefined
  try {
    const styles = await writeGrids(
      path,
      turns.filter(({ kind }) => kind !== 'features'),
      destination,
    )
    geoPackage = new GeoPackage(path)
    for (const [name, style] of styles) geoPackage.styleRaster(name, style)
    for (const turn of turns.filter(({ kind }) => kind === 'features')) {
      const { name, progress } = turn
      const layer = await turn.build(stageOf(progress, 0, 0.1))
      if (layer.kind !== 'features') continue
      const moved = await placed(layer, destination, stageOf(progress, 0.1, 0.2))
      geoPackage.addFeatures(moved, settingFor(destination, name, stageOf(progress, 0.2, 1)))
    }
    geoPackage.finish()
    context.deliver([{ name: file, content: piecesOf(path) }])
    return turns.map(({ name }) => name)
  } finally {
    geoPackage?.close()
    rmSync(folder, { recursive: true, force: true })
  }
}
