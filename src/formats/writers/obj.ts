import { noProgress, stageOf } from '../../common/progress.ts'
import type { SolidLayer } from '../../layers/ground.ts'
import { captionOf, records, tidyCoordinate, type ExportSetting, type Chunks, type Writers } from '../export.ts'
import { eachCorner, weld } from '../mesh.ts'
import type { ShapedLayer } from '../paths.ts'
import { uniqueNamer } from './names.ts'

const ELEMENTS = { point: 'p', line: 'l', polygon: 'f' }

function objectName(name: string): string {
  return name.replace(/[^\p{L}\d.-]+/gu, '_')
}

/** In map coordinates with z up. Each horizon is an object of its own. */
function* writeObj({ count, shapes, columns }: ShapedLayer, setting: ExportSetting): Chunks {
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
      out.text(`o ${objectName(String(horizons?.[row] ?? setting.name))}\n`)
    }
    out.text(ELEMENTS[shapes.type])
    eachCorner(shapes, row, (vertex) => out.text(' ').number(corners[vertex] + 1))
    out.text('\n')
  })
}

function* writeSolids({ solids, about }: SolidLayer, setting: ExportSetting): Chunks {
  yield `# ${captionOf(setting)}; z is up\n# ${about}\n`
  const distinct = uniqueNamer()
  let first = 1
  for (const [at, { name, mesh }] of solids.entries()) {
    const { points, triangles } = mesh
    setting.progress(at / solids.length)
    yield `o ${distinct(objectName(name))}\n`
    yield* records(points.length, noProgress, (out, index) =>
      out
        .text(index % 3 === 0 ? 'v ' : ' ')
        .number(tidyCoordinate(points[index]))
        .text(index % 3 === 2 ? '\n' : ''),
    )
    yield* records(triangles.length, noProgress, (out, index) =>
      out
        .text(index % 3 === 0 ? 'f ' : ' ')
        .number(first + triangles[index])
        .text(index % 3 === 2 ? '\n' : ''),
    )
    first += points.length / 3
  }
}

export const writers: Writers = { shapes: writeObj, solids: writeSolids }
