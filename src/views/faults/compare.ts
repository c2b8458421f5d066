import { sum } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import type { RunMap } from '../../drawing/faults/run-map.ts'
import { faultFlags } from '../../faults/classify.ts'
import { Locator } from '../../geometry/locator.ts'
import type { Point2 } from '../../geometry/points.ts'
import { OUTSIDE, cornersOf, middleOfTriangle } from '../../geometry/triangulation.ts'
import type { FeatureLayer } from '../../layers/layer.ts'
import type { Project } from '../../project/project.ts'
import { findRun, listRuns } from '../../project/runs.ts'
import type { LayerOptions } from '../layers/options.ts'
import { listResults, readOneResult, requireResults, type Result } from './results.ts'
import { readTraces } from './traces.ts'
import { TRIANGLE_COLOURS, triangleRows, triangleStyle } from './triangles.ts'

type Options = Pick<LayerOptions, 'run' | 'against' | 'horizon' | 'threshold'>

/** The class of a triangle, by which runs flag it. */
const [NEITHER, FIRST, SECOND, BOTH] = [0, 1, 2, 3]

export interface HorizonComparison {
  horizon: string
  /** Of the first run's triangles that both have classified, how many each flags. */
  both: number
  onlyFirst: number
  onlySecond: number
  neither: number
}

export interface RunComparison {
  runs: { id: number; method: string }[]
  horizons: HorizonComparison[]
}

function pairResults(project: Project, options: Options): [Result, Result][] {
  const run = findRun(project, 'faults', options.run).id
  const others = listRuns(project, 'faults').filter(({ id }) => id !== run)
  const against = options.against ?? (others.find(({ id }) => id < run) ?? others.at(-1))?.id
  if (against === undefined)
    throw new UserError('only-one-run', 'Faults have been searched for only once.', {
      fixes: [{ when: 'To compare', command: 'faults' }],
    })
  const shared = new Set(listResults(project, { run: against }).map(({ name }) => name))
  const names = requireResults(project, { ...options, run })
    .map(({ name }) => name)
    .filter((name) => shared.has(name))
  if (names.length === 0)
    throw new UserError(
      'nothing-in-common',
      `Runs ${run} and ${against} have ${options.horizon === undefined ? 'no horizon' : `not both searched "${options.horizon}", so they have nothing`} in common.`,
    )
  return names.map((horizon) => [
    readOneResult(project, { ...options, horizon, run }),
    readOneResult(project, { ...options, horizon, run: against }),
  ])
}

/** The data may have changed between the runs, so triangles are matched by place. NaN where either gave no class. */
function agreementOf([first, second]: [Result, Result]): Float32Array {
  const [others, locator] = [faultFlags(second, second.threshold), new Locator(second.picks, second.mesh)]
  return faultFlags(first, first.threshold).map((flag, triangle) => {
    const match = locator.find(...middleOfTriangle(first.picks, first.mesh, triangle))
    return match === OUTSIDE ? NaN : FIRST * flag + SECOND * others[match]
  })
}

export function comparisonLayer(project: Project, options: Options): FeatureLayer {
  const pairs = pairResults(project, options)
  const agreements = new Map(pairs.map((pair) => [pair[0], agreementOf(pair)]))
  const layer = triangleRows(project, [...agreements.keys()], { flagged_by: 'integer' }, (result) => ({
    flagged_by: agreements.get(result) ?? [],
  }))
  const [first, second] = pairs[0].map(({ run }) => run.id)
  const classes = [
    { value: BOTH, label: 'Both runs', colour: '#8c2d3c' },
    { value: FIRST, label: `Only run ${first}`, colour: '#e69f00' },
    { value: SECOND, label: `Only run ${second}`, colour: '#3d8fd1' },
    { value: NEITHER, label: 'Neither', colour: TRIANGLE_COLOURS.unfaulted },
  ]
  return { ...layer, style: triangleStyle({ kind: 'classes', column: 'flagged_by', classes }) }
}

function countAgreement(pair: [Result, Result]): HorizonComparison {
  const agreement = agreementOf(pair)
  const [both, onlyFirst, onlySecond, neither] = [BOTH, FIRST, SECOND, NEITHER].map((kind) =>
    sum(agreement, (value) => Number(value === kind)),
  )
  return { horizon: pair[0].name, both, onlyFirst, onlySecond, neither }
}

export function compareRuns(project: Project, options: Options): RunComparison {
  const pairs = pairResults(project, options)
  return {
    runs: pairs[0].map(({ run }) => ({ id: run.id, method: run.settings.method })),
    horizons: pairs.map(countAgreement),
  }
}

function mapOf(project: Project, pair: [Result, Result]): RunMap {
  const [result] = pair
  const { picks, mesh, run, name, threshold } = result
  const agreement = agreementOf(pair)
  const [shared, own, unmatched, outline]: Point2[][][] = [[], [], [], []]
  faultFlags(result, result.threshold).forEach((flag, triangle) => {
    const isOnHull = mesh.neighbours.subarray(3 * triangle, 3 * triangle + 3).includes(OUTSIDE)
    if (flag !== 1 && !isOnHull) return
    const ring = cornersOf(picks, mesh, triangle).map(([x, y]): Point2 => [x, y])
    if (flag === 1) ({ [BOTH]: shared, [FIRST]: own }[agreement[triangle]] ?? unmatched).push(ring)
    ring.forEach(
      (corner, side) =>
        mesh.neighbours[3 * triangle + side] === OUTSIDE && outline.push([corner, ring[(side + 1) % 3]]),
    )
  })
  const traces = readTraces(project, { run: run.id, horizon: name, threshold }).map(({ line }) => line)
  return { outline, shared, own, unmatched, traces }
}

/** One horizon as each of two runs sees it. */
export function comparisonMaps(project: Project, options: Options): HorizonComparison & { maps: RunMap[] } {
  const [[first, second]] = pairResults(project, options)
  return {
    ...countAgreement([first, second]),
    maps: [mapOf(project, [first, second]), mapOf(project, [second, first])],
  }
}
