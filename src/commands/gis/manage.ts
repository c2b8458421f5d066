import type { z } from 'zod'
import { UserError, type Note } from '../../common/notes.ts'
import { formatCount, textTable } from '../../common/text.ts'
import { assignUse } from '../../importing/gis/use-layer.ts'
import {
  deleteMapLayer,
  findMapLayer,
  listMapLayers,
  readBoundary,
  writeBoundary,
  type MapLayerSummary,
} from '../../project/map-layers.ts'
import type { Handler } from '../command.ts'
import { inWords } from '../wording.ts'
import type { useLayerInput } from './commands.ts'

export const list: Handler<unknown, { layers: MapLayerSummary[]; hasBoundary: boolean }> = {
  run: (_input, { project }) =>
    project.read(() => ({ layers: listMapLayers(project), hasBoundary: readBoundary(project) !== null })),
  describe: ({ layers, hasBoundary }) =>
    [
      textTable([
        ['Name', 'Kind', 'Size', 'Columns'],
        ...layers.map(({ name, kind, count, columns }) => [name, kind, formatCount(count), columns.join(', ')]),
      ]),
      `The model has ${hasBoundary ? 'a' : 'no'} boundary.`,
    ].join('\n'),
}

export const use: Handler<z.output<typeof useLayerInput>, { notes: Note[] }> = {
  run: ({ name, as, ...options }, { project }) => ({ notes: assignUse(project, name, as, options) }),
  describe: ({ notes }) => notes.map(inWords).join('\n'),
}

export const remove: Handler<{ name: string }, { name: string }> = {
  run({ name }, { project }) {
    project.edit(`remove ${name}`, () => deleteMapLayer(project, findMapLayer(project, name).name))
    return { name }
  },
  describe: ({ name }) => `Removed ${name}.`,
}

export const removeBoundary: Handler<unknown, object> = {
  run(_input, { project }) {
    if (!readBoundary(project)) throw new UserError('no-boundary', 'The model has no boundary.')
    project.edit('remove the boundary', () => writeBoundary(project, null))
    return {}
  },
  describe: () => 'Removed the boundary.',
}
