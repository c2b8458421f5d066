import { textTable } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { isPlanKind, type PlanLayer } from '../../layers/layer.ts'
import { forDisplay } from '../../layers/raster.ts'
import type { Handler } from '../command.ts'
import { buildLayer, listLayers } from '../../views/catalogue/catalogue.ts'
import type { LayerEntry } from '../../views/layers/entries.ts'
import type { LayerRequest } from '../../views/layers/options.ts'

function asArguments({ layer, ...options }: LayerRequest): string {
  const quoted = (value: unknown): string => (Array.isArray(value) ? value.join(',') : JSON.stringify(value))
  return [layer, ...Object.entries(options).map(([name, value]) => `--${name} ${quoted(value)}`)].join(' ')
}

export const list: Handler<unknown, { layers: LayerEntry[] }> = {
  run: (_input, { project }) => ({ layers: project.read(() => listLayers(project)) }),
  describe: ({ layers }) =>
    textTable([['Layer', 'Holds'], ...layers.map(({ request, title }) => [asArguments(request), title])]),
}

export const whole: Handler<LayerRequest, PlanLayer> = {
  async run(request, context) {
    const layer = await buildLayer(request, context)
    if (!isPlanKind(layer.kind)) throw new UserError('too-large', `The layer "${request.layer}" can only be exported.`)
    return layer.kind === 'raster' ? forDisplay(layer) : (layer as PlanLayer)
  },
}
