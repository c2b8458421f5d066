import { listWorks } from '../../project/works.ts'
import type { LayerSource } from '../layers/source.ts'

type Builder = 'worksLayer' | 'quantityLayer' | 'chainageLayer' | 'aimedLayer'

/** These are asked for by the name of the works. They are not listed, as works outside the model have none. */
function measured(name: string, builder: Builder): LayerSource {
  const build: LayerSource['build'] = async (options, context) =>
    (await import('./works.ts'))[builder](options, context)
  return { name, group: 'Model', kind: 'features', shownIn: ['map'], variants: () => [], build }
}

export const worksLayers: LayerSource[] = [
  {
    ...measured('works', 'worksLayer'),
    group: 'Data',
    visible: true,
    variants: (project) => (listWorks(project).length > 0 ? [{ title: 'Works', options: {} }] : []),
  },
  measured('quantities', 'quantityLayer'),
  measured('chainages', 'chainageLayer'),
  measured('aimed-holes', 'aimedLayer'),
]
