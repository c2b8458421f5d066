// DXF of release 12, which every CAD and mining package reads.
import { isAscii } from 'node:buffer'
import { hsl } from 'd3-color'
import { noProgress, stageOf } from '../../common/progress.ts'
import { compactMesh, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { extentAround, extentOfFlat, longerSide, type Extent } from '../../geometry/extent.ts'
import type { SolidLayer } from '../../layers/ground.ts'
import { layerExtent, type Column } from '../../layers/layer.ts'
import { firstPath, firstVertex } from '../../layers/shapes.ts'
import type { Colour } from '../../layers/style.ts'
import {
  captionOf,
  records,
  remembering,
  tidyCoordinate,
  type ExportSetting,
  type Chunks,
  type Writers,
} from '../export.ts'
import { featureColours } from './feature-colours.ts'
import { hasAxis, type ShapedLayer } from '../paths.ts'
import type { TextWriter } from '../text-writer.ts'
import { uniqueNamer } from './names.ts'

const MOST_MESH_VERTICES = 32_767
const APPLICATION = 'LITHOSCOPE'
const UNIT_CODES = { m: 6, ft: 2, 'us-ft': 21 }
const CORNER_CODES = [0, 1, 2, 3].map((corner) => [10, 20, 30].map((code) => `\n${code + corner}\n`))
const [CLOSED, IN_3D, VERTEX_IN_3D] = [1, 8, 32]

/** Escapes all that is not in the file's code page, and the characters with which CAD starts a control code. */
function dxfText(text: string): string {
  const escape = (character: string): string =>
    `\\U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`
  const escaped = text.replace(/\p{Cc}/gu, ' ').replace(/[^ -\xff]|[\\^]|%(?=[%<])/g, escape)
  return escaped.length <= 255 ? escaped : escaped.slice(0, 255).replace(/\\[^\\]{0,5}$/, '')
}

function layerName(...words: string[]): string {
  return dxfText(
    words
      .filter(Boolean)
      .join('_')
      .replace(/[^\p{L}\d-]+/gu, '_'),
  )
}

/** The nearest in AutoCAD's wheel of 24 hues, each in five shades, strong and pale; or one of its greys. */
function colourIndex(colour: Colour): number {
  const { h, s, l } = hsl(colour)
  if (!(s > 0.12)) return l < 0.25 || l > 0.9 ? 7 : l < 0.6 ? 8 : 9
  const brightness = l + s * Math.min(l, 1 - l)
  return (
    10 +
    10 * (Math.round(h / 15) % 24) +
    2 * Math.min(4, Math.round(5 * (1 - brightness))) +
    Number(l / brightness > 0.62)
  )
}

function writeCorner(out: TextWriter, vertices: Float64Array, vertex: number, withZ: boolean, corner = 0): void {
  for (let axis = 0; axis < (withZ ? 3 : 2); axis++)
    out.text(CORNER_CODES[corner][axis]).number(vertices[3 * vertex + axis])
}

/** Attributes travel as extended data: a name, then its value. */
function attributeWriter(columns: Column[]): (out: TextWriter, row: number) => void {
  const escaped = remembering(dxfText)
  const names = columns.map(({ name, type }) => `\n1000\n${dxfText(name)}\n${type === 'text' ? 1000 : 1040}\n`)
  return (out, row) => {
    if (columns.length > 0) out.text(`\n1001\n${APPLICATION}`)
    for (let at = 0; at < columns.length; at++) {
      const value = columns[at].values[row]
      if (typeof value === 'string') out.text(names[at]).text(escaped(value))
      else if (value !== null && Number.isFinite(value)) out.text(names[at]).number(value)
    }
  }
}

function entityWriter(layer: ShapedLayer): (out: TextWriter, row: number, onLayer: string) => void {
  const { shapes, columns, columnsHoldShape } = layer
  const { vertices, type } = shapes
  const writeAttributes = attributeWriter(columns.filter(({ name }) => !(columnsHoldShape && /^[xyz]\d$/.test(name))))
  return (out, row, onLayer) => {
    const withZ = hasAxis(shapes, 2, row)
    const [first, last] = [firstPath(shapes, row), firstPath(shapes, row + 1) - 1]
    for (let path = first; path <= last; path++) {
      const [start, end] = [firstVertex(shapes, path), firstVertex(shapes, path + 1)]
      const isFace = type === 'polygon' && withZ && first === last && end - start === 3
      out.text(type === 'point' ? '\n0\nPOINT' : isFace ? '\n0\n3DFACE' : '\n0\nPOLYLINE').text(onLayer)
      if (type === 'point') writeCorner(out, vertices, start, withZ)
      else if (isFace)
        for (let corner = 0; corner < 4; corner++) writeCorner(out, vertices, start + Math.min(corner, 2), true, corner)
      else
        out.text('\n66\n1\n10\n0\n20\n0\n30\n0\n70\n').number((type === 'polygon' ? CLOSED : 0) + (withZ ? IN_3D : 0))
      writeAttributes(out, row)
      if (type === 'point' || isFace) continue
      for (let vertex = start; vertex < end; vertex++) {
        writeCorner(out.text('\n0\nVERTEX').text(onLayer), vertices, vertex, withZ)
        out.text('\n70\n').number(withZ ? VERTEX_IN_3D : 0)
      }
      out.text('\n0\nSEQEND').text(onLayer)
    }
  }
}

function numbersIn({ columns }: ShapedLayer, name: string): Float64Array | undefined {
  const column = columns.find((candidate) => candidate.name === name)
  return column?.type === 'text' ? undefined : column?.values
}

/** Labelled points with a `text_height` are lettering: they only say where their text starts. */
function isLettering(layer: ShapedLayer): boolean {
  return (
    layer.shapes.type === 'point' &&
    layer.style?.labelColumn !== undefined &&
    numbersIn(layer, 'text_height') !== undefined
  )
}

/** A column `text_angle` turns them, in degrees anticlockwise. */
function* labels(layer: ShapedLayer, onLayer: string, usualHeight: number): Chunks {
  const { count, shapes, columns, style } = layer
  const values = columns.find(({ name }) => name === style?.labelColumn)?.values
  if (!values) return
  const [heights, angles] = [numbersIn(layer, 'text_height'), numbersIn(layer, 'text_angle')]
  yield* records(count, noProgress, (out, row) => {
    if (values[row] === null || Number.isNaN(values[row]) || !hasAxis(shapes, 0, row)) return
    const path = firstPath(shapes, row)
    const middle = (firstVertex(shapes, path) + firstVertex(shapes, path + 1) - 1) >> 1
    writeCorner(out.text(`\n0\nTEXT\n8\n${onLayer}`), shapes.vertices, middle, hasAxis(shapes, 2, row))
    out.text('\n40\n').number(heights?.[row] || usualHeight)
    out.text(`\n1\n${dxfText(String(values[row]))}`)
    if (angles?.[row]) out.text('\n50\n').number(angles[row])
  })
}

function table(name: string, entries: string[]): string {
  return `\n0\nTABLE\n2\n${name}\n70\n${entries.length}${entries.map((entry) => `\n0\n${name}\n2\n${entry}`).join('')}\n0\nENDTAB`
}

function* opening(
  declared: { name: string; colour: number }[],
  [west, south, east, north]: Extent,
  setting: ExportSetting,
): Chunks {
  const distinct = new Map(declared.map((entry) => [entry.name.toLowerCase(), entry]))
  yield `999\n${captionOf(setting)}\n0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$DWGCODEPAGE\n3\nANSI_1252`
  yield `\n9\n$EXTMIN\n10\n${west}\n20\n${south}\n9\n$EXTMAX\n10\n${east}\n20\n${north}`
  yield `\n9\n$INSUNITS\n70\n${setting.unit ? UNIT_CODES[setting.unit] : 0}\n0\nENDSEC\n0\nSECTION\n2\nTABLES`
  yield table('LTYPE', ['CONTINUOUS\n70\n0\n3\nSolid line\n72\n65\n73\n0\n40\n0'])
  yield table(
    'LAYER',
    [...distinct.values()].map(({ name, colour }) => `${name}\n70\n0\n62\n${colour}\n6\nCONTINUOUS`),
  )
  yield `${table('APPID', [`${APPLICATION}\n70\n0`])}\n0\nENDSEC\n0\nSECTION\n2\nENTITIES`
}

function* drawing(layers: { name: string; layer: ShapedLayer }[], setting: ExportSetting): Chunks {
  const plans = layers.map(({ name, layer }) => {
    const { swatches, swatchOf } = featureColours(layer)
    const prefix = setting.synthetic ? `synthetic_${name}` : name
    const cadLayers = swatches.map(({ label, colour }) => ({
      name: layerName(prefix, label),
      colour: colourIndex(colour),
    }))
    return { layer, swatchOf, cadLayers, labelLayer: { name: layerName(prefix, 'labels'), colour: 7 } }
  })
  const declared = plans.flatMap((plan) => [
    ...plan.cadLayers,
    ...(plan.layer.style?.labelColumn ? [plan.labelLayer] : []),
  ])
  const extent = extentAround(layers.map(({ layer }) => layerExtent(layer))) ?? [0, 0, 0, 0]
  yield* opening(declared, extent, setting)
  for (const [at, { layer, swatchOf, cadLayers, labelLayer }] of plans.entries()) {
    const writeEntity = entityWriter(layer)
    const drawn = isLettering(layer) ? 0 : layer.count
    const onLayers = cadLayers.map(({ name }) => `\n8\n${name}`)
    yield* records(drawn, stageOf(setting.progress, at / plans.length, (at + 1) / plans.length), (out, row) => {
      if (hasAxis(layer.shapes, 0, row)) writeEntity(out, row, onLayers[swatchOf(row)])
    })
    yield* labels(layer, labelLayer.name, longerSide(extent) / 200 || 1)
  }
}

/** A polyface mesh numbers its vertices in 16 bits, so a larger one goes in parts. */
function partsOf(mesh: TriangleMesh): TriangleMesh[] {
  if (mesh.points.length <= 3 * MOST_MESH_VERTICES) return [mesh]
  const half = 3 * Math.floor(mesh.triangles.length / 6)
  return [mesh.triangles.subarray(0, half), mesh.triangles.subarray(half)].flatMap((part) =>
    partsOf(compactMesh(mesh.points, part)),
  )
}

function* polyface({ points, triangles }: TriangleMesh, onLayer: string): Chunks {
  const [vertices, faces] = [points.length / 3, triangles.length / 3]
  // The counts are only hints, and have 16 bits too.
  yield `\n0\nPOLYLINE${onLayer}\n66\n1\n10\n0\n20\n0\n30\n0\n70\n64\n71\n${vertices}\n72\n${Math.min(faces, MOST_MESH_VERTICES)}`
  const tidy = points.map(tidyCoordinate)
  yield* records(vertices, noProgress, (out, vertex) => {
    writeCorner(out.text('\n0\nVERTEX').text(onLayer), tidy, vertex, true)
    out.text('\n70\n192')
  })
  yield* records(faces, noProgress, (out, face) => {
    out.text('\n0\nVERTEX').text(onLayer).text('\n10\n0\n20\n0\n30\n0\n70\n128')
    for (let corner = 0; corner < 3; corner++) out.text(`\n${71 + corner}\n`).number(triangles[3 * face + corner] + 1)
  })
  yield `\n0\nSEQEND${onLayer}`
}

function* meshes({ solids }: SolidLayer, setting: ExportSetting): Chunks {
  const distinct = uniqueNamer()
  const declared = solids.map(({ name, colour }) => ({
    name: distinct(layerName(setting.synthetic ? 'synthetic' : '', name)),
    colour: colourIndex(colour),
  }))
  yield* opening(
    declared,
    extentAround(solids.map(({ mesh }) => extentOfFlat(mesh.points, 3))) ?? [0, 0, 0, 0],
    setting,
  )
  for (const [at, { mesh }] of solids.entries()) {
    setting.progress(at / solids.length)
    for (const part of partsOf(mesh)) yield* polyface(part, `\n8\n${declared[at].name}`)
  }
}

function* finished(chunks: Chunks): Chunks {
  for (const chunk of chunks) {
    if (typeof chunk === 'string') yield Buffer.from(chunk, 'latin1')
    else yield isAscii(chunk) ? chunk : Buffer.from(new TextDecoder().decode(chunk), 'latin1')
  }
  yield '\n0\nENDSEC\n0\nEOF\n'
}

/** Each class of each layer gets a CAD layer in its colour, and labels get one more. */
export function writeDxf(layers: { name: string; layer: ShapedLayer }[], setting: ExportSetting): Chunks {
  return finished(drawing(layers, setting))
}

export const writers: Writers = {
  shapes: (layer, setting) => writeDxf([{ name: setting.name, layer }], setting),
  solids: (layer, setting) => finished(meshes(layer, setting)),
}
