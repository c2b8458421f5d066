import type { LayerSource } from '../layers/source.ts'
import { onceModelled } from './once-modelled.ts'

export const modelLayers: LayerSource[] = [
  {
    name: 'voxels',
    group: 'Model',
    kind: 'voxels',
    shownIn: [],
    variants: onceModelled(() => [{ title: '3D model', options: {} }]),
    build: async ({ run }, { project }) => ({
      kind: 'voxels',
      ...(await import('../../project/model-runs.ts')).readVoxels(project, run),
    }),
  },
  {
    name: 'worst-holes',
    group: 'Model',
    kind: 'features',
    shownIn: ['map', 'table'],
    variants: onceModelled(() => [{ title: 'Holes predicted worst', options: {} }]),
    start: async (_options, context) => (await import('./lists.ts')).startWorstHoles(context),
    build: async (options, context) => (await import('./lists.ts')).worstHoles(options, context),
  },
  {
    name: 'conflicts',
    group: 'Model',
    kind: 'features',
    shownIn: ['table'],
    variants: onceModelled(() => [{ title: 'Logs that conflict', options: {} }]),
    build: async (options, context) => (await import('./lists.ts')).conflicts(options, context),
  },
  {
    name: 'thin-intervals',
    group: 'Model',
    kind: 'features',
    shownIn: ['table'],
    variants: onceModelled(() => [{ title: 'Intervals too thin for the grid', options: {} }]),
    build: async (options, context) => (await import('./lists.ts')).thinIntervals(options, context),
  },
]
