import { extname } from 'node:path'
import type { z } from 'zod'
import { stageOf } from '../../common/progress.ts'
import { counted } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { crsLabel } from '../../layers/crs.ts'
import type { Layer } from '../../layers/layer.ts'
import type { Handler } from '../command.ts'
import { buildLayer, listLayers } from '../layers/catalogue.ts'
import type { exportInput, exportProjectInput } from './commands.ts'
import { destinationOf, settingFor, type Destination } from './destination.ts'
import { extensionsFor, formatOf, type Extension, type LayerForm } from './export-formats.ts'
import { deliverGeoPackage } from './write-geopackage.ts'
import { layerFiles } from './write-layer.ts'

const OTHER_SPELLINGS = new Map([
  ['tiff', 'tif'],
  ['json', 'geojson'],
])

export interface Exported {
  files: string[]
  /** Null on a local grid. */
  crs: string | null
  notes: string[]
}

function extensionOf(file: string, subject: string, offered: Extension[]): Extension {
  const typed = extname(file).slice(1).toLowerCase()
  const extension = offered.find((known) => known === (OTHER_SPELLINGS.get(typed) ?? typed))
  if (extension) return extension
  throw new UserError(
    `${subject} cannot be written to ${file}. End the name in ${offered.map((known) => `.${known}`).join(', ')}.`,
  )
}

function formOf(layer: Layer): LayerForm {
  return layer.kind !== 'features' ? layer.kind : layer.shapes ? 'shapes' : 'table'
}

function exported(files: string[], { crs, levels, site, doubts }: Destination, notes: string[] = []): Exported {
  const rescaled =
    levels.scale === 1 ? [] : [`The shapes' elevations are in ${levels.unit}, not the project's ${site.verticalUnit}.`]
  return { files, crs: crs && crsLabel(crs), notes: [...doubts, ...notes, ...rescaled] }
}

function describe({ files, crs, notes }: Exported): string {
  return [`Wrote ${files.join(', ')}${crs ? ` in ${crs}` : ''}.`, ...notes].join('\n')
}

export const oneLayer: Handler<z.output<typeof exportInput>, Exported> = {
  async run({ file, crs, ...request }, context) {
    const name = request.layer
    const destination = await destinationOf(
      formatOf(extensionOf(file, 'A layer', extensionsFor())),
      context.project,
      crs,
    )
    const layer = await buildLayer(request, { ...context, progress: stageOf(context.progress, 0, 0.2) })
    const extension = extensionOf(file, `"${name}"`, extensionsFor(formOf(layer)))
    const progress = stageOf(context.progress, 0.2, 1, 'Writing')
    if (extension === 'gpkg') {
      await deliverGeoPackage(file, [{ title: name, kind: layer.kind, build: () => layer }], destination, {
        ...context,
        progress,
      })
      return exported([file], destination)
    }
    const { files, notes } = await layerFiles(layer, {
      file,
      extension,
      destination,
      setting: settingFor(destination, name, progress),
    })
    context.deliver(files)
    return exported(
      files.map((written) => written.name),
      destination,
      notes,
    )
  },
  describe,
}

export const wholeProject: Handler<z.output<typeof exportProjectInput>, Exported & { layers: string[] }> = {
  async run({ file, crs }, context) {
    const { project } = context
    const destination = await destinationOf(formatOf(extensionOf(file, 'The project', ['gpkg'])), project, crs)
    const entries = project.read(() => listLayers(project))
    const flat = entries.filter(({ kind }) => kind !== 'voxels')
    if (flat.length === 0) throw new UserError('The project has nothing to export yet.')
    const layers = await deliverGeoPackage(
      file,
      flat.map(({ title, kind, request }) => ({
        title,
        kind,
        build: (progress) => buildLayer(request, { ...context, progress }),
      })),
      destination,
      context,
    )
    const voxels =
      flat.length < entries.length ? ['GeoPackage has no place for voxels: export them to .vti or .csv.'] : []
    return {
      ...exported([file], destination, [`It holds ${counted(layers.length, 'layer')}, styled for QGIS.`, ...voxels]),
      layers,
    }
  },
  describe,
}
