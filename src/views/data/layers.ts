import type { FeatureLayer } from '../../layers/layer.ts'
import { countWetHoles, listAgsGroups } from '../../project/boreholes.ts'
import { hasRows, type DataTable } from '../../project/data-tables.ts'
import type { Project } from '../../project/project.ts'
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

function hasResults(project: Project): boolean {
  return hasRows(project, 'samples') || hasRows(project, 'curves')
}

const collars = dataLayer('collars', 'Holes', ['map', 'table'], true)

const agsGroups: LayerSource = {
  name: 'ags-group',
  group: 'Data',
  kind: 'features',
  shownIn: ['table'],
  variants: (project) =>
    listAgsGroups(project).map(({ file, name }) => ({
      title: `${name}, ${file}`,
      options: { name: `${name}, ${file}` },
    })),
  build: async ({ name }, { project }) => (await import('./data-layer.ts')).buildAgsGroup(project, name),
}

const designValues: LayerSource = {
  name: 'design-values',
  group: 'Data',
  kind: 'features',
  shownIn: ['table'],
  variants: (project) => (hasResults(project) ? [{ title: 'Design values', options: {} }] : []),
  build: async (_options, { project }) => (await import('./design-values.ts')).designValueLayer(project),
}

const waterLevels: LayerSource = {
  name: 'water-levels',
  group: 'Data',
  kind: 'features',
  shownIn: ['map', 'table'],
  variants: (project) => (countWetHoles(project) > 0 ? [{ title: 'Water levels', options: {} }] : []),
  build: async ({ water }, { project }) => (await import('./groundwater.ts')).waterLevelLayer(project, water),
}

const waterSurface: LayerSource = {
  name: 'water-surface',
  group: 'Data',
  kind: 'raster',
  shownIn: ['map'],
  overlays: ['water-levels'],
  variants: (project) => (countWetHoles(project) > 1 ? [{ title: 'Water surface', options: {} }] : []),
  build: async ({ water }, { project }) => (await import('./groundwater.ts')).waterSurfaceLayer(project, water),
}

export const dataLayers: LayerSource[] = [
  collars,
  { ...collars, name: 'holes', variants: () => [] },
  dataLayer('picks', 'Picks', ['map', 'table']),
  dataLayer('intervals', 'Intervals', ['table']),
  {
    ...dataLayer('samples', 'Samples', ['table']),
    variants: (project) => (hasResults(project) ? [{ title: 'Samples', options: {} }] : []),
  },
  dataLayer('units', 'Units, by the rules', ['table']),
  dataLayer('overrides', 'Overrides', ['table']),
  dataLayer('curves', 'Curves', ['table']),
  dataLayer('other_logs', 'Other logs', ['table']),
  dataLayer('surveys', 'Surveys', ['table']),
  dataLayer('water_strikes', 'Water strikes', ['table']),
  dataLayer('piezometers', 'Response zones', ['table']),
  dataLayer('water_readings', 'Water readings', ['table']),
  dataLayer('legend_codes', 'Legend codes', ['table']),
  designValues,
  waterLevels,
  waterSurface,
  agsGroups,
]
