import type { z } from 'zod'
import { formatCount, textTable } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import {
  deleteMapLayer,
  listMapLayers,
  readBoundary,
  findMapLayer,
  writeBoundary,
  type MapLayerSummary,
} from '../../project/map-layers.ts'
import type { Handler } from '../command.ts'
import type { useLayerInput } from './commands.ts'
import { applyUse } from './use-layer.ts'
import { USES } from './use-kinds.ts'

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

export const use: Handler<z.output<typeof useLayerInput>, { notes: string[] }> = {
  run: ({ name, as, ...options }, { project }) =>
    project.edit(`use ${name} as ${USES[as].title}`, () => {
      const { kind } = findMapLayer(project, name)
      const takes: string[] = USES[as].takes
      if (!takes.includes(kind))
        throw new UserError(`${name} (${kind}) cannot be used as ${USES[as].title}, which takes: ${takes.join(', ')}.`)
      return { notes: applyUse(project, [name], as, options) }
    }),
  describe: ({ notes }) => notes.join('\n'),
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
    if (!readBoundary(project)) throw new UserError('The model has no boundary.')
    project.edit('remove the boundary', () => writeBoundary(project, null))
    return {}
  },
  describe: () => 'Removed the boundary.',
}
