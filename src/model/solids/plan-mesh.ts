// One triangulation in plan that all the solids share, refined wherever straight edges stray from the model.
import { range, sum } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import type { Progress } from '../../common/progress.ts'
import { remembered } from '../../common/remembered.ts'
import { formatCount } from '../../common/text.ts'
import { planDistance, twiceArea, type Point2 } from '../../geometry/points.ts'
import { nearestOnLine, pointBetween } from '../../geometry/polyline.ts'
import { isInside } from '../../geometry/rings.ts'
import { triangulate } from '../../geometry/triangulation.ts'
import { extentOfLines, longerSide, widened, cornersOfExtent } from '../../geometry/extent.ts'
import { inOrderOfPlace, type Place } from '../../geostatistics/places.ts'
import { misfitOf, type ProfileAt, type UnitProfile } from './profile.ts'

const FIRST_CELLS = 1500
const TOLERANCES = [10, 5, 2, 1, 0.5, 0.2, 0.1, 0.05]
/** Unless a tolerance is given, no finer one is tried once there are this many nodes beside the holes. */
const ENOUGH_NODES = 4000
const MOST_NODES = 150_000
/** No edge is cut below this many tolerances, or a vertical face would be refined for ever. */
export const SHORTEST_EDGE = 10
/** An edge is also cut where it misplaces this share of a unit's volume, which keeps small bodies true. */
const VOLUME_SHARE = 5e-5
/** A unit with a smaller share of the ground is meshed as finely as one with this share. */
const LEAST_UNIT = 5e-4

export interface PlanMesh {
  nodes: Point2[]
  profiles: UnitProfile[]
  /** Anticlockwise. */
  triangles: number[][]
  tolerance: number
}

export interface Plan {
  /** Inside an odd number of them. */
  rings: Point2[][]
  /** Each gets a node, so that the solids pass through the logs. */
  holes: Point2[]
  profileAt: ProfileAt
  tolerance?: number
  /** For a picture: refining stops at about this many nodes, wherever it has got to. */
  budget?: number
}

export function edgeKey(first: number, second: number): number {
  return Math.min(first, second) * 2 ** 20 + Math.max(first, second)
}

export function edgesOf([a, b, c]: number[]): [number, number][] {
  return [
    [a, b],
    [b, c],
    [c, a],
  ]
}

class Refinement {
  readonly nodes: Point2[]
  readonly profiles: UnitProfile[] = []
  triangles: number[][] = []
  readonly #plan: Plan
  readonly #spacing: number
  readonly #placed = new Map<string, number>()
  /** The pieces of the rings, each of which must be an edge. */
  readonly #rim = new Map<number, [number, number]>()
  readonly #middles = new Map<number, ReturnType<typeof misfitOf> & { profile: UnitProfile }>()

  constructor(plan: Plan) {
    this.#plan = plan
    const extent = extentOfLines(plan.rings)
    const [west, south, east, north] = extent
    const spacing = (this.#spacing = Math.max(
      Math.sqrt(((east - west) * (north - south)) / FIRST_CELLS),
      longerSide(extent) / 300,
    ))
    // Far corners keep the rings off the hull, where nodes in a line make slivers.
    this.nodes = cornersOfExtent(widened(extent, longerSide(extent)))
    const closed = plan.rings.map((ring) => [...ring, ring[0]])
    for (const ring of closed) {
      for (let at = 1; at < ring.length; at++) {
        const [from, to] = [ring[at - 1], ring[at]]
        const steps = Math.ceil(planDistance(from, to) / spacing)
        const nodes = range(steps + 1).map((step) => this.#add(pointBetween(from, to, step / steps || 0)))
        for (let step = 0; step < steps; step++) this.#addRim(nodes[step], nodes[step + 1])
      }
    }
    const lattice = range(south, north, 0.87 * spacing).flatMap((y, row) =>
      range(west + ((row % 2) * spacing) / 2, east, spacing).map((x): Point2 => [x, y]),
    )
    const addClear = (points: Point2[], gap: number): void => {
      for (const point of points)
        if (this.#isInside(point) && closed.every((ring) => Math.abs(nearestOnLine(ring, point).offset) > gap))
          this.#add(point)
    }
    addClear(
      inOrderOfPlace(plan.holes, ([x, y]) => ({ x, y })),
      spacing / 100,
    )
    addClear(lattice, spacing / 3)
    this.#triangulate()
  }

  /** Cuts the worst edge of each triangle that is out by more than the tolerance, and says whether any was. */
  refine(tolerance: number, forVolumes: boolean): boolean {
    const volumes = forVolumes ? this.#volumes() : undefined
    const cuts = new Map<number, [number, number]>()
    this.#askMiddles(tolerance)
    for (const triangle of this.triangles) {
      let [worst, most] = [undefined as [number, number] | undefined, 1]
      for (const edge of edgesOf(triangle)) {
        const excess = this.#excess(edge, tolerance, volumes)
        if (excess > most) [worst, most] = [edge, excess]
      }
      if (worst) cuts.set(edgeKey(...worst), worst)
    }
    const before = this.nodes.length
    for (const edge of cuts.values()) this.#cut(edge)
    if (this.nodes.length > MOST_NODES) {
      throw new UserError(
        'too-large',
        `Solids within ${tolerance} would pass the limit of ${formatCount(MOST_NODES)} nodes in plan.`,
        {
          fixes: [{ input: { tolerance: 2 * tolerance } }],
        },
      )
    }
    if (this.nodes.length > before) this.#triangulate()
    return this.nodes.length > before
  }

  #shortestCut(tolerance: number): number {
    return Math.min(SHORTEST_EDGE * tolerance, this.#spacing / 2)
  }

  /** At each new edge that is long enough to cut. The model answers soonest about neighbours one after another. */
  #askMiddles(tolerance: number): void {
    const least = Math.min(this.#shortestCut(tolerance), this.#spacing / 16)
    const edges = new Map<number, Place & { a: number; b: number }>()
    for (const triangle of this.triangles) {
      for (const [a, b] of edgesOf(triangle)) {
        if (this.#middles.has(edgeKey(a, b)) || edges.has(edgeKey(a, b)) || this.#lengthOf(a, b) < least) continue
        const [x, y] = pointBetween(this.nodes[a], this.nodes[b], 0.5)
        edges.set(edgeKey(a, b), { x, y, a, b })
      }
    }
    for (const { x, y, a, b } of inOrderOfPlace([...edges.values()], (middle) => middle)) {
      const profile = this.#plan.profileAt(x, y)
      this.#middles.set(edgeKey(a, b), { profile, ...misfitOf(this.profiles[a], profile, this.profiles[b]) })
    }
  }

  /** Over 1 where an edge needs cutting. */
  #excess([a, b]: [number, number], tolerance: number, volumes?: Map<number, number>): number {
    const middle = this.#middles.get(edgeKey(a, b))
    if (!middle) return 0
    const [{ level, thickness }, length] = [middle, this.#lengthOf(a, b)]
    let excess = length > this.#shortestCut(tolerance) ? level / tolerance : 0
    for (const [unit, error] of volumes ? thickness : [])
      excess = Math.max(excess, (error * length ** 2) / (VOLUME_SHARE * (volumes?.get(unit) ?? Infinity)))
    // Of edges that are all out, the longest keeps triangles well shaped.
    return excess > 1 ? 1 + length : excess
  }

  #volumes(): Map<number, number> {
    const areas = new Float64Array(this.nodes.length)
    for (const triangle of this.triangles) {
      const [a, b, c] = triangle.map((node) => this.nodes[node])
      for (const node of triangle) areas[node] += twiceArea(a, b, c) / 6
    }
    const volumes = new Map<number, number>()
    this.profiles.forEach(({ units, levels }, node) =>
      units.forEach((unit, at) =>
        volumes.set(unit, (volumes.get(unit) ?? 0) + areas[node] * (levels[at] - levels[at + 1])),
      ),
    )
    const least = LEAST_UNIT * sum(volumes.values())
    return new Map(Array.from(volumes, ([unit, volume]) => [unit, Math.max(volume, least)]))
  }

  #lengthOf(a: number, b: number): number {
    return Math.sqrt((this.nodes[a][0] - this.nodes[b][0]) ** 2 + (this.nodes[a][1] - this.nodes[b][1]) ** 2)
  }

  #isInside([x, y]: Point2): boolean {
    return isInside(this.#plan.rings, x, y)
  }

  /** A place within a centimetre or so of a node is that node. */
  #add([x, y]: Point2, profile?: UnitProfile): number {
    return remembered(this.#placed, `${Math.round(100 * x)} ${Math.round(100 * y)}`, () => {
      this.profiles[this.nodes.length] = profile ?? this.#plan.profileAt(x, y)
      return this.nodes.push([x, y]) - 1
    })
  }

  #addRim(a: number, b: number): void {
    if (a !== b) this.#rim.set(edgeKey(a, b), [a, b])
  }

  #cut([a, b]: [number, number]): void {
    const middle = this.#add(pointBetween(this.nodes[a], this.nodes[b], 0.5), this.#middles.get(edgeKey(a, b))?.profile)
    if (this.#rim.delete(edgeKey(a, b))) for (const end of [a, b]) this.#addRim(end, middle)
  }

  #triangulate(): void {
    for (;;) {
      const [x, y] = [0, 1].map((axis) => Float64Array.from(this.nodes, (node) => node[axis]))
      const { count, corners } = triangulate(x, y)
      const missing = new Map(this.#rim)
      corners.forEach((corner, at) => missing.delete(edgeKey(corner, corners[at % 3 === 2 ? at - 2 : at + 1])))
      const before = this.nodes.length
      for (const edge of missing.values()) if (this.#lengthOf(...edge) > 0.05) this.#cut(edge)
      if (this.nodes.length > before) continue
      this.triangles = range(count)
        .map((at) => [corners[3 * at], corners[3 * at + 2], corners[3 * at + 1]])
        .filter(
          ([a, b, c]) => Math.min(a, b, c) > 3 && this.#isInside([(x[a] + x[b] + x[c]) / 3, (y[a] + y[b] + y[c]) / 3]),
        )
      return
    }
  }
}

export function meshPlan(plan: Plan, progress: Progress): PlanMesh {
  const refinement = new Refinement(plan)
  const { tolerance: given, budget = Infinity } = plan
  const steps = given === undefined ? TOLERANCES : [...TOLERANCES.filter((step) => step > given), given]
  let tolerance = steps[0]
  for (const [at, step] of steps.entries()) {
    if (given === undefined && at > 0 && refinement.nodes.length > ENOUGH_NODES + plan.holes.length) break
    tolerance = step
    do progress(at / steps.length)
    while (refinement.nodes.length < budget && refinement.refine(step, false))
  }
  while (budget === Infinity && refinement.refine(tolerance, true)) progress(1)
  const { nodes, profiles, triangles } = refinement
  return { nodes, profiles, triangles, tolerance }
}
