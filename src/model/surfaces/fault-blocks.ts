// Faults cut a column into pieces. Each piece shows the same unfaulted surfaces, moved up or down with its block.
import { max, range } from 'd3-array'
import { Random } from '../../common/random.ts'
import { FaultSurface, type Fault, type FaultVariation } from '../../faults/fault-surface.ts'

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
  /** The mean movement of each surface. */
  rises: number[][]
  /** The most that any variation drops a surface, and differs in place, in strike and in lean. */
  drop: number
  swing: number
  slant: number
  tilt: number
  /** A block's number is the sum of these for its faults. There can be too many faults to give each a bit. */
  mark: number
}

function variedFault(surfaces: FaultSurface[], horizons: string[], random: Random): VariedFault {
  const rises = surfaces.map((surface) => horizons.map((horizon) => surface.riseOf(horizon)))
  const most = (valueOf: (surface: FaultSurface, at: number) => number): number => max(surfaces, valueOf) ?? 0
  return {
    surfaces,
    rises,
    drop: most(({ variation }, at) => -Math.min(0, ...rises[at]) * Math.max(...variation.shares)),
    swing: most(({ variation }) => Math.abs(variation.shift) + Math.abs(variation.bow)),
    slant: most(({ variation }) => Math.abs(variation.slant)),
    tilt: most(({ lean }) => Math.abs(lean - surfaces[0].lean)),
    mark: random.below(2 ** 20) * 2 ** 20 + random.below(2 ** 20) + 1,
  }
}

/** 1 where a point is in the hanging wall of every variation, -1 where it is in none, and otherwise 0. */
function sureSide({ surfaces, swing, slant, tilt }: VariedFault, x: number, y: number, z: number): number {
  const fitted = surfaces[0]
  const { level, side } = fitted.fault
  const offset = side * fitted.offsetOf(x, y, z)
  const doubt = swing + slant * Math.abs(fitted.locate(x, y).along - fitted.frame.length / 2) + tilt * Math.abs(level - z)
  return Math.abs(offset) > doubt ? Math.sign(offset) : 0
}

function move(piece: BlockPiece, { surfaces, rises, mark }: VariedFault, variant: number, x: number, y: number): void {
  const share = surfaces[variant].shareAt(x, y)
  if (share === 0) return
  piece.block += mark
  const { movements } = piece
  const own = rises[variant]
  for (let surface = 0; surface < own.length; surface++) movements[surface] += share * own[surface]
}

export class FaultBlocks {
  readonly #faults: VariedFault[]
  readonly #unfaulted: BlockPiece[]

  /** `variations` are by fault, and `horizons` has the name by which the faults know each surface. */
  constructor(faults: Fault[], variations: FaultVariation[][], horizons: string[]) {
    const [fitted, random] = [FaultSurface.of(faults), new Random(1)]
    const varied = range(variations[0]?.length ?? 0).map((variant) =>
      FaultSurface.varied(fitted, variations.map((own) => own[variant])),
    )
    this.#faults = fitted.map((own, at) => variedFault([own, ...varied.map((all) => all[at])], horizons, random))
    this.#unfaulted = [{ top: Infinity, base: -Infinity, block: 0, movements: horizons.map(() => 0) }]
  }

  /**
   * Gives a column's pieces, from the top down: for the fitted faults at 0, and for their variations from 1. A fault
   * that passes over the ground, or under wherever the `lowest` surface could drop to, makes no cut.
   */
  cut(x: number, y: number, ground: number, lowest: () => number): (variant: number) => BlockPiece[] {
    if (this.#faults.length === 0) return () => this.#unfaulted
    let floor = Math.min(lowest(), ground - 1e-6)
    for (const { surfaces, drop } of this.#faults) floor -= drop * surfaces[0].locate(x, y).fade
    // Most faults are far away, and move the whole column or none of it.
    const [near, far]: VariedFault[][] = [[], []]
    for (const fault of this.#faults) {
      const sides = sureSide(fault, x, y, ground) + sureSide(fault, x, y, floor)
      if (sides === 2 && fault.surfaces[0].fault.endsAgainst.length === 0) far.push(fault)
      else if (sides > -2) near.push(fault)
    }
    const known: BlockPiece[][] = []
    const piecesOf = (variant: number): BlockPiece[] => {
      const whole = { top: Infinity, base: -Infinity, block: 0, movements: this.#unfaulted[0].movements.slice() }
      for (const fault of far) move(whole, fault, variant, x, y)
      if (near.length === 0) return [whole]
      const levels = near.map(({ surfaces }) => surfaces[variant].levelAt(x, y))
      const cuts = levels.filter((level) => level < ground && level > floor).sort((a, b) => b - a)
      const pieces: BlockPiece[] = []
      for (let at = 0; at <= cuts.length; at++) {
        const middle = ((at > 0 ? cuts[at - 1] : ground) + (at < cuts.length ? cuts[at] : floor)) / 2
        const piece = { top: Infinity, base: -Infinity, block: whole.block, movements: whole.movements.slice() }
        for (const fault of near)
          if (fault.surfaces[variant].isInHangingWall(x, y, middle)) move(piece, fault, variant, x, y)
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
