import { ENTROPY_STEPS, NO_DATA, PROBABILITY_STEPS, tileCount, type Voxels } from '../../layers/voxels.ts'
import { ARRAY_TYPES, type DataArray } from './vtk-files.ts'

type Field = 'classes' | 'probability' | 'entropy' | 'extrapolated'

/** VTK's flag for a cell that is not drawn. */
const HIDDEN_CELL = 32
const EMPTY = 0xffff

/** Reads one field of the whole grid in VTK's order, x fastest. Only the last field asked for is held. */
function fieldReader(voxels: Voxels): (field: Field) => Uint16Array {
  const [columns, rows, levels] = voxels.grid.size
  const cells = new Uint16Array(columns * rows * levels)
  let held: Field | undefined
  return (field) => {
    for (let index = 0; field !== held && index < tileCount(voxels.grid); index++) {
      const tile = voxels.tile(index)
      const { classes, [field]: values } = tile
      for (let row = 0; row < tile.rows; row++) {
        for (let level = 0; level < levels; level++) {
          let to = (level * rows + tile.firstRow + row) * columns + tile.firstColumn
          let from = row * tile.columns * levels + level
          for (let left = tile.columns; left > 0; left--, from += levels)
            cells[to++] = classes[from] === NO_DATA ? EMPTY : values[from]
        }
      }
    }
    held = field
    return cells
  }
}

export function cellArrays(voxels: Voxels): DataArray[] {
  const [columns, rows, levels] = voxels.grid.size
  const read = fieldReader(voxels)
  const array = (
    name: string,
    type: DataArray['type'],
    field: Field,
    valueOf: (stored: number) => number,
    empty: number,
  ): DataArray => ({
    name,
    type,
    length: columns * rows * levels,
    *chunks() {
      const cells = read(field)
      const meanings = Float32Array.from({ length: EMPTY + 1 }, (_, stored) =>
        stored === EMPTY ? empty : valueOf(stored),
      )
      for (let start = 0; start < cells.length; start += 1 << 18) {
        const piece = new ARRAY_TYPES[type](Math.min(1 << 18, cells.length - start))
        for (let at = 0; at < piece.length; at++) piece[at] = meanings[cells[start + at]]
        yield piece
      }
    },
  })
  const labelled = (sort: 'stratum' | 'lithology'): DataArray => {
    const labels = [...new Set(['', ...voxels.classes.map((rock) => rock[sort] ?? '')])]
    const numbers = voxels.classes.map((rock) => labels.indexOf(rock[sort] ?? ''))
    return { ...array(sort, 'UInt16', 'classes', (stored) => numbers[stored - 1], 0), labels }
  }
  return [
    labelled('stratum'),
    labelled('lithology'),
    array('vtkGhostType', 'UInt8', 'classes', () => 0, HIDDEN_CELL),
    array('probability', 'Float32', 'probability', (steps) => steps / PROBABILITY_STEPS, NaN),
    array('entropy', 'Float32', 'entropy', (steps) => steps / ENTROPY_STEPS, NaN),
    array('extrapolated', 'UInt8', 'extrapolated', (flag) => Number(flag > 0), 0),
  ]
}
