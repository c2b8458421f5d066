import { UserError } from '../../common/notes.ts'
import type { Layer } from '../../layers/layer.ts'
import type { Project } from '../../project/project.ts'
import { dataLayers } from '../data/layers.ts'
import { backdropLayers, outlineLayers } from '../data/map-layers.ts'
import { faultLayers } from '../faults/layers.ts'
import { svmLayers } from '../faults/training-slopes.ts'
import { handoverLayers } from '../handover/layers.ts'
import { worksLayers } from '../works/layers.ts'
import type { LayerEntry } from '../layers/entries.ts'
import type { LayerRequest } from '../layers/options.ts'
import type { LayerSource, ViewContext } from '../layers/source.ts'
import { sectionLayers } from '../sections/layers.ts'
import { answerLayers } from '../model/answer-layers.ts'
import { modelLayers } from '../model/layers.ts'
import { interpretationLayers } from '../interpretation/layers.ts'

/** In drawing order, from the top of the map down. */
const SOURCES: LayerSource[] = [
  sectionLayers,
  worksLayers,
  dataLayers,
  faultLayers,
  interpretationLayers,
  outlineLayers,
  svmLayers,
  answerLayers,
  modelLayers,
  handoverLayers,
  backdropLayers,
].flat()

export function listLayers(project: Project): LayerEntry[] {
  return SOURCES.flatMap((source) => {
    const { name, group, kind, shownIn, visible, overlays, onRequest } = source
    return source.variants(project).map(({ options, ...variant }) => ({
      group,
      kind,
      shownIn,
      visible,
      overlays,
      onRequest,
      ...variant,
      request: { layer: name, ...options },
    }))
  })
}

/** The last comes first, since this thread will join in on the others before it wants that. */
export async function startLayers(requests: LayerRequest[], context: ViewContext): Promise<void> {
  for (const { layer, ...options } of requests.toReversed())
    await SOURCES.find(({ name }) => name === layer)?.start?.(options, context)
}

export async function buildLayer({ layer, ...options }: LayerRequest, context: ViewContext): Promise<Layer> {
  const source = SOURCES.find(({ name }) => name === layer)
  if (source) return source.build(options, context)
  throw new UserError(
    'unknown-layer',
    `There is no layer "${layer}". The layers are: ${SOURCES.map(({ name }) => name).join(', ')}.`,
  )
}
