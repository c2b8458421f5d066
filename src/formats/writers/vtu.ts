import type { Column } from '../../layers/layer.ts'
import type { ExportSetting, Chunks, Writers } from '../export.ts'
import { eachCorner, weld } from '../mesh.ts'
import { distinctColumns } from './names.ts'
import type { ShapedLayer } from '../paths.ts'
import { writeVtkXml, type DataArray } from './vtk-files.ts'

const CELL_TYPES = { point: 1, line: 4, triangle: 5, polygon: 7 }

function whole(name: string, type: DataArray['type'], values: Uint8Array | Int32Array | Float64Array): DataArray {
  return { name, type, length: values.length, chunks: () => [values] }
}

/** Viewers colour by numbers, so text becomes a number into a list of names; a blank is -1. */
function cellArray({ name, type, values }: Column): DataArray {
  if (type !== 'text') return whole(name, 'Float64', values)
  const labels = [...new Set(values)].filter((label) => label !== null)
  const numbers = new Map<string | null, number>(labels.map((label, number) => [label, number]))
  return { ...whole(name, 'Int32', new Int32Array(values.map((label) => numbers.get(label) ?? -1))), labels }
}

export function writeVtu({ count, shapes, columns, columnsHoldShape }: ShapedLayer, setting: ExportSetting): Chunks {
  const { points, corners } = weld(shapes.vertices)
  const connectivity = new Int32Array(corners.length)
  const [ends, types] = [new Int32Array(count), new Uint8Array(count)]
  let filled = 0
  for (let row = 0; row < count; row++) {
    const start = filled
    eachCorner(shapes, row, (vertex) => (connectivity[filled++] = corners[vertex]))
    ends[row] = filled
    types[row] = CELL_TYPES[shapes.type === 'polygon' && filled - start === 3 ? 'triangle' : shapes.type]
  }
  const kept = distinctColumns(columns).filter(({ name }) => !(columnsHoldShape && /^[xyz]\d$/.test(name)))
  const sections = {
    Points: [
      {
        ...whole(
          'points',
          'Float64',
          points.map((value) => value || 0),
        ),
        components: 3,
      },
    ],
    Cells: [
      whole('connectivity', 'Int32', connectivity.subarray(0, filled)),
      whole('offsets', 'Int32', ends),
      whole('types', 'UInt8', types),
    ],
    CellData: kept.map(cellArray),
  }
  const piece = { NumberOfPoints: points.length / 3, NumberOfCells: count }
  return writeVtkXml({ type: 'UnstructuredGrid', attributes: {}, piece, sections }, setting)
}

export const writers: Writers = { shapes: writeVtu }
