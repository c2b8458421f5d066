import { inQuotes } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { pathShapes } from '../../layers/shapes.ts'
import { listPieceSources } from '../../project/interpretation.ts'
import { listMapLayers, readBoundary, readMapLayer, type MapLayerSummary } from '../../project/map-layers.ts'
import type { Project } from '../../project/project.ts'
import type { LayerSource } from '../layers/source.ts'

function imported(source: string, kind: LayerSource['kind'], holds: MapLayerSummary['kind'][]): LayerSource {
  const namesIn = (project: Project): string[] =>
    listMapLayers(project).flatMap((layer) => (holds.includes(layer.kind) ? layer.name : []))
  return {
    name: source,
    group: 'Backdrop',
    kind,
    shownIn: kind === 'features' ? ['map', 'table'] : ['map'],
    variants(project) {
      // What became interpretation is on the map already, in its strata's colours.
      const interpreted = listPieceSources(project)
      return namesIn(project).map((name) => ({ title: name, options: { name }, visible: !interpreted.includes(name) }))
    },
    build({ name }, { project }) {
      const names = namesIn(project)
      if (names.length === 0) throw new UserError('no-layer', `No ${source} has been imported.`)
      if (name === undefined ? names.length === 1 : names.includes(name)) return readMapLayer(project, name ?? names[0])
      throw new UserError('which-layer', `Choose one of ${inQuotes(names)}.`, {
        values: { names },
        fixes: [{ input: { name: null } }],
      })
    },
  }
}

const boundary: LayerSource = {
  name: 'boundary',
  group: 'Model',
  kind: 'features',
  shownIn: ['map'],
  visible: true,
  variants: (project) => (readBoundary(project) ? [{ title: 'Model boundary', options: {} }] : []),
  build(_options, { project }) {
    const rings = readBoundary(project)
    if (!rings)
      throw new UserError('no-boundary', 'The model has no boundary.', {
        fixes: [{ when: 'To take it from a polygon', command: 'import', input: { use: 'boundary' } }],
      })
    return {
      kind: 'features',
      count: rings.length,
      columns: [],
      shapes: pathShapes(
        'line',
        rings.map((ring) => [...ring, ring[0]]),
      ),
      style: { colouring: { kind: 'single', colour: '#c2418a' }, size: 2, dashed: true },
    }
  },
}

/** These go over the model's maps, as a site plan does over rockhead. */
export const outlineLayers: LayerSource[] = [boundary, imported('shapes', 'features', ['points', 'lines', 'polygons'])]

export const backdropLayers: LayerSource[] = [
  imported('backdrop', 'image', ['image']),
  imported('grid', 'raster', ['grid']),
  imported('terrain', 'raster', ['terrain']),
]
