import { command, noInput } from '../command.ts'
import { layerRequest } from '../../views/layers/options.ts'

export const layerCommands = {
  layers: command({
    summary: 'List the layers that can be exported now',
    access: 'read',
    input: noInput,
    load: async () => (await import('./read.ts')).list,
  }),
  layer: command({
    access: 'read',
    input: layerRequest,
    load: async () => (await import('./read.ts')).whole,
  }),
}
