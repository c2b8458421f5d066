// VTK's legacy binary format.
import { stageOf } from '../../common/progress.ts'
import type { Voxels } from '../../layers/voxels.ts'
import { captionOf, type ExportSetting, type Chunks, type Writers } from '../export.ts'
import { cellArrays } from './vtk-cells.ts'
import { ARRAY_TYPES, contentOf } from './vtk-files.ts'

const LEGACY_TYPES = {
  UInt8: 'unsigned_char',
  UInt16: 'unsigned_short',
  Int32: 'int',
  Float32: 'float',
  Float64: 'double',
}

/** In a binary file each string follows its length, whose top two bits say that it takes four bytes. */
function* legacyNames(name: string, labels: string[]): Chunks {
  yield `${name}_names 1 ${labels.length} string\n`
  for (const label of labels)
    yield* [Buffer.from(Uint32Array.of((1 << 30) | Buffer.byteLength(label)).buffer).swap32(), label]
  yield '\n'
}

export function* writeVtk(voxels: Voxels, setting: ExportSetting): Chunks {
  const { origin, cell, size } = voxels.grid
  const arrays = cellArrays(voxels)
  const named = arrays.filter(({ labels }) => labels)
  yield `# vtk DataFile Version 4.2\n${captionOf(setting)}\nBINARY\nDATASET STRUCTURED_POINTS\nFIELD names ${named.length}\n`
  for (const { name, labels = [] } of named) yield* legacyNames(name, labels)
  yield `DIMENSIONS ${size.map((cells) => cells + 1).join(' ')}\nORIGIN ${origin.join(' ')}\nSPACING ${cell.join(' ')}\n`
  yield `CELL_DATA ${arrays[0].length}\nFIELD cells ${arrays.length}\n`
  for (const [at, array] of arrays.entries()) {
    const width = ARRAY_TYPES[array.type].BYTES_PER_ELEMENT
    yield `${array.name} 1 ${array.length} ${LEGACY_TYPES[array.type]}\n`
    for (const piece of contentOf(array, stageOf(setting.progress, at / arrays.length, (at + 1) / arrays.length))) {
      yield width === 1 ? piece : piece[width === 2 ? 'swap16' : width === 4 ? 'swap32' : 'swap64']()
    }
    yield '\n'
  }
}

export const writers: Writers = { voxels: writeVtk }
