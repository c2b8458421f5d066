import { sum } from 'd3-array'
import { verticalScale } from '../../common/units.ts'
import { faultFlags } from '../../faults/classify.ts'
import { toScale } from '../../faults/picks.ts'
import { tooWideIn } from '../../faults/surface.ts'
import { dipDirectionOf, dipOf, orientations } from '../../geometry/orientation.ts'
import { vectorAt } from '../../geometry/points.ts'
import type { Column, FeatureLayer } from '../../layers/layer.ts'
import type { Colouring, Style } from '../../layers/style.ts'
import { indices } from '../../learn/folds.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import { readResults, type Result, type Scope } from './results.ts'

const TOO_WIDE = 2

export const TRIANGLE_COLOURS = { faulted: '#f2a98c', unfaulted: '#dfe8ee', unclassified: '#f3f3f1' }

export function triangleStyle(colouring: Colouring): Style {
  return { colouring, outline: '#c2ccd3', size: 0.5, opacity: 0.7 }
}

/** What each row of a layer of triangles adds, for one horizon. */
type Values = Record<string, ArrayLike<number>>

/** Every triangle of these horizons, with its corners and how it lies, then the columns that `valuesOf` gives. */
export function triangleRows(
  project: Project,
  results: Result[],
  types: Record<string, 'real' | 'integer'>,
  valuesOf: (result: Result) => Values,
): FeatureLayer {
  const scale = verticalScale(readSite(project))
  const count = sum(results, ({ mesh }) => mesh.count)
  const numbers = (name: string, type: 'real' | 'integer' = 'real'): Column & { values: Float64Array } => ({
    name,
    type,
    values: new Float64Array(count),
  })
  const corners = ['x1', 'y1', 'z1', 'x2', 'y2', 'z2', 'x3', 'y3', 'z3'].map((name) => numbers(name))
  const [dip, direction, collinearity] = ['dip', 'dip_direction', 'collinearity'].map((name) => numbers(name))
  const added = Object.entries(types).map(([name, type]) => numbers(name, type))
  const horizons: string[] = []
  const vertices = new Float64Array(9 * count)
  for (const result of results) {
    const { name, picks, mesh } = result
    const lie = orientations(toScale(picks, scale), mesh)
    const values = valuesOf(result)
    collinearity.values.set(lie.collinearity, horizons.length)
    for (const column of added) column.values.set(values[column.name], horizons.length)
    const axes = [picks.x, picks.y, picks.z]
    for (let triangle = 0; triangle < mesh.count; triangle++) {
      const row = horizons.push(name) - 1
      for (let at = 0; at < 9; at++) {
        vertices[9 * row + at] = corners[at].values[row] = axes[at % 3][mesh.corners[3 * triangle + Math.floor(at / 3)]]
      }
      const normal = vectorAt(lie.normals, triangle)
      dip.values[row] = dipOf(normal)
      direction.values[row] = dipDirectionOf(normal)
    }
  }
  return {
    kind: 'features',
    count,
    columns: [{ name: 'horizon', type: 'text', values: horizons }, ...corners, dip, direction, collinearity, ...added],
    shapes: { type: 'polygon', vertices, pathStarts: indices(count + 1).map((row) => 3 * row) },
    columnsHoldShape: true,
  }
}

/** The flag, or `TOO_WIDE` across undrilled ground, where a filled triangle of either colour would read as a fact. */
function shownClasses(result: Result): Float32Array {
  const isTooWide = tooWideIn(result)
  return faultFlags(result, result.threshold).map((flag, at) => (isTooWide(at) ? TOO_WIDE : flag))
}

export function trianglesLayer(project: Project, scope: Scope): FeatureLayer {
  const types = { probability: 'real', fault: 'integer', class: 'integer' } as const
  const layer = triangleRows(project, readResults(project, scope), types, (result) => ({
    probability: result.detection.probability,
    fault: faultFlags(result, result.threshold),
    class: shownClasses(result),
  }))
  const shown = layer.columns[layer.columns.length - 1].values as Float64Array
  const classes = [
    { value: 1, label: 'Faulted', colour: TRIANGLE_COLOURS.faulted },
    { value: 0, label: 'Not faulted', colour: TRIANGLE_COLOURS.unfaulted },
    { value: TOO_WIDE, label: 'Too wide to tell', colour: '#fbfaf5' },
    { value: null, label: 'Not classified', colour: TRIANGLE_COLOURS.unclassified },
  ].filter(({ value }, at) => at < 2 || shown.includes(value ?? NaN))
  return { ...layer, style: triangleStyle({ kind: 'classes', column: 'class', classes }) }
}
