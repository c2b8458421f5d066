import { noProgress, type Progress } from '../../common/progress.ts'
import { cellCentre } from '../../geometry/grid.ts'
import type { Column, FeatureLayer, Shapes } from '../../layers/layer.ts'
import { ENTROPY_STEPS, NO_DATA, PROBABILITY_STEPS, tileCount, type Voxels } from '../../layers/voxels.ts'
import { records, remembering, SYNTHETIC_COLUMN, type ExportSetting, type Chunks, type Writers } from '../export.ts'
import { hasAxis, pathsWriter, WKT_TYPES } from '../paths.ts'
import { TextWriter } from '../text-writer.ts'

type CellWriter = (out: TextWriter, row: number) => void

/** Text on one line, which no spreadsheet runs as a formula. Text that looks like a number is quoted. */
export function csvCell(text: string): string {
  const isNumberLike = /^[-+]?[\d.]+$/.test(text)
  const line = text.replace(/\r\n|[\p{Cc}\u2028\u2029]/gu, ' ')
  const safe = !isNumberLike && /^\s*[=+\-@]./.test(line) ? `'${line}` : line
  return isNumberLike || /[",;]|^\s|\s$/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe
}

/** Excel reads UTF-8 only after a byte-order mark, which some other readers trip on: so only accents get one. */
function csvHeader(names: string[], texts: (string | null)[][]): string {
  const hasAccents = [names, ...texts].some((values) => values.some((text) => text !== null && /\P{ASCII}/u.test(text)))
  return `${hasAccents ? '\uFEFF' : ''}${names.map(csvCell).join(',')}\n`
}

function columnWriter({ type, values }: Column): CellWriter {
  if (type !== 'text') return (out, row) => Number.isFinite(values[row]) && out.number(values[row])
  const cell = remembering(csvCell)
  return (out, row) => out.text(cell(values[row] ?? ''))
}

function wktWriter(shapes: Shapes): CellWriter {
  const isPolygon = shapes.type === 'polygon'
  const writePaths = pathsWriter(shapes, {
    betweenAxes: ' ',
    betweenVertices: ',',
    outer: isPolygon ? ['(', ')'] : ['', ''],
    inner: [',(', ')'],
  })
  return (out, row) => {
    if (!hasAxis(shapes, 0, row)) return
    const withZ = hasAxis(shapes, 2, row)
    out
      .text('"')
      .text(WKT_TYPES[shapes.type])
      .text(withZ ? ' Z (' : ' (')
    writePaths(out, row, withZ)
    out.text(')"')
  }
}

export function* writeCsv(
  { count, columns, shapes, columnsHoldShape }: FeatureLayer,
  { progress }: { progress: Progress } = { progress: noProgress },
): Chunks {
  const names = columns.map(({ name }) => name)
  const cells = columns.map(columnWriter)
  if (shapes && !columnsHoldShape) {
    names.push('WKT')
    cells.push(wktWriter(shapes))
  }
  yield csvHeader(
    names,
    columns.flatMap(({ type, values }) => (type === 'text' ? [values] : [])),
  )
  yield* records(count, progress, (out, row) => {
    for (let column = 0; column < cells.length; column++) {
      cells[column](out, row)
      out.text(column + 1 < cells.length ? ',' : '\n')
    }
  })
}

const BLOCK_COLUMNS = [
  'x',
  'y',
  'z',
  'dx',
  'dy',
  'dz',
  'stratum',
  'lithology',
  'probability',
  'entropy',
  'extrapolated',
]

function numberCells(...values: number[]): string {
  const out = new TextWriter()
  for (const value of values) out.number(value).text(',')
  return out.borrow().toString()
}

/** One row for each cell in the ground: its centre, its size and what the model says of it. */
export function* writeBlockModel(voxels: Voxels, { synthetic, progress, conversion }: ExportSetting): Chunks {
  const { grid, classes } = voxels
  const levels = grid.size[2]
  const labels = classes.map(({ stratum, lithology }) => [stratum ?? '', lithology ?? ''])
  // Every part of a row is one of a few texts, so each is made once.
  const levelCells = Array.from({ length: levels }, (_, level) => numberCells(cellCentre(grid, 2, level), ...grid.cell))
  const classCells = labels.map((pair) => Buffer.from(`${pair.map(csvCell).join(',')},`))
  const inSteps = (count: number, steps: number): string[] =>
    Array.from({ length: count }, (_, step) => `${Number((step / steps).toFixed(3))},`)
  const probabilities = inSteps(PROBABILITY_STEPS + 1, PROBABILITY_STEPS)
  const entropies = inSteps(16 * ENTROPY_STEPS, ENTROPY_STEPS)
  const endings = [0, 1].map((flag) => `${flag}${synthetic ? `,${SYNTHETIC_COLUMN.value}` : ''}\n`)
  yield csvHeader(synthetic ? [...BLOCK_COLUMNS, SYNTHETIC_COLUMN.name] : BLOCK_COLUMNS, labels)
  yield* records(tileCount(grid), progress, (out, index) => {
    const tile = voxels.tile(index)
    for (let column = 0; column < tile.columns * tile.rows; column++) {
      const x = cellCentre(grid, 0, tile.firstColumn + (column % tile.columns))
      const y = cellCentre(grid, 1, tile.firstRow + Math.floor(column / tile.columns))
      const position = numberCells(...(conversion?.transform(x, y) ?? [x, y]))
      for (let level = 0, cell = column * levels; level < levels; level++, cell++) {
        if (tile.classes[cell] === NO_DATA) continue
        out
          .text(position)
          .text(levelCells[level])
          .append(classCells[tile.classes[cell] - 1])
        out.text(probabilities[tile.probability[cell]]).text(entropies[tile.entropy[cell]])
        out.text(endings[Math.min(1, tile.extrapolated[cell])])
      }
    }
  })
}

export const writers: Writers = { shapes: writeCsv, table: writeCsv, voxels: writeBlockModel }
