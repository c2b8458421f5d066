import { OUTSIDE, nextSide, oppositeSide, type Triangulation } from '../../geometry/triangulation.ts'
import type { StepDetection } from '../step/detect.ts'

/** A chain may pass so many unflagged triangles in a row, if they reach this share of the threshold. */
const BRIDGE = { triangles: 4, share: 0.4 }
/** Of the threshold: how likely an edge must be to start a chain, and to carry one on. */
const [SEED_SHARE, FOLLOW_SHARE] = [0.7, 0.25]

/** An edge that a fault passes through, between a pick on its upthrown side and one on its downthrown side. */
export interface CutEdge {
  up: number
  down: number
  /** How far from `up` to `down` the detector places the fault. */
  share: number
  /** That the fault passes through it. */
  probability: number
  /** The triangles before and after it, either of which may be `OUTSIDE`. */
  behind: number
  ahead: number
}

/** Walks through the triangles with the downthrown side on the right, so it never strays on to an opposite fault. */
class Walker {
  readonly #mesh: Triangulation
  readonly #detection: StepDetection
  readonly #threshold: number
  readonly #walked: Uint8Array

  constructor(mesh: Triangulation, detection: StepDetection, threshold: number) {
    this.#mesh = mesh
    this.#detection = detection
    this.#threshold = threshold
    this.#walked = new Uint8Array(3 * mesh.count)
  }

  /** Nothing, if an earlier chain took the seed. */
  chainThrough(seed: number): CutEdge[] {
    if (this.#walked[seed]) return []
    this.#walked[seed] = 1
    const backward = this.#follow(seed, false)
    const forward = this.#follow(oppositeSide(this.#mesh, seed), true)
    return [...backward.toReversed(), this.#edge(seed, true), ...forward]
  }

  /** Enters the triangle that owns `entry`, and goes on through the likelier of its other two sides. */
  #follow(entry: number, forward: boolean): CutEdge[] {
    const edges: CutEdge[] = []
    let kept = 0
    for (let side = entry; side !== OUTSIDE;) {
      const probability = this.#detection.probability[Math.floor(side / 3)] || 0
      if (probability < BRIDGE.share * this.#threshold || edges.length - kept > BRIDGE.triangles) break
      const [first, second] = [nextSide(side), nextSide(nextSide(side))]
      const chances = [this.#chance(first, second, forward), this.#chance(second, first, forward)]
      if (Math.max(...chances) < FOLLOW_SHARE * this.#threshold) break
      const exit = chances[0] > chances[1] ? first : second
      side = oppositeSide(this.#mesh, exit)
      const descending = forward ? exit : side
      if (descending !== OUTSIDE && this.#walked[descending]++) break
      edges.push(descending === OUTSIDE ? this.#edge(exit, false) : this.#edge(descending, true))
      if (probability >= this.#threshold) kept = edges.length
    }
    return edges.slice(0, kept)
  }

  #chance(exit: number, otherExit: number, forward: boolean): number {
    const { descends, probability } = this.#detection
    const descending = forward ? exit : oppositeSide(this.#mesh, exit)
    if (descending !== OUTSIDE) return descends[descending] / 255
    // No triangle owns the reverse of a hull edge: a fault enters by it if not by the other side.
    const other = oppositeSide(this.#mesh, otherExit)
    return probability[Math.floor(exit / 3)] - (other === OUTSIDE ? 0 : descends[other] / 255)
  }

  #edge(side: number, descends: boolean): CutEdge {
    const { corners, neighbours } = this.#mesh
    const [from, to, owner] = [corners[side], corners[nextSide(side)], Math.floor(side / 3)]
    return descends
      ? {
          up: from,
          down: to,
          share: this.#detection.crossing[side] / 255,
          probability: this.#detection.descends[side] / 255,
          behind: owner,
          ahead: neighbours[side],
        }
      : {
          up: to,
          down: from,
          share: 0.5,
          probability: this.#detection.probability[owner],
          behind: OUTSIDE,
          ahead: owner,
        }
  }
}

/** Runs of edges through the flagged triangles, the surest first. */
export function findChains(mesh: Triangulation, detection: StepDetection, threshold: number): CutEdge[][] {
  const { descends, probability } = detection
  const seeds: number[] = []
  for (let side = 0; side < descends.length; side++) {
    if (descends[side] > 255 * SEED_SHARE * threshold && probability[Math.floor(side / 3)] >= threshold)
      seeds.push(side)
  }
  const owner = (side: number): number => probability[Math.floor(side / 3)]
  seeds.sort((a, b) => descends[b] - descends[a] || owner(b) - owner(a))
  const walker = new Walker(mesh, detection, threshold)
  return seeds.map((seed) => walker.chainThrough(seed)).filter((chain) => chain.length > 0)
}
