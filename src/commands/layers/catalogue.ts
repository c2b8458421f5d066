import { UserError } from '../../common/notes.ts'
import type { Layer } from '../../layers/layer.ts'
import type { Project } from '../../project/project.ts'
import { dataLayers } from '../../views/data/layers.ts'
import { gisLayers } from '../../views/data/map-layers.ts'
import { faultLayers } from '../../views/faults/layers.ts'
import { svmLayers } from '../../views/faults/training-slopes.ts'
import type { LayerRequest } from '../../views/layers/options.ts'
import type { LayerSource, ViewContext } from '../../views/layers/source.ts'
import { sectionLayers } from '../../views/sections/layers.ts'
import { answerLayers } from '../../views/model/answer-layers.ts'
import { modelLayers } from '../../views/model/layers.ts'

/** In drawing order, from the top of the map down. */
const SOURCES: LayerSource[] = [
  sectionLayers,
  dataLayers,
  faultLayers,
  svmLayers,
  answerLayers,
  modelLayers,
  gisLayers,
].flat()

export interface LayerEntry extends Pick<LayerSource, 'group' | 'kind' | 'shownIn' | 'visible'> {
  title: string
  request: LayerRequest
}

export function listLayers(project: Project): LayerEntry[] {
  return SOURCES.flatMap((source) => {
    const { name, group, kind, shownIn, visible } = source
    return source
      .variants(project)
      .map(({ title, options }) => ({ title, group, kind, shownIn, visible, request: { layer: name, ...options } }))
  })
}

export async function buildLayer({ layer, ...options }: LayerRequest, context: ViewContext): Promise<Layer> {
  const source = SOURCES.find(({ name }) => name === layer)
  if (source) return source.build(options, context)
  throw new UserError(
    'unknown-layer',
    `There is no layer "${layer}". The layers are: ${SOURCES.map(({ name }) => name).join(', ')}.`,
  )
}
