import type { Arena } from '../../parallel/kernel.ts'
import { fitGradient, type Gradient } from './gradient.ts'
import { diffuse, type Mesh } from './mesh.ts'
import { summariseMisfits, summariseSlopes, type Overall } from './overall.ts'
import { roundingInterval } from './rounding.ts'

const REFITS = 4
/** An edge that misfits by this many scatters keeps a quarter of its weight. */
const TOLERANCE = 3
/** Scatter below this share of a typical edge's rise is arithmetic, not geology. */
const PRECISION = 1e-4

/** The horizon around each node, as it would be with no steps. The features are measured against it. */
export interface Ground {
  /** The typical length of an edge. */
  spacing: Float64Array
  /** The typical misfit of an edge to the gradient: noise and roughness together. */
  scatter: Float64Array
  /** The same over a wider area. */
  wideScatter: Float64Array
  gradient: Gradient
  wideGradient: Gradient
  /** How far a pick stands above all its neighbours, or below them all, in scatters. */
  spike: Float64Array
  /** The greatest misfit of its edges, in scatters. */
  strain: Float64Array
  overall: Overall
}

function exponentiate(logs: Float64Array): Float64Array {
  const values = new Float64Array(logs.length)
  for (let node = 0; node < logs.length; node++) values[node] = Math.exp(logs[node])
  return values
}

function geometricMean(logs: Float64Array): number {
  return Math.exp(logs.reduce((sum, value) => sum + value, 0) / logs.length)
}

function logSpacings({ nodes, firstEdge, target, x, y }: Mesh): Float64Array {
  const logs = new Float64Array(nodes)
  for (let node = 0; node < nodes; node++) {
    // A mean of roots heeds neither a twinned hole nor a long edge on the hull.
    let roots = 0
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      roots += Math.sqrt(Math.sqrt((x[target[edge]] - x[node]) ** 2 + (y[target[edge]] - y[node]) ** 2))
    }
    logs[node] = 2 * Math.log(roots / (firstEdge[node + 1] - firstEdge[node]))
  }
  return logs
}

function meanRise({ nodes, edges, firstEdge, target, z }: Mesh): number {
  let sum = 0
  for (let node = 0; node < nodes; node++) {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) sum += Math.abs(z[target[edge]] - z[node])
  }
  return sum / edges
}

/** What each edge rises beyond the mean of the gradients at its ends. */
function measureMisfits({ nodes, firstEdge, target, x, y, z }: Mesh, [east, north]: Gradient, out: Float32Array): void {
  for (let node = 0; node < nodes; node++) {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      const to = target[edge]
      const expected = (east[node] + east[to]) * (x[to] - x[node]) + (north[node] + north[to]) * (y[to] - y[node])
      out[edge] = z[to] - z[node] - expected / 2
    }
  }
}

function logScatters(
  { nodes, firstEdge }: Mesh,
  misfit: Float32Array,
  trust: Float32Array,
  floor: number,
): Float64Array {
  const logs = new Float64Array(nodes)
  for (let node = 0; node < nodes; node++) {
    let sum = 0
    let weight = 0
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      sum += trust[edge] * Math.abs(misfit[edge])
      weight += trust[edge]
    }
    logs[node] = Math.log((sum / weight) ** 2 + floor * floor) / 2
  }
  return logs
}

function judgeEdges(mesh: Mesh, misfit: Float32Array, scatter: Float64Array, trust: Float32Array): void {
  const { nodes, firstEdge, target } = mesh
  for (let node = 0; node < nodes; node++) {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      const excess = 1 + misfit[edge] ** 2 / (TOLERANCE * TOLERANCE * scatter[node] * scatter[target[edge]])
      trust[edge] = 1e-12 + 1 / (excess * excess)
    }
  }
}

function measureSpikes({ firstEdge }: Mesh, misfit: Float32Array, scatter: Float64Array): Float64Array {
  return scatter.map((unit, node) => {
    let least = Infinity
    let most = -Infinity
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      least = Math.min(least, misfit[edge])
      most = Math.max(most, misfit[edge])
    }
    return -(Math.max(least, 0) + Math.min(most, 0)) / unit
  })
}

function measureStrain(
  { firstEdge }: Mesh,
  misfit: Float32Array,
  scatter: Float64Array,
  wideScatter: Float64Array,
): Float64Array {
  return scatter.map((unit, node) => {
    let most = 0
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) most = Math.max(most, Math.abs(misfit[edge]))
    return most / Math.min(unit, wideScatter[node])
  })
}

/** Fits gradient and scatter in turn, each time with less trust in the edges that misfit: those across steps. */
export function surveyGround(mesh: Mesh, arena: Arena): Ground {
  const placed = (values: Float64Array): Float64Array => {
    const copy = arena.array(Float64Array, values.length)
    copy.set(values)
    return copy
  }
  const logSpacing = diffuse(mesh, logSpacings(mesh), 1)
  const spacing = exponentiate(logSpacing)
  const rounding = roundingInterval(mesh.z)
  const floor = Math.max(0.3 * rounding, PRECISION * meanRise(mesh)) || 1
  const trust = new Float32Array(mesh.edges).fill(1)
  const misfit = new Float32Array(mesh.edges)
  let gradient: Gradient = [spacing, spacing]
  let logScatter = spacing
  let scatter = spacing
  for (let refit = 0; refit < REFITS; refit++) {
    // A first fit close to a large step would follow it.
    gradient = fitGradient(mesh, spacing, trust, refit === 0 ? 3 : 1)
    measureMisfits(mesh, gradient, misfit)
    logScatter = diffuse(mesh, logScatters(mesh, misfit, trust, floor), 3)
    scatter = exponentiate(logScatter)
    judgeEdges(mesh, misfit, scatter, trust)
  }
  const wideGradient = fitGradient(mesh, spacing, trust, 4)
  const spike = measureSpikes(mesh, misfit, scatter)
  const typical = { spacing: geometricMean(logSpacing), scatter: geometricMean(logScatter) }
  const wideScatter = exponentiate(diffuse(mesh, logScatter, 6))
  return {
    strain: placed(measureStrain(mesh, misfit, scatter, wideScatter)),
    spacing: placed(spacing),
    scatter: placed(scatter),
    wideScatter: placed(wideScatter),
    gradient: [placed(gradient[0]), placed(gradient[1])],
    wideGradient: [placed(wideGradient[0]), placed(wideGradient[1])],
    spike: placed(spike),
    overall: {
      ...typical,
      rounding,
      ...summariseMisfits(mesh, { misfit, trust }, { spacing, spike }, typical.scatter),
      ...summariseSlopes(gradient, typical.scatter / typical.spacing),
    },
  }
}
