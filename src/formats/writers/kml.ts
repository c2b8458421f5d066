// Not left to GDAL, whose KML takes ten times as long (7 s for 87,000 triangles) and loses the classes' colours.
import type { Colour, Style } from '../../layers/style.ts'
import { records, remembering, SYNTHETIC_NOTE, type ExportSetting, type Chunks, type Writers } from '../export.ts'
import { featureColours } from './feature-colours.ts'
import { distinctColumns } from './names.ts'
import { hasAxis, pathsWriter, type ShapedLayer } from '../paths.ts'
import { element, xmlText } from '../xml.ts'

const GEOMETRIES = { point: 'Point', line: 'LineString', polygon: 'Polygon' }
const FIELD_TYPES = { text: 'string', real: 'double', integer: 'int' }

/** Viewers take a name for HTML. The true text is in the placemark's data. */
function nameElement(text: string): string {
  return element('name', {}, xmlText(text.replaceAll('<', '‹').replaceAll('>', '›')))
}

function colourElement(colour: Colour, opacity = 1): string {
  const alpha = Math.round(255 * opacity)
    .toString(16)
    .padStart(2, '0')
  return element('color', {}, alpha + colour.slice(5, 7) + colour.slice(3, 5) + colour.slice(1, 3))
}

function styleParts(colour: Colour, { shapes }: ShapedLayer, { outline, size = 1, opacity }: Partial<Style>): string {
  if (shapes.type === 'point') return element('IconStyle', {}, colourElement(colour, opacity))
  const stroke = shapes.type === 'line' ? colourElement(colour, opacity) : colourElement(outline ?? colour)
  const fill = shapes.type === 'polygon' ? element('PolyStyle', {}, colourElement(colour, opacity)) : ''
  return element('LineStyle', {}, stroke, element('width', {}, String(size))) + fill
}

function ring(boundary: string): [string, string] {
  return [`<${boundary}><LinearRing><coordinates>`, `</coordinates></LinearRing></${boundary}>`]
}

/** Takes longitude, latitude and metres. Shapes lie on the ground, where a viewer does not hide them. */
function* writeKml(layer: ShapedLayer, { name, synthetic, progress }: ExportSetting): Chunks {
  const { count, shapes, style } = layer
  const columns = distinctColumns(layer.columns, ['name', 'description'])
  const labels = layer.columns.find((column) => column.name === (style?.labelColumn ?? 'name'))?.values
  const { swatches, swatchOf } = featureColours(layer)
  const escaped = remembering(xmlText)
  const openings = columns.map((column) => `<SimpleData name="${xmlText(column.name)}">`)
  const outer =
    shapes.type === 'polygon' ? ring('outerBoundaryIs') : (['<coordinates>', '</coordinates>'] as [string, string])
  const writePaths = pathsWriter(shapes, {
    betweenAxes: ',',
    betweenVertices: ' ',
    outer,
    inner: ring('innerBoundaryIs'),
  })
  // A viewer's own balloon would run markup in the data, so such a layer gets a balloon of escaped text.
  const hasMarkup = columns.some(
    (column) =>
      column.name.includes('<') || (column.type === 'text' && column.values.some((text) => text?.includes('<'))),
  )
  const balloon = hasMarkup ? '<BalloonStyle><text>$[description]</text></BalloonStyle>' : ''
  const balloonText = (row: number): string =>
    columns
      .map((column) => xmlText(`${column.name}: ${Number.isNaN(column.values[row]) ? '' : (column.values[row] ?? '')}`))
      .join('<br/>')

  yield '<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2"><Document>\n'
  yield nameElement(name) + (synthetic ? element('description', {}, SYNTHETIC_NOTE) : '')
  yield* swatches.map(
    ({ colour }, at) => `${element('Style', { id: `s${at}` }, styleParts(colour, layer, style ?? {}), balloon)}\n`,
  )
  const fields = columns.map((column) => element('SimpleField', { name: column.name, type: FIELD_TYPES[column.type] }))
  yield `${element('Schema', { name: 'data', id: 'data' }, ...fields)}\n`
  yield* records(count, progress, (out, row) => {
    const label = labels?.[row] ?? null
    out.text('<Placemark>')
    if (label !== null && !Number.isNaN(label)) out.text(nameElement(String(label)))
    if (hasMarkup) out.text(element('description', {}, xmlText(balloonText(row))))
    out.text('<styleUrl>#s').number(swatchOf(row)).text('</styleUrl><ExtendedData><SchemaData schemaUrl="#data">')
    for (let at = 0; at < columns.length; at++) {
      const value = columns[at].values[row]
      if (typeof value === 'string') out.text(openings[at]).text(escaped(value)).text('</SimpleData>')
      else if (value !== null && Number.isFinite(value)) out.text(openings[at]).number(value).text('</SimpleData>')
    }
    out.text('</SchemaData></ExtendedData>')
    if (hasAxis(shapes, 0, row)) {
      writePaths(out.text(`<${GEOMETRIES[shapes.type]}>`), row, hasAxis(shapes, 2, row))
      out.text(`</${GEOMETRIES[shapes.type]}>`)
    }
    out.text('</Placemark>\n')
  })
  yield '</Document></kml>\n'
}

export const writers: Writers = { shapes: writeKml }
