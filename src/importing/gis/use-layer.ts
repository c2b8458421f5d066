import { note, UserError, type Note } from '../../common/notes.ts'
import { counted } from '../../common/text.ts'
import { unitScale, type LengthUnit } from '../../common/units.ts'
import { uniqueNamer } from '../../formats/writers/names.ts'
import { withoutRepeats, planOf, type Point2, type Point3 } from '../../geometry/points.ts'
import { polygonsOfRings, unionOf } from '../../geometry/union.ts'
import type { Column } from '../../layers/layer.ts'
import { pathsOf } from '../../layers/shapes.ts'
import { USES, usesOf, type LayerUse } from '../../layers/uses.ts'
import { readHolePositions } from '../../project/boreholes.ts'
import { deleteRows, insertRows, selectRows } from '../../project/data-tables.ts'
import { addFaults, readFaults } from '../../project/faults.ts'
import {
  findMapLayer,
  readMapLayer,
  writeBoundary,
  writeMapLayer,
  type BoundaryOrigin,
} from '../../project/map-layers.ts'
import type { Project } from '../../project/project.ts'
import { addLine, readSections } from '../../project/sections.ts'
import { readSite } from '../../project/site.ts'
import { disagreementWithCollars } from '../terrain.ts'
import { addFeatures, addGuides, isInterpretation, LEVEL_COLUMN, type MapFeature } from './interpretation.ts'

const MOST_LINES = 500

export interface UseOptions {
  /** Takes only the features with these values. */
  where?: Record<string, string>
  horizon?: string
  stratum?: string
  /** Of a column of elevations, where it is not the project's. */
  verticalUnits?: LengthUnit
}

function featuresOf(project: Project, name: string, where: Record<string, string> = {}): MapFeature[] {
  const layer = readMapLayer(project, name)
  if (layer.kind !== 'features' || !layer.shapes) return []
  const { shapes, columns } = layer
  const cell = (column: Column | undefined, row: number): string | number | undefined =>
    Number.isNaN(column?.values[row]) || column?.values[row] === '' ? undefined : (column?.values[row] ?? undefined)
  let rows = Array.from({ length: layer.count }, (_, row) => row)
  for (const [key, wanted] of Object.entries(where)) {
    const column = columns.find((candidate) => candidate.name.toLowerCase() === key.toLowerCase())
    if (!column)
      throw new UserError(
        'unknown-column',
        `${name} has no column "${key}". It has: ${columns.map((other) => other.name).join(', ')}.`,
      )
    rows = rows.filter((row) => String(cell(column, row) ?? '') === wanted)
    if (rows.length === 0) throw new UserError('no-match', `Nothing in ${name} has "${wanted}" for ${column.name}.`)
  }
  return rows.map((row) => ({
    layer: name,
    type: shapes.type,
    paths: pathsOf(shapes, row),
    value: (pattern) =>
      cell(
        columns.find((column) => pattern.test(column.name)),
        row,
      ),
  }))
}

function inPlan(path: Point3[]): Point2[] {
  return withoutRepeats(planOf(path))
}

function assertFew(count: number, thing: string): void {
  const fixes = [{ when: 'To choose some', command: 'use-layer', input: { where: null } }]
  if (count > MOST_LINES)
    throw new UserError('too-large', `That is ${counted(count, thing)}, and the limit is ${MOST_LINES}.`, { fixes })
}

function asBoundary(project: Project, features: MapFeature[], origin: BoundaryOrigin): string {
  const closed = features.flatMap(({ type, paths }) => {
    const line = inPlan(paths[0])
    return type === 'line' && line.length > 3 && String(line[0]) === String(line.at(-1)) ? [line.slice(1)] : []
  })
  const polygons = features.filter(({ type }) => type === 'polygon').map(({ paths }) => paths.map(inPlan))
  assertFew(closed.length + polygons.length, 'outline')
  if (closed.length + polygons.length === 0)
    throw new UserError('open-line', 'A boundary needs a polygon or a closed line, and none of these lines is closed.')
  const rings = unionOf([...polygons, ...polygonsOfRings(closed)])
  writeBoundary(project, rings, origin)
  return `The model's boundary is now ${counted(rings.length, 'ring')} from ${features[0].layer}.`
}

/** Leaves out the lines that the project has already, so that a layer can be used twice. */
function newLines(features: MapFeature[], known: { line: Point2[] }[]): { name?: string; line: Point2[] }[] {
  const courses = new Set(known.map(({ line }) => String(line)))
  return features
    .map((feature) => ({
      name: feature.value(/^(name|label|(section|fault)(_?name)?)$/i)?.toString(),
      line: inPlan(feature.paths[0]),
    }))
    .filter(({ line }) => !courses.has(String(line)))
}

function asFaults(project: Project, features: MapFeature[]): string {
  const names = addFaults(project, newLines(features, readFaults(project)))
  return `Added ${counted(names.length, 'fault')}.`
}

function asSections(project: Project, features: MapFeature[]): string {
  const known = readSections(project)
  const freeName = uniqueNamer(known.map(({ name }) => name))
  const holes = [...readHolePositions(project).values()]
  const fresh = newLines(features, known)
  for (const { name, line } of fresh) addLine(project, line, holes, name && freeName(name))
  return `Added ${counted(fresh.length, 'section')}.`
}

function asPicks(project: Project, features: MapFeature[], { horizon, verticalUnits }: UseOptions): string {
  const scale = unitScale(verticalUnits, readSite(project).verticalUnit)
  const picks = features.flatMap((feature) => {
    const listed = scale * Number(feature.value(LEVEL_COLUMN))
    const label = String(horizon ?? feature.value(/^(horizon|surface|formation)$/i) ?? feature.layer).trim()
    const source = `map layer ${feature.layer}`
    return feature.paths[0].map(([x, y, z]) => ({ horizon: label, x, y, z: Number.isNaN(z) ? listed : z, source }))
  })
  const levelled = picks.filter(({ z }) => Number.isFinite(z))
  if (levelled.length === 0)
    throw new UserError('no-levels', 'Picks need elevations, in the shapes or in a column named z or elevation.')
  const horizons = new Set(levelled.map((pick) => pick.horizon))
  const earlier = selectRows(project, 'picks', ['source', new Set(levelled.map(({ source }) => source))])
  deleteRows(
    project,
    'picks',
    earlier.filter((pick) => horizons.has(pick.horizon)),
  )
  insertRows(project, 'picks', levelled)
  const left = picks.length - levelled.length
  return `Took ${counted(levelled.length, 'pick')} of ${counted(horizons.size, 'horizon')}${left > 0 ? `, and passed over ${left} with no elevation` : ''}.`
}

function asGround(project: Project, name: string, isTerrain: boolean): string {
  const layer = readMapLayer(project, name)
  writeMapLayer(project, name, layer, isTerrain ? 'terrain' : 'backdrop')
  const doubt = isTerrain && layer.kind === 'raster' && disagreementWithCollars(project, layer)
  return `${name} is ${isTerrain ? 'the terrain' : 'a backdrop only'}${doubt ? `, though ${doubt}: check its units` : ''}.`
}

/** Puts layers of a kind that suits it to a use, inside the caller's edit. Returns what it did, in words. */
function putToUse(project: Project, names: string[], use: LayerUse, options: UseOptions): string[] {
  if (use === 'terrain' || use === 'backdrop') return names.map((name) => asGround(project, name, use === 'terrain'))
  if (use === 'guide') return addGuides(project, names, options.stratum)
  const features = names.flatMap((name) => featuresOf(project, name, options.where))
  if (use === 'boundary') return [asBoundary(project, features, { layers: names, where: options.where })]
  if (isInterpretation(use)) return addFeatures(project, features, use, options)
  if (use === 'picks') return [asPicks(project, features, options)]
  assertFew(features.length, 'line')
  return [use === 'sections' ? asSections(project, features) : asFaults(project, features)]
}

export function applyUse(project: Project, names: string[], use: LayerUse, options: UseOptions): Note[] {
  return putToUse(project, names, use, options).map((text) => note('layer-used', text, { values: { use } }))
}

export function assignUse(project: Project, name: string, use: LayerUse, options: UseOptions): Note[] {
  const [{ kind }, { title, takes }] = [findMapLayer(project, name), USES[use]]
  if (!usesOf(kind).includes(use))
    throw new UserError(
      'unsuited-layer',
      `${name} (${kind}) cannot be used as ${title}, which takes: ${takes.join(', ')}.`,
    )
  return project.edit(`use ${name} as ${title}`, () => applyUse(project, [name], use, options))
}
