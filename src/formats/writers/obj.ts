import { stageOf } from '../../common/progress.ts'
import { captionOf, records, type ExportSetting, type Pieces, type Writers } from '../export.ts'
import { eachCorner, weld } from '../mesh.ts'
import type { ShapedLayer } from '../paths.ts'

const ELEMENTS = { point: 'p', line: 'l', polygon: 'f' }

/** In map coordinates with z up. Each horizon is an object of its own. */
function* writeObj({ count, shapes, columns }: ShapedLayer, setting: ExportSetting): Pieces {
  const { points, corners } = weld(shapes.vertices)
  const horizons = columns.find(({ name }) => name === 'horizon')?.values
  yield `# ${captionOf(setting)}; z is up\n`
  yield* records(points.length / 3, stageOf(setting.progress, 0, 0.5), (out, point) => {
    out
      .text('v ')
      .number(points[3 * point])
      .text(' ')
      .number(points[3 * point + 1])
    out
      .text(' ')
      .number(points[3 * point + 2] || 0)
      .text('\n')
  })
  yield* records(count, stageOf(setting.progress, 0.5, 1), (out, row) => {
    if (row === 0 || horizons?.[row] !== horizons?.[row - 1]) {
      out.text(`o ${String(horizons?.[row] ?? setting.name).replace(/[^\p{L}\d.-]+/gu, '_')}\n`)
    }
    out.text(ELEMENTS[shapes.type])
    eachCorner(shapes, row, (vertex) => out.text(' ').number(corners[vertex] + 1))
    out.text('\n')
  })
}

export const writers: Writers = { shapes: writeObj }
