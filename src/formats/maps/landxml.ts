// Surfaces and alignments from LandXML, which gives northing before easting.
import { range } from 'd3-array'
import { XMLParser } from 'fast-xml-parser'
import { UserError } from '../../common/notes.ts'
import { METRES_PER } from '../../common/units.ts'
import { towards, type Point2, type Point3 } from '../../geometry/points.ts'
import { distancesAlong, lineLength, pointAlong, valueOn } from '../../geometry/polyline.ts'
import { compactMesh, type TriangleMesh } from '../../geometry/triangle-mesh.ts'

const METRES: Record<string, number> = {
  meter: 1,
  millimeter: 0.001,
  foot: METRES_PER.ft,
  USSurveyFoot: METRES_PER['us-ft'],
}
/** Each curve is drawn as this many chords. */
const CHORDS = 32

interface XmlElement {
  tag: string
  attributes: Record<string, string | undefined>
  text: string
  children: XmlElement[]
}

export interface LandXml {
  /** In a unit of length, where the file says. */
  metres?: number
  epsgCode?: string
  surfaces: { name: string; mesh: TriangleMesh }[]
  /** Levels are NaN in one that has no profile. */
  alignments: { name: string; start: number; line: Point3[] }[]
}

function elementsOf(nodes: Record<string, unknown>[]): XmlElement[] {
  return nodes.flatMap(({ ':@': attributes = {}, ...node }) => {
    const [[tag, inside]] = Object.entries(node) as [string, Record<string, unknown>[]][]
    if (tag === '#text') return []
    const text = inside.map((child) => (child['#text'] as string | undefined) ?? '').join(' ')
    return [{ tag, attributes: attributes as XmlElement['attributes'], text, children: elementsOf(inside) }]
  })
}

function within(parent: XmlElement | undefined, ...path: string[]): XmlElement[] {
  return path.reduce(
    (found, name) => found.flatMap(({ children }) => children.filter(({ tag }) => tag === name)),
    parent ? [parent] : [],
  )
}

function numbersIn(element?: XmlElement): number[] {
  return (element?.text ?? 'x')
    .trim()
    .split(/[\s,]+/)
    .map(Number)
}

function meshOf(surface: XmlElement): TriangleMesh {
  const listed = within(surface, 'Definition', 'Pnts', 'P')
  const places = new Map(listed.map(({ attributes }, at) => [Number(attributes.id), at]))
  const points = listed.map(numbersIn).flatMap(([north, east, level]) => [east, north, level])
  // A face marked invisible lies outside the surface's boundary.
  const faces = within(surface, 'Definition', 'Faces', 'F').filter(({ attributes }) => attributes.i !== '1')
  const corners = faces.map(numbersIn).flatMap(([a, b, c, d]) => (d === undefined ? [a, b, c] : [a, b, c, a, c, d]))
  if (corners.some((id) => !places.has(id)) || points.some((value) => !Number.isFinite(value)))
    throw new UserError('bad-landxml', `The surface "${surface.attributes.name}" has faces whose points are missing.`)
  return compactMesh(
    points,
    corners.map((id) => places.get(id) as number),
  )
}

function courseOf(part: XmlElement): Point2[] {
  const [start, end, centre, corner] = ['Start', 'End', 'Center', 'PI'].map(
    (tag) => numbersIn(within(part, tag)[0]).slice(0, 2).reverse() as Point2,
  )
  const { rot, length, radiusStart, radiusEnd } = part.attributes
  const way = rot === 'cw' ? -1 : 1
  if (part.tag === 'Curve') {
    const [from, to] = [start, end].map(([x, y]) => Math.atan2(y - centre[1], x - centre[0]))
    const sweep = way * ((way * (to - from) + 2 * Math.PI) % (2 * Math.PI))
    const radius = lineLength([centre, start])
    return range(CHORDS + 1)
      .map((step) => from + (sweep * step) / CHORDS)
      .map((angle) => [centre[0] + radius * Math.cos(angle), centre[1] + radius * Math.sin(angle)])
  }
  if (part.tag !== 'Spiral') return [start, end]
  // A clothoid's curvature changes evenly along it. An infinite radius is written INF.
  const [first, last] = [radiusStart, radiusEnd].map((radius) => way / Number(radius) || 0)
  const [east, north] = towards(start, corner)
  const [whole, points] = [Number(length), [start]]
  for (let step = 0; step < CHORDS - 1; step++) {
    const along = (whole * (step + 0.5)) / CHORDS
    const angle = Math.atan2(north, east) + first * along + ((last - first) * along ** 2) / (2 * whole)
    points.push([
      points[step][0] + (whole / CHORDS) * Math.cos(angle),
      points[step][1] + (whole / CHORDS) * Math.sin(angle),
    ])
  }
  return [...points, end]
}

/** Chainages and levels. A vertical curve is a parabola about its point of intersection. */
function profileOf(alignment: XmlElement): Point2[] {
  const parts = (within(alignment, 'Profile', 'ProfAlign')[0]?.children ?? []).filter(({ tag }) => tag !== 'Feature')
  const corners = parts.map((part) => numbersIn(part) as Point2)
  return parts.flatMap(({ attributes: { length, lengthIn, lengthOut } }, at) => {
    const [before, after] = [lengthIn, lengthOut].map((side) => Number(side ?? Number(length ?? 0) / 2))
    const [[chainage, level], last, next] = [corners[at], corners[at - 1], corners[at + 1]]
    if (!before || !last || !next) return [corners[at]]
    const [rise, onward] = [last, next].map(([there, its]) => (its - level) / (there - chainage))
    return range(CHORDS + 1).map((step): Point2 => {
      const [behind, ahead] = [before * (1 - step / CHORDS) ** 2, after * (step / CHORDS) ** 2]
      return [chainage - behind + ahead, level - behind * rise + ahead * onward]
    })
  })
}

function alignmentOf(alignment: XmlElement): LandXml['alignments'][number] {
  const { name = '', staStart = '0' } = alignment.attributes
  const parts = within(alignment, 'CoordGeom').flatMap(({ children }) =>
    children.filter(({ tag }) => tag !== 'Feature'),
  )
  const plan = parts.flatMap((part, at) => courseOf(part).slice(Math.min(at, 1)))
  if (plan.length < 2 || plan.some(([x, y]) => !Number.isFinite(x + y)))
    throw new UserError('bad-landxml', `The alignment "${name}" has parts whose points are missing.`)
  const start = Number(staStart)
  const profile = profileOf(alignment).map(([chainage, level]): Point2 => [chainage - start, level])
  // Only the stretch that has a profile has a design.
  const [from, to] = [Math.max(0, profile[0]?.[0] ?? 0), Math.min(lineLength(plan), profile.at(-1)?.[0] ?? Infinity)]
  const stations = [from, to, ...distancesAlong(plan), ...profile.map(([along]) => along)].filter(
    (along) => along >= from && along <= to,
  )
  const line = [...new Set(stations)]
    .sort((a, b) => a - b)
    .map((along): Point3 => [...pointAlong(plan, along), valueOn(profile, along)])
  return { name, start: start + from, line }
}

export function readLandXml(file: string, text: string): LandXml {
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    removeNSPrefix: true,
    parseTagValue: false,
  })
  let root: XmlElement | undefined
  try {
    root = elementsOf(parser.parse(text, true) as Record<string, unknown>[]).find(({ tag }) => tag === 'LandXML')
  } catch (cause) {
    throw new UserError('bad-landxml', `${file} is damaged, or is not XML.`, { cause })
  }
  if (!root) throw new UserError('bad-landxml', `${file} is not LandXML.`)
  const unit = within(root, 'Units')[0]?.children[0]?.attributes.linearUnit
  if (unit !== undefined && !Object.hasOwn(METRES, unit))
    throw new UserError('bad-landxml', `${file} is in ${unit}, not metres or feet.`)
  return {
    metres: unit === undefined ? undefined : METRES[unit],
    epsgCode: within(root, 'CoordinateSystem')[0]?.attributes.epsgCode,
    surfaces: within(root, 'Surfaces', 'Surface').map((surface) => ({
      name: surface.attributes.name ?? '',
      mesh: meshOf(surface),
    })),
    alignments: within(root, 'Alignments', 'Alignment').map(alignmentOf),
  }
}
