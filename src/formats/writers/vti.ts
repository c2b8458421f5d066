import type { Voxels } from '../../layers/voxels.ts'
import type { ExportSetting, Chunks, Writers } from '../export.ts'
import { cellArrays } from './vtk-cells.ts'
import { writeVtkXml } from './vtk-files.ts'

export function writeVti(voxels: Voxels, setting: ExportSetting): Chunks {
  const { origin, cell, size } = voxels.grid
  const Extent = size.map((cells) => `0 ${cells}`).join(' ')
  const attributes = { WholeExtent: Extent, Origin: origin.join(' '), Spacing: cell.join(' ') }
  return writeVtkXml(
    { type: 'ImageData', attributes, piece: { Extent }, sections: { CellData: cellArrays(voxels) } },
    setting,
  )
}

export const writers: Writers = { voxels: writeVti }
