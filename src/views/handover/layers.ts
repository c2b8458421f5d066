import { hasRows } from '../../project/data-tables.ts'
import type { LayerSource } from '../layers/source.ts'
import { onceModelled } from '../model/once-modelled.ts'

export const handoverLayers: LayerSource[] = [
  {
    name: 'solids',
    group: 'Model',
    kind: 'solids',
    shownIn: [],
    variants: onceModelled(() => [{ title: 'Solids and their surfaces', options: {} }]),
    build: async (options, context) => (await import('./solids.ts')).solidLayer(options, context),
  },
  {
    name: 'logs',
    group: 'Data',
    kind: 'logs',
    shownIn: [],
    variants: (project) => (hasRows(project, 'intervals') ? [{ title: 'Logs of the units', options: {} }] : []),
    build: async (options, { project }) => (await import('./logs.ts')).realLogs(project, options),
  },
  {
    name: 'virtual-logs',
    group: 'Model',
    kind: 'logs',
    shownIn: [],
    variants: onceModelled(() => [{ title: 'Virtual boreholes', options: {} }]),
    build: async (options, { project }) => (await import('./logs.ts')).virtualLogs(project, options),
  },
]
