import type { Layer } from '../../layers/layer.ts'
import { hasFaults } from '../../project/faults.ts'
import type { Project } from '../../project/project.ts'
import type { LayerOptions } from '../layers/options.ts'
import type { LayerSource } from '../layers/source.ts'
import { listResults, mostFaultedFirst } from './results.ts'

type Builder = (project: Project, options: LayerOptions) => Layer

function source(
  name: string,
  load: () => Promise<Builder>,
  rest: Pick<LayerSource, 'variants'> & Partial<LayerSource>,
): LayerSource {
  const build: LayerSource['build'] = async (options, { project }) => {
    const builder = await load()
    return project.read(() => builder(project, options))
  }
  return { name, group: 'Faults', kind: 'features', shownIn: ['map', 'table'], build, ...rest }
}

/** The map opens on the first. */
function eachHorizon(title: string, { stepOnly = false } = {}): LayerSource['variants'] {
  return (project) =>
    listResults(project, { stepOnly })
      .sort(mostFaultedFirst)
      .map(({ name, run }) => ({
        title: `${title}${run.settings.method === 'svm' ? ' (SVM)' : ''}: ${name}`,
        options: { horizon: name },
      }))
}

function onceAccepted(title: string): LayerSource['variants'] {
  return (project) => (hasFaults(project) ? [{ title, options: {} }] : [])
}

const stepOnly = true
const raster: Partial<LayerSource> = { kind: 'raster', shownIn: ['map'] }

export const faultLayers: LayerSource[] = [
  source('suspects', async () => (await import('./suspects.ts')).suspectsLayer, {
    variants: eachHorizon('Suspect picks', { stepOnly }),
    visible: true,
  }),
  source('faults', async () => (await import('./fault-layers.ts')).faultsLayer, {
    variants: onceAccepted('Accepted faults'),
    visible: true,
  }),
  source('fault-throws', async () => (await import('./fault-layers.ts')).faultThrowsLayer, {
    variants: onceAccepted('Throws of the accepted faults'),
    shownIn: ['table'],
  }),
  source('traces', async () => (await import('./trace-layers.ts')).tracesLayer, {
    variants: eachHorizon('Traces', { stepOnly }),
    visible: true,
  }),
  source('throw-ticks', async () => (await import('./trace-layers.ts')).ticksLayer, {
    variants: eachHorizon('Downthrown side', { stepOnly }),
    visible: true,
  }),
  source('regional-dip', async () => (await import('./structure.ts')).regionalDipLayer, {
    variants: eachHorizon('Regional dip'),
  }),
  source('contours', async () => (await import('./structure-maps.ts')).contoursLayer, {
    variants: eachHorizon('Contours'),
    shownIn: ['map'],
  }),
  source('corridors', async () => (await import('./trace-layers.ts')).corridorsLayer, {
    variants: eachHorizon('Corridors', { stepOnly }),
    shownIn: ['map'],
  }),
  source('clusters', async () => (await import('./clusters.ts')).clustersLayer, {
    variants: eachHorizon('K-means clusters'),
    shownIn: ['map'],
  }),
  source('detectable-throw', async () => (await import('./structure-maps.ts')).detectableLayer, {
    ...raster,
    variants: eachHorizon('Smallest detectable throw', { stepOnly }),
  }),
  source('surface', async () => (await import('./structure-maps.ts')).surfaceLayer, {
    ...raster,
    variants: eachHorizon('Surface'),
  }),
  source('triangles', async () => (await import('./triangles.ts')).trianglesLayer, {
    variants: eachHorizon('Triangles'),
    visible: true,
  }),
  source('strikes', async () => (await import('./structure.ts')).strikesLayer, {
    variants: (project) => (listResults(project).length > 0 ? [{ title: 'Rose of strikes', options: {} }] : []),
    shownIn: [],
  }),
  source('comparison', async () => (await import('./compare.ts')).comparisonLayer, { variants: () => [], shownIn: [] }),
]
