import { lineLength } from '../../geometry/polyline.ts'
import { numberColumn, textColumn } from '../../layers/columns.ts'
import { pathShapes } from '../../layers/shapes.ts'
import { readSections } from '../../project/sections.ts'
import type { LayerSource } from '../layers/source.ts'

export const sectionLayers: LayerSource[] = [
  {
    name: 'sections',
    group: 'Data',
    kind: 'features',
    shownIn: ['map'],
    visible: true,
    variants: (project) => (readSections(project).length > 0 ? [{ title: 'Section lines', options: {} }] : []),
    build(_options, { project }) {
      const sections = readSections(project)
      return {
        kind: 'features',
        count: sections.length,
        columns: [
          textColumn('name', sections, ({ name }) => name),
          numberColumn('length', sections, ({ line }) => lineLength(line)),
          numberColumn('buffer', sections, ({ buffer }) => buffer),
        ],
        shapes: pathShapes(
          'line',
          sections.map(({ line }) => line),
        ),
        style: { colouring: { kind: 'single', colour: '#7a5cd6' }, size: 2.5, labelColumn: 'name' },
      }
    },
  },
]
