// Not left to GDAL, which takes nearly three times as long (1.4 s for 87,000 triangles) and holds every file in memory.
import { noProgress, stageOf, type Progress } from '../../common/progress.ts'
import { metresIn } from '../../common/units.ts'
import { note, UserError } from '../../common/notes.ts'
import { numberColumn } from '../../layers/columns.ts'
import type { Column, Shapes } from '../../layers/layer.ts'
import { firstPath, firstVertex } from '../../layers/shapes.ts'
import { ByteWriter } from '../byte-writer.ts'
import { records, remembering, type ExportSetting, type Written, type Chunks, type Writers } from '../export.ts'
import { cutToBytes, distinctColumns } from './names.ts'
import { boundsOf, hasAxis, PathWalk, type ShapedLayer } from '../paths.ts'

const TYPES = { point: 1, line: 3, polygon: 5 }
const WITH_Z = 10
const HEADER_BYTES = 100

/** A feature's paths and vertices, with each ring's repeat of its first. */
function partCounts(shapes: Shapes, row: number): [paths: number, vertices: number] {
  const [first, end] = [firstPath(shapes, row), firstPath(shapes, row + 1)]
  const repeats = shapes.type === 'polygon' ? end - first : 0
  return [end - first, firstVertex(shapes, end) - firstVertex(shapes, first) + repeats]
}

function contentBytes(shapes: Shapes, row: number, withZ: boolean): number {
  if (!hasAxis(shapes, 0, row)) return 4
  if (shapes.type === 'point') return withZ ? 28 : 20
  const [paths, vertices] = partCounts(shapes, row)
  return 44 + 4 * paths + 16 * vertices + (withZ ? 16 + 8 * vertices : 0)
}

function header(type: number, fileBytes: number, [west, south, low, east, north, high]: Float64Array): Uint8Array {
  const out = new ByteWriter()
    .int32(9994, 'big')
    .byte(0, 20)
    .int32(fileBytes / 2, 'big')
    .int32(1000)
    .int32(type)
  for (const bound of [west, south, east, north, low, high, 0, 0]) out.float64(bound)
  return out.take()
}

function pathsWriter(shapes: Shapes, withZ: boolean): (out: ByteWriter, row: number) => void {
  const walk = new PathWalk(shapes, 'clockwise')
  const [plan, levels] = [new ByteWriter(), new ByteWriter()]
  const box = new Float64Array(6)
  return (out, row) => {
    const [paths, vertices] = partCounts(shapes, row)
    boundsOf(shapes, row, row + 1, box)
    out.float64(box[0]).float64(box[1]).float64(box[3]).float64(box[4]).int32(paths).int32(vertices)
    for (let path = 0; path < paths; path++) {
      out.int32(plan.length / 16)
      walk.begin(firstPath(shapes, row) + path, path === 0)
      for (let step = 0; step < walk.length; step++) {
        const at = walk.offset(step)
        plan.float64(shapes.vertices[at]).float64(shapes.vertices[at + 1])
        if (withZ) levels.float64(shapes.vertices[at + 2])
      }
    }
    out.append(plan.borrow())
    if (withZ) out.float64(box[2]).float64(box[5]).append(levels.borrow())
  }
}

function shapeFiles({ count, shapes }: ShapedLayer, progress: Progress): { shp: Chunks; shx: Chunks } {
  const withZ = hasAxis(shapes, 2, 0, count)
  const type = TYPES[shapes.type] + (withZ ? WITH_Z : 0)
  const bounds = boundsOf(shapes, 0, count)
  const starts = new Float64Array(count + 1).fill(HEADER_BYTES)
  for (let row = 0; row < count; row++) starts[row + 1] = starts[row] + 8 + contentBytes(shapes, row, withZ)
  if (starts[count] >= 2 ** 31)
    throw new UserError('too-large', 'The layer is past the 2 GB of a Shapefile. Use GeoPackage.')
  const wordsOf = (row: number): number => (starts[row + 1] - starts[row] - 8) / 2
  const writePaths = pathsWriter(shapes, withZ)
  function* shp(): Chunks {
    yield header(type, starts[count], bounds)
    yield* records(count, progress, (out, row) => {
      const isNull = wordsOf(row) === 2
      out
        .int32(row + 1, 'big')
        .int32(wordsOf(row), 'big')
        .int32(isNull ? 0 : type)
      if (isNull) return
      if (shapes.type !== 'point') writePaths(out, row)
      else for (let axis = 0; axis < (withZ ? 3 : 2); axis++) out.float64(shapes.vertices[3 * row + axis])
    })
  }
  function* shx(): Chunks {
    yield header(type, HEADER_BYTES + 8 * count, bounds)
    yield* records(count, noProgress, (out, row) => out.int32(starts[row] / 2, 'big').int32(wordsOf(row), 'big'))
  }
  return { shp: shp(), shx: shx() }
}

const LONGEST_NAME = 10
const LONGEST_TEXT = 254
const MOST_FIELDS = 255
const SPACE = 0x20

function widthOf({ type, values }: Column): number {
  if (type !== 'text') return type === 'integer' ? 11 : 24
  const longest = [...new Set(values)].reduce((most, text) => Math.max(most, Buffer.byteLength(text ?? '')), 1)
  return Math.min(longest, LONGEST_TEXT)
}

function* writeDbase(count: number, columns: Column[], progress: Progress): Chunks {
  const widths = columns.map(widthOf)
  const today = new Date()
  const head = new ByteWriter()
    .byte(3)
    .byte(today.getFullYear() - 1900)
    .byte(today.getMonth() + 1)
    .byte(today.getDate())
  head
    .int32(count)
    .int16(33 + 32 * columns.length)
    .int16(widths.reduce((sum, width) => sum + width, 1))
    .byte(0, 20)
  columns.forEach(({ name, type }, at) => {
    head
      .text(name)
      .byte(0, 11 - Buffer.byteLength(name))
      .text(type === 'text' ? 'C' : 'N')
      .byte(0, 4)
    head
      .byte(widths[at])
      .byte(type === 'real' ? 15 : 0)
      .byte(0, 14)
  })
  yield head.byte(0x0d).take()
  const fitted = remembering((text) => cutToBytes(text, LONGEST_TEXT))
  yield* records(count, progress, (out, row) => {
    out.byte(SPACE)
    for (let at = 0; at < columns.length; at++) {
      const value = columns[at].values[row]
      const start = out.length
      if (typeof value === 'string') out.text(fitted(value))
      else if (value !== null && Number.isFinite(value)) out.number(value)
      out.pad(start, widths[at], typeof value === 'string' ? 'after' : 'before')
    }
  })
  yield Uint8Array.of(0x1a)
}

function writeShapefile(layer: ShapedLayer, { crs, unit, progress }: ExportSetting): Written {
  const { count } = layer
  if (layer.columns.length > MOST_FIELDS)
    throw new UserError('too-many-columns', `A Shapefile holds ${MOST_FIELDS} columns. Use GeoPackage.`)
  const given =
    layer.columns.length > 0
      ? layer.columns
      : [numberColumn('id', [...Array(count).keys()], (row) => row + 1, 'integer')]
  const columns = distinctColumns(given, [], LONGEST_NAME)
  const renamed = given.flatMap(({ name }, at) => (name === columns[at].name ? [] : `${name} is ${columns[at].name}`))
  const cut = given.filter(
    ({ type, values }) => type === 'text' && values.some((text) => Buffer.byteLength(text ?? '') > LONGEST_TEXT),
  )
  const localGrid = `LOCAL_CS["Local grid",UNIT["${unit ?? 'unknown'}",${metresIn(unit)}]]`
  return {
    files: {
      ...shapeFiles(layer, stageOf(progress, 0, 0.3)),
      dbf: writeDbase(count, columns, stageOf(progress, 0.3, 1)),
      prj: [crs?.prj ?? localGrid],
      cpg: ['UTF-8'],
    },
    notes: [
      ...(renamed.length > 0
        ? [note('names-cut', `A Shapefile's column names have ${LONGEST_NAME} characters: ${renamed.join(', ')}.`)]
        : []),
      ...cut.map(({ name }) =>
        note('text-cut', `Some text in ${name} is cut to a Shapefile's ${LONGEST_TEXT} characters.`, {
          values: { column: name },
        }),
      ),
    ],
  }
}

export const writers: Writers = { shapes: writeShapefile }
