// Surfaces as LandXML 1.2, which gives northing before easting.
import { UserError } from '../../common/notes.ts'
import { noProgress } from '../../common/progress.ts'
import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { captionOf, records, tidyCoordinate, type ExportSetting, type Chunks, type Writers } from '../export.ts'
import { eachCorner, weld } from '../mesh.ts'
import { hasAxis, type ShapedLayer } from '../paths.ts'
import { element, xmlText } from '../xml.ts'

const METRIC = {
  areaUnit: 'squareMeter',
  volumeUnit: 'cubicMeter',
  temperatureUnit: 'celsius',
  pressureUnit: 'milliBars',
}
const IMPERIAL = {
  areaUnit: 'squareFoot',
  volumeUnit: 'cubicYard',
  temperatureUnit: 'fahrenheit',
  pressureUnit: 'inchHG',
}
const UNITS = {
  m: element('Metric', { linearUnit: 'meter', ...METRIC }),
  ft: element('Imperial', { linearUnit: 'foot', ...IMPERIAL }),
  'us-ft': element('Imperial', { linearUnit: 'USSurveyFoot', ...IMPERIAL }),
}

function* writeSurfaces(surfaces: [name: string, mesh: TriangleMesh][], about: string, setting: ExportSetting): Chunks {
  const { crs, unit, progress } = setting
  const [date, time] = new Date().toISOString().split(/[T.]/)
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<LandXML xmlns="http://www.landxml.org/schema/LandXML-1.2" version="1.2" date="${date}" time="${time}">\n`
  yield `${element('Units', {}, UNITS[unit ?? 'm'])}\n`
  const epsgCode = /^EPSG:(\d+)$/.exec(crs?.code ?? '')?.[1]
  if (crs)
    yield `${element('CoordinateSystem', { desc: crs.name, ...(epsgCode && { epsgCode }), ogcWktCode: crs.wkt })}\n`
  yield `${element('Application', { name: 'Lithoscope' })}\n<Surfaces desc="${xmlText(`${captionOf(setting)}. ${about}`.trim())}">\n`
  for (const [at, [name, { points, triangles }]] of surfaces.entries()) {
    progress(at / surfaces.length)
    yield `<Surface name="${xmlText(name)}"><Definition surfType="TIN">\n<Pnts>\n`
    yield* records(points.length / 3, noProgress, (out, point) => {
      out
        .text('<P id="')
        .number(point + 1)
        .text('">')
      for (const axis of [1, 0, 2])
        out.number(tidyCoordinate(points[3 * point + axis])).text(axis === 2 ? '</P>\n' : ' ')
    })
    yield '</Pnts>\n<Faces>\n'
    yield* records(triangles.length, noProgress, (out, index) =>
      out
        .text(index % 3 === 0 ? '<F>' : ' ')
        .number(triangles[index] + 1)
        .text(index % 3 === 2 ? '</F>\n' : ''),
    )
    yield '</Faces>\n</Definition></Surface>\n'
  }
  yield '</Surfaces>\n</LandXML>\n'
}

/** A raster arrives as triangles. */
function writeTriangles({ count, shapes, caption }: ShapedLayer, setting: ExportSetting): Chunks {
  if (shapes.type !== 'polygon' || !hasAxis(shapes, 2, 0, count))
    throw new UserError('not-a-surface', 'LandXML holds surfaces, and this layer has none.')
  const { points, corners } = weld(shapes.vertices)
  const triangles = new Uint32Array(corners.length)
  let filled = 0
  for (let row = 0; row < count; row++) eachCorner(shapes, row, (vertex) => (triangles[filled++] = corners[vertex]))
  return writeSurfaces([[caption?.title ?? setting.name, { points, triangles }]], '', setting)
}

export const writers: Writers = {
  shapes: writeTriangles,
  solids: ({ solids, about }, setting) =>
    writeSurfaces(
      solids.filter(({ top }) => top.triangles.length > 0).map(({ name, top }) => [`Top of ${name}`, top]),
      about,
      setting,
    ),
}
