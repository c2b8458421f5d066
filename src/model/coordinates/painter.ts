import { cellCentre, type Grid3 } from '../../geometry/grid.ts'
import { asThresholds, SPLIT_WORDS, type Forest } from '../../learn/forest/nodes.ts'
import { TILE_WIDTH, type TileExtent } from '../../layers/voxels.ts'
import { unitCount } from '../classes.ts'
import { countBelow } from '../column.ts'
import type { ColumnBuffer } from '../column-buffer.ts'
import { AXES, normalise, type CoordinateStages } from './stages.ts'

/** An edge is the columns and levels of a box, its channel, and the share that it adds from its row on. */
const EDGE_NUMBERS = 6

/**
 * A leaf of a tree on x, y and z is a box of cells. So this adds each leaf's votes at the corners of its box, and
 * running sums then give every cell exactly the votes that walking the trees would. It cannot serve a second stage
 * that sees properties.
 */
export class BoxPainter {
  readonly #stages: CoordinateStages
  readonly #grid: Grid3
  readonly #buffer: ColumnBuffer
  readonly #units: number
  readonly #channels: number
  /** For each column of the present row, how each channel differs from the column before. */
  readonly #steps: Float32Array
  readonly #stepped: Uint8Array
  /** The edges of the boxes that start or stop at each row of the tile. */
  #edges: number[][] = []
  #column = 0
  #row = 0

  constructor(stages: CoordinateStages, grid: Grid3, buffer: ColumnBuffer) {
    this.#stages = stages
    this.#grid = grid
    this.#buffer = buffer
    this.#units = unitCount(buffer.table)
    this.#channels = this.#units + buffer.table.classes.length
    this.#steps = buffer.channels(TILE_WIDTH * this.#channels)
    this.#stepped = new Uint8Array(TILE_WIDTH * this.#channels)
  }

  startTile({ firstColumn, firstRow, columns, rows }: TileExtent): void {
    const { first, second, ranges } = this.#stages
    const { starts } = this.#buffer.table
    const firsts = [firstColumn, firstRow, 0]
    const centres = [columns, rows, this.#grid.size[2]].map((length, axis) =>
      Float64Array.from({ length }, (_, at) =>
        Math.fround(normalise(ranges[axis], cellCentre(this.#grid, axis, firsts[axis] + at))),
      ),
    )
    this.#edges = Array.from({ length: rows + 1 }, () => [])
    this.#buffer.clear(this.#steps)
    this.#stepped.fill(0)
    this.#row = -1
    const present = first ? this.#collect(first, centres, 0, 0, this.#units, 0) : [0]
    for (const unit of present) {
      if (!second || starts[unit + 1] - starts[unit] === 1) continue
      this.#collect(second, centres, unit, starts[unit], starts[unit + 1], this.#units)
    }
  }

  /** Fills the buffer's two stages for a column of the tile. Columns must come in the order of the tile's cells. */
  moveTo(column: number, row: number): void {
    const buffer = this.#buffer
    const { kernel, capacity, units, within } = buffer
    while (this.#row < row) this.#startRow(++this.#row)
    for (; this.#column <= column; this.#column++) {
      for (let channel = 0, step = this.#column * this.#channels; channel < this.#channels; channel++, step++) {
        if (!this.#stepped[step]) continue
        const target =
          channel < this.#units ? buffer.pointer(units, channel) : buffer.pointer(within, channel - this.#units)
        kernel.addScaled(target, buffer.pointer(this.#steps, step), 1, capacity)
      }
    }
  }

  #startRow(row: number): void {
    const { kernel, units, within } = this.#buffer
    const edges = this.#edges[row]
    for (let at = 0; at < edges.length; at += EDGE_NUMBERS) {
      for (let side = 0; side < 2 && edges[at + side] < TILE_WIDTH; side++) {
        const step = edges[at + side] * this.#channels + edges[at + 4]
        kernel.addToRun(
          this.#buffer.pointer(this.#steps, step),
          edges[at + 2],
          edges[at + 3],
          (1 - 2 * side) * edges[at + 5],
        )
        this.#stepped[step] = 1
      }
    }
    units.fill(this.#stages.first ? 0 : 1)
    this.#buffer.clear(within)
    this.#column = 0
  }

  /** Notes the boxes of the labels from `first` to before `end`, given a unit. Returns the labels that have any. */
  #collect(
    { nodes, roots }: Forest,
    centres: Float64Array[],
    unit: number,
    first: number,
    end: number,
    offset: number,
  ): number[] {
    const thresholds = asThresholds(nodes)
    const edges = this.#edges
    const low = new Int32Array(AXES)
    const high = Int32Array.from(centres, ({ length }) => length)
    const found = new Uint8Array(end)
    const descend = (node: number): void => {
      while (nodes[node] >= AXES) node += nodes[node] === AXES + unit ? nodes[node + 2] : SPLIT_WORDS
      const axis = nodes[node]
      if (axis < 0) {
        for (let vote = node + 1; vote < node - 2 * axis; vote += 2) {
          const label = nodes[vote]
          if (label < first || label >= end) continue
          found[label] = 1
          edges[low[1]].push(low[0], high[0], low[2], high[2], offset + label, nodes[vote + 1])
          if (high[1] < TILE_WIDTH)
            edges[high[1]].push(low[0], high[0], low[2], high[2], offset + label, -nodes[vote + 1])
        }
        return
      }
      const from = low[axis]
      const to = high[axis]
      const threshold = thresholds[node + 1]
      if (centres[axis][to - 1] <= threshold) return descend(node + SPLIT_WORDS)
      if (centres[axis][from] > threshold) return descend(node + nodes[node + 2])
      let middle = countBelow(centres[axis], threshold)
      while (centres[axis][middle] === threshold) middle++
      high[axis] = middle
      descend(node + SPLIT_WORDS)
      high[axis] = to
      low[axis] = middle
      descend(node + nodes[node + 2])
      low[axis] = from
    }
    for (const root of roots) descend(root)
    return [...found.keys()].filter((label) => found[label])
  }
}
