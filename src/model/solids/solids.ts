// Closed solids from a model's profiles. Each contact is one set of faces, which the units on its two sides share.
import { mean } from 'd3-array'
import { stageOf, type Progress } from '../../common/progress.ts'
import { remembered } from '../../common/remembered.ts'
import { pointBetween } from '../../geometry/polyline.ts'
import { compactMesh, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { contactLines, correlate, type ContactLine } from './correlation.ts'
import { edgeKey, edgesOf, meshPlan, type Plan, type PlanMesh } from './plan-mesh.ts'
import { AIR, BENEATH, topOf } from './profile.ts'

export interface UnitSolid {
  unit: number
  mesh: TriangleMesh
  /** Its highest surface, wherever it is present. */
  top: TriangleMesh
}

/** Lines that share vertices. */
function connected(lines: ContactLine[]): ContactLine[][] {
  const parents = new Map<number, number>()
  const rootOf = (vertex: number): number => (parents.has(vertex) ? rootOf(parents.get(vertex) as number) : vertex)
  for (const { from, to } of lines) if (rootOf(from) !== rootOf(to)) parents.set(rootOf(from), rootOf(to))
  return [...Map.groupBy(lines, ({ from }) => rootOf(from)).values()]
}

class Faces {
  readonly points: number[] = []
  readonly byUnit = new Map<number, number[]>()
  readonly #mesh: PlanMesh
  readonly #starts: number[]

  constructor(mesh: PlanMesh) {
    this.#mesh = mesh
    this.#starts = mesh.profiles.map(({ levels }, node) => levels.map((z) => this.#point(...mesh.nodes[node], z))[0])
  }

  /** The contacts along an edge. On the rim, which has the solids on its left, it makes their walls too. */
  linesAlong(a: number, b: number, isRim: boolean): ContactLine[] {
    const { nodes, profiles } = this.#mesh
    const correlation = correlate(profiles[a], profiles[b])
    const made = new Map<number, number>()
    const halfWay = (level: number): number =>
      remembered(made, level, () => this.#point(...pointBetween(nodes[a], nodes[b], 0.5), correlation.levels[level]))
    for (const [side, node] of isRim ? [a, b].entries() : []) {
      profiles[node].units.forEach((unit, bed) => {
        const [top, first, last] = [this.#starts[node] + bed, ...correlation.crossings[side].slice(bed, bed + 2)]
        const face = (p: number, q: number): void =>
          side === 0 ? this.#face(unit, top, p, q) : this.#face(unit, top, q, p)
        face(top + 1, halfWay(last))
        for (let level = last; level > first; level--) face(halfWay(level), halfWay(level - 1))
      })
    }
    return contactLines([profiles[a], profiles[b]], correlation, [this.#starts[a], this.#starts[b]], halfWay, !isRim)
  }

  /** Spans lines that join up around a triangle: with one face if it can, and otherwise with a fan about their middle. */
  span(lines: ContactLine[]): void {
    const [{ from, to, above, below }] = lines
    if (lines.length === 3 && lines.every((line) => line.above === above && line.below === below)) {
      return this.#contact(
        lines[0],
        lines.map((line) => line.from).find((vertex) => vertex !== from && vertex !== to) as number,
      )
    }
    const [ground, base] = [lines.filter((line) => line.above === AIR), lines.filter((line) => line.below === BENEATH)]
    const middle = this.#middleOf([ground, base, lines].find(({ length }) => length > 0) as ContactLine[])
    if (ground.length === 0 || base.length === 0) return lines.forEach((line) => this.#contact(line, middle))
    // A contact runs from the ground to the base. Each keeps its own middle, and the contact spans between the two.
    const foot = this.#middleOf(base)
    for (const line of lines) {
      this.#contact(line, line.below === BENEATH ? foot : middle)
      const next = line.below === BENEATH ? base.find((other) => other.from === line.to) : undefined
      if (next && next.above !== line.above)
        this.#contact({ from: line.to, to: middle, above: line.above, below: next.above }, foot)
    }
  }

  #middleOf(lines: ContactLine[]): number {
    const [x, y, z] = [0, 1, 2].map(
      (axis) =>
        mean(lines, ({ from, to }) => (this.points[3 * from + axis] + this.points[3 * to + axis]) / 2) as number,
    )
    return this.#point(x, y, z)
  }

  #point(x: number, y: number, z: number): number {
    return this.points.push(x, y, z) / 3 - 1
  }

  #contact({ from, to, above, below }: ContactLine, apex: number): void {
    this.#face(below, from, to, apex)
    this.#face(above, to, from, apex)
  }

  #face(unit: number, a: number, b: number, c: number): void {
    if (unit >= 0) remembered(this.byUnit, unit, () => []).push(a, b, c)
  }
}

function topSurface({ nodes, profiles, triangles }: PlanMesh, unit: number): TriangleMesh {
  const points = nodes.flatMap((node, at) => [...node, profiles[at] ? topOf(profiles[at], unit) : NaN])
  return compactMesh(
    points,
    triangles.filter((corners) => corners.every((node) => !Number.isNaN(points[3 * node + 2]))).flat(),
  )
}

export function buildSolids(plan: Plan, progress: Progress): { solids: UnitSolid[]; tolerance: number } {
  const mesh = meshPlan(plan, stageOf(progress, 0, 0.7))
  const faces = new Faces(mesh)
  const uses = new Map<number, number>()
  for (const edge of mesh.triangles.flatMap(edgesOf)) uses.set(edgeKey(...edge), (uses.get(edgeKey(...edge)) ?? 0) + 1)
  // The triangle on the other side of an edge goes along it the other way.
  const waiting = new Map<number, ContactLine[]>()
  mesh.triangles.forEach((triangle, at) => {
    if (at % 1000 === 0) progress(0.7 + (0.3 * at) / mesh.triangles.length)
    const around = edgesOf(triangle).flatMap(([a, b]) => {
      const key = edgeKey(a, b)
      const met = waiting.get(key)
      if (!met) return remembered(waiting, key, () => faces.linesAlong(a, b, uses.get(key) === 1))
      waiting.delete(key)
      return met.map(({ from, to, above, below }) => ({ from: to, to: from, above, below }))
    })
    for (const lines of connected(around)) faces.span(lines)
  })
  const solids = [...faces.byUnit]
    .sort(([a], [b]) => a - b)
    .map(([unit, triangles]) => ({ unit, mesh: compactMesh(faces.points, triangles), top: topSurface(mesh, unit) }))
  return { solids, tolerance: mesh.tolerance }
}
