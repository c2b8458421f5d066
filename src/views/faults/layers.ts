import { VERTICAL } from '../../faults/fault-surface.ts'
import type { Layer } from '../../layers/layer.ts'
import { hasFaults, readFaults } from '../../project/faults.ts'
import type { Project } from '../../project/project.ts'
import type { LayerOptions } from '../layers/options.ts'
import type { LayerSource, ViewContext } from '../layers/source.ts'
import { isOutOfDate, listResults, mostFaultedFirst, type Listed } from './results.ts'

type Builder = (project: Project, options: LayerOptions, context: ViewContext) => Layer

const OF_NO_RUN = ['faults', 'fault-throws', 'fault-surfaces', 'fault-polygons']

function withCaption(layer: Layer, listed: Listed[], project: Project): Layer {
  if (layer.kind !== 'features' && layer.kind !== 'raster') return layer
  const isStale = listed.some((entry) => isOutOfDate(project, entry))
  const cautions = [
    ...(layer.caption?.cautions ?? []),
    ...(isStale ? ['The picks have changed since this horizon was searched.'] : []),
  ]
  return { ...layer, caption: { ...layer.caption, cautions } }
}

function source(
  name: string,
  load: () => Promise<Builder>,
  rest: Pick<LayerSource, 'variants'> & Partial<LayerSource>,
): LayerSource {
  const build: LayerSource['build'] = async (options, context) => {
    const { project } = context
    const builder = await load()
    return project.read(() =>
      withCaption(
        builder(project, options, context),
        OF_NO_RUN.includes(name) ? [] : listResults(project, options),
        project,
      ),
    )
  }
  return { name, group: 'Faults', kind: 'features', shownIn: ['map', 'table'], build, ...rest }
}

/** The map opens on the first. */
function eachHorizon(title: string, { stepOnly = false, needsArea = false } = {}): LayerSource['variants'] {
  return (project) =>
    listResults(project, { stepOnly })
      .filter(({ triangles }) => triangles > 0 || !needsArea)
      .sort(mostFaultedFirst)
      .map(({ name, run }) => ({
        title: `${title}${run.settings.method === 'svm' ? ' (SVM)' : ''}: ${name}`,
        options: { horizon: name },
      }))
}

function onceAccepted(title: string): LayerSource['variants'] {
  return (project) => (hasFaults(project) ? [{ title, options: {} }] : [])
}

const [stepOnly, needsArea] = [true, true]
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
  source('fault-surfaces', async () => (await import('./fault-layers.ts')).faultSurfacesLayer, {
    variants: onceAccepted('Surfaces of the accepted faults'),
    shownIn: [],
  }),
  source('fault-polygons', async () => (await import('./fault-layers.ts')).faultPolygonsLayer, {
    variants: (project) =>
      readFaults(project).some(({ dip }) => dip < VERTICAL) ? eachHorizon('Fault polygons')(project) : [],
    shownIn: ['map'],
    visible: true,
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
    variants: eachHorizon('Contours', { needsArea }),
    shownIn: ['map'],
  }),
  source('corridors', async () => (await import('./trace-layers.ts')).corridorsLayer, {
    variants: eachHorizon('Corridors', { stepOnly }),
    shownIn: ['map'],
  }),
  source('clusters', async () => (await import('./clusters.ts')).clustersLayer, {
    variants: eachHorizon('K-means clusters', { needsArea }),
    shownIn: ['map'],
  }),
  source('detectable-throw', async () => (await import('./structure-maps.ts')).detectableLayer, {
    ...raster,
    variants: eachHorizon('Smallest detectable throw', { stepOnly, needsArea }),
  }),
  source('surface', async () => (await import('./structure-maps.ts')).surfaceLayer, {
    ...raster,
    variants: eachHorizon('Surface', { needsArea }),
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
