// Faults cut a column into pieces. Each piece shows the same unfaulted surfaces, moved up or down with its block.
import { max, range } from 'd3-array'
import { Random } from '../../common/random.ts'
import { FaultSurface, type Fault, type FaultVariation, type FaultPlace } from '../../faults/fault-surface.ts'
import type { Pile } from './pile.ts'

export interface BlockPiece {
  top: number
  base: number
  /** Pieces in the same hanging walls have the same number; 0 for none. */
  block: number
  /** How far each surface has risen by the fitted throws, and how much farther in this variation. */
  movements: number[]
  errors: number[]
}

/** In spacings of the holes. Farther from a fault they fix each surface's level, whatever its throw may be. */
const DOUBT_REACH = 1.5

/** One fault as fitted, and then in each of its variations. */
interface VariedFault {
  surfaces: FaultSurface[]
  /** For each of those, its mean movement of each surface. */
  rises: number[][]
  /** The places in the list of the faults that it ends against. */
  bounds: number[]
  /** The most that any variation drops a surface, and differs in place, in strike and in lean. */
  drop: number
  swing: number
  slant: number
  tilt: number
  /** A block's number is the sum of these for its faults. There can be too many faults to give each a bit. */
  mark: number
}

function variedFault(surfaces: FaultSurface[], all: Fault[], horizons: string[], random: Random): VariedFault {
  const rises = surfaces.map((surface) => horizons.map((horizon) => surface.riseOf(horizon)))
  const most = (valueOf: (surface: FaultSurface, at: number) => number): number => max(surfaces, valueOf) ?? 0
  return {
    surfaces,
    rises,
    bounds: range(all.length).filter((at) => surfaces[0].fault.endsAgainst.some(({ id }) => id === all[at].id)),
    drop: most(({ variation }, at) => -Math.min(0, ...rises[at]) * Math.max(...variation.shares)),
    swing: most(({ variation }) => Math.abs(variation.shift) + Math.abs(variation.bow)),
    slant: most(({ variation }) => Math.abs(variation.slant)),
    tilt: most(({ lean }) => Math.abs(lean - surfaces[0].lean)),
    mark: random.below(2 ** 20) * 2 ** 20 + random.below(2 ** 20) + 1,
  }
}

/** 1 where a stretch of a column is in the hanging wall of every variation, -1 where it is in none, and otherwise 0. */
function sureSide({ surfaces, swing, slant, tilt }: VariedFault, place: FaultPlace, top: number, base: number): number {
  const { fault, frame, lean } = surfaces[0]
  const offset = fault.side * (place.offset - lean * (fault.level - (top + base) / 2))
  const leaning = (Math.abs(lean) * (top - base)) / 2 + tilt * Math.max(top - fault.level, fault.level - base)
  return Math.abs(offset) > swing + slant * Math.abs(place.along - frame.length / 2) + leaning ? Math.sign(offset) : 0
}

/** How much of the error of a fault's throw shows at a place: all of it over the fault, and none at `reach` from that. */
function doubtAt({ fault, lean }: FaultSurface, { offset }: FaultPlace, reach: number): number {
  const [low, high] = fault.levels
  const away = Math.abs(offset - lean * (fault.level - (low + high) / 2)) - (Math.abs(lean) * (high - low)) / 2
  return away < reach ? (1 - (Math.max(0, away) / reach) ** 2) ** 2 : 0
}

function addScaled(totals: number[], values: number[], factor: number): void {
  for (let at = 0; factor !== 0 && at < totals.length; at++) totals[at] += factor * values[at]
}

export class FaultBlocks {
  readonly #faults: VariedFault[]
  readonly #unfaulted: BlockPiece[]
  readonly #doubtReach: number

  /** `variations` are by fault. */
  constructor(faults: Fault[], variations: FaultVariation[][], { horizons, spacing }: Pile) {
    const [fitted, random] = [FaultSurface.of(faults), new Random(1)]
    const varied = range(variations[0]?.length ?? 0).map((variant) =>
      FaultSurface.varied(
        fitted,
        variations.map((own) => own[variant]),
      ),
    )
    this.#faults = fitted.map((own, at) =>
      variedFault([own, ...varied.map((all) => all[at])], faults, horizons, random),
    )
    const none = horizons.map(() => 0)
    this.#unfaulted = [{ top: Infinity, base: -Infinity, block: 0, movements: none, errors: none }]
    this.#doubtReach = DOUBT_REACH * spacing
  }

  /**
   * Gives a column's pieces, from the top down: for the fitted faults at 0, and for their variations from 1. A fault
   * that passes over the ground, or under wherever the `lowest` surface could drop to, makes no cut.
   */
  cut(x: number, y: number, ground: number, lowest: () => number): (variant: number) => BlockPiece[] {
    if (this.#faults.length === 0) return () => this.#unfaulted
    const faults = this.#faults
    const places = faults.map(({ surfaces }) => surfaces[0].locate(x, y))
    let floor = Math.min(lowest(), ground - 1e-6)
    for (let at = 0; at < faults.length; at++) floor -= faults[at].drop * places[at].fade
    // Most faults are far away, and move the whole column or none of it.
    const sides = faults.map((fault, at) => sureSide(fault, places[at], ground, floor))
    const [none] = this.#unfaulted
    const whole = { ...none, movements: none.movements.slice() }
    const near: (VariedFault & { share: number; doubt: number })[] = []
    for (let at = 0; at < faults.length; at++) {
      if (sides[at] < 0 || (sides[at] > 0 && places[at].fade === 0)) continue
      const { surfaces, rises, bounds, mark } = faults[at]
      const [share, doubt] = [surfaces[0].shareAt(x, y), doubtAt(surfaces[0], places[at], this.#doubtReach)]
      if (sides[at] === 0 || doubt > 0 || bounds.some((other) => sides[other] === 0))
        near.push({ ...faults[at], share, doubt })
      else if (share > 0 && surfaces[0].reaches(x, y, ground)) {
        whole.block += mark
        addScaled(whole.movements, rises[0], share)
      }
    }
    const uncut = [whole]
    if (near.length === 0) return () => uncut
    const known: BlockPiece[][] = []
    const pieceAround = (level: number, variant: number): BlockPiece => {
      const piece = { ...whole, movements: whole.movements.slice(), errors: none.errors.slice() }
      for (const { surfaces, rises, mark, share, doubt } of near) {
        if (share === 0 || !surfaces[variant].isInHangingWall(x, y, level)) continue
        piece.block += mark
        addScaled(piece.movements, rises[0], share)
        if (variant === 0) continue
        addScaled(piece.errors, rises[variant], doubt * surfaces[variant].shareAt(x, y))
        addScaled(piece.errors, rises[0], -doubt * share)
      }
      return piece
    }
    const piecesOf = (variant: number): BlockPiece[] => {
      const levels = near.map(({ surfaces }) => surfaces[variant].levelAt(x, y))
      const cuts = levels.filter((level) => level < ground && level > floor).sort((a, b) => b - a)
      const pieces: BlockPiece[] = []
      for (let at = 0; at <= cuts.length; at++) {
        const piece = pieceAround(
          ((at > 0 ? cuts[at - 1] : ground) + (at < cuts.length ? cuts[at] : floor)) / 2,
          variant,
        )
        const above = pieces.at(-1)
        if (piece.block === above?.block) continue
        if (above) piece.top = above.base = cuts[at - 1]
        pieces.push(piece)
      }
      return pieces
    }
    return (variant) => (known[variant] ??= piecesOf(variant))
  }
}
