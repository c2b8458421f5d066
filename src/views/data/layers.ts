import type { FeatureLayer } from '../../layers/layer.ts'
import { hasRows, type DataTable } from '../../project/data-tables.ts'
import type { LayerSource } from '../layers/source.ts'

function dataLayer(table: DataTable, title: string, shownIn: LayerSource['shownIn'], visible = false): LayerSource {
  return {
    name: table.replace('_', '-'),
    group: 'Data',
    kind: 'features',
    shownIn,
    visible,
    variants: (project) => (hasRows(project, table) ? [{ title, options: {} }] : []),
    build: async (_options, { project }): Promise<FeatureLayer> =>
      (await import('./data-layer.ts')).buildDataLayer(project, table),
  }
}

const collars = dataLayer('collars', 'Holes', ['map', 'table'], true)

export const dataLayers: LayerSource[] = [
  collars,
  { ...collars, name: 'holes', variants: () => [] },
  dataLayer('picks', 'Picks', ['map', 'table']),
  dataLayer('intervals', 'Intervals', ['table']),
  dataLayer('samples', 'Samples', ['table']),
  dataLayer('surveys', 'Surveys', ['table']),
  dataLayer('water_strikes', 'Water strikes', ['table']),
  dataLayer('legend_codes', 'Legend codes', ['table']),
]
