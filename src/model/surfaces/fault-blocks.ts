// Faults cut a column into pieces. Each piece shows the same unfaulted surfaces, moved up or down with its block.
import { max, range } from 'd3-array'
import { Random } from '../../common/random.ts'
import {
  FaultSurface,
  shareAtPlace,
  type Fault,
  type FaultVariation,
  type FaultPlace,
} from '../../faults/fault-surface.ts'

export interface BlockPiece {
  top: number
  base: number
  /** Pieces in the same hanging walls have the same number; 0 for none. */
  block: number
  /** How far each surface has risen. */
  movements: number[]
}

/** One fault as fitted, and then in each of its variations. */
interface VariedFault {
  surfaces: FaultSurface[]
  /** For each in turn: the mean movement of each surface, and the shares of the profile. */
  rises: number[]
  shares: number[]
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
    rises: rises.flat(),
    shares: surfaces.flatMap(({ variation }) => variation.shares),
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

function move(
  piece: BlockPiece,
  { surfaces, rises, shares, mark }: VariedFault,
  place: FaultPlace,
  variant: number,
): void {
  const share = shareAtPlace(place, shares, (variant * shares.length) / surfaces.length)
  if (share === 0) return
  piece.block += mark
  const { movements } = piece
  for (let surface = 0, at = variant * movements.length; surface < movements.length; surface++)
    movements[surface] += share * rises[at++]
}

export class FaultBlocks {
  readonly #faults: VariedFault[]
  readonly #unfaulted: BlockPiece[]

  /** `variations` are by fault, and `horizons` has the name by which the faults know each surface. */
  constructor(faults: Fault[], variations: FaultVariation[][], horizons: string[]) {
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
    this.#unfaulted = [{ top: Infinity, base: -Infinity, block: 0, movements: horizons.map(() => 0) }]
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
    const [near, far]: number[][] = [[], []]
    for (let at = 0; at < faults.length; at++) {
      if (sides[at] < 0 || (sides[at] > 0 && places[at].fade === 0)) continue
      if (sides[at] === 0 || faults[at].bounds.some((other) => sides[other] === 0)) near.push(at)
      else if (faults[at].surfaces[0].reaches(x, y, ground)) far.push(at)
    }
    const known: BlockPiece[][] = []
    const piecesOf = (variant: number): BlockPiece[] => {
      const whole = { top: Infinity, base: -Infinity, block: 0, movements: this.#unfaulted[0].movements.slice() }
      for (const at of far) move(whole, faults[at], places[at], variant)
      if (near.length === 0) return [whole]
      const levels = near.map((at) => faults[at].surfaces[variant].levelAt(x, y))
      const cuts = levels.filter((level) => level < ground && level > floor).sort((a, b) => b - a)
      const pieces: BlockPiece[] = []
      for (let at = 0; at <= cuts.length; at++) {
        const middle = ((at > 0 ? cuts[at - 1] : ground) + (at < cuts.length ? cuts[at] : floor)) / 2
        const piece = { top: Infinity, base: -Infinity, block: whole.block, movements: whole.movements.slice() }
        for (const own of near)
          if (faults[own].surfaces[variant].isInHangingWall(x, y, middle))
            move(piece, faults[own], places[own], variant)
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
