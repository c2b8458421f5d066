import { exportLayer, exportProject, type Export, type ExportTarget } from '../../exporting/export-layer.ts'
import { EXPORT_FORMATS, type ExportFormat } from '../../exporting/formats.ts'
import type { LayerRequest } from '../../views/layers/options.ts'
import { delivered, type Delivered, type Handler } from '../command.ts'
import { inWords } from '../wording.ts'

function describe({ files, crs, notes }: Delivered<Export>): string {
  return [`Wrote ${files.join(', ')}${crs ? ` in ${crs}` : ''}.`, ...notes.map(inWords)].join('\n')
}

export const oneLayer: Handler<LayerRequest & ExportTarget, Delivered<Export>> = {
  run: async (input, context) => delivered(await exportLayer(input, context), context),
  describe,
}

export const wholeProject: Handler<ExportTarget, Delivered<Export & { layers: string[] }>> = {
  run: async (input, context) => delivered(await exportProject(input, context), context),
  describe,
}

export const formats: Handler<unknown, ExportFormat[]> = {
  run: () => EXPORT_FORMATS.map((format) => ({ ...format, load: undefined })),
}
