import KDBush from 'kdbush'
import { extent, median, quantile } from 'd3-array'
import { formatCount, formatNumber } from '../../common/text.ts'
import { looseKey } from '../../common/words.ts'
import type { Collar, Stored, StoredPick } from '../records.ts'
import type { Problem } from './problems.ts'

/** Far off is this many times as far from the middle as most of the data lies. */
const FAR_TIMES = 10
const NEVER_FAR = 500
const SAME_PLACE = 0.05

interface Position {
  x: number
  y: number
}

/** Says why a position is far from these, or nothing if it is not. */
export function remoteness(positions: Position[]): (position: Position) => string | undefined {
  const step = Math.ceil(positions.length / 20_000)
  const some = positions.filter((_, index) => index % step === 0)
  const middle = { x: median(some, ({ x }) => x) ?? 0, y: median(some, ({ y }) => y) ?? 0 }
  const away = ({ x, y }: Position): number => Math.hypot(x - middle.x, y - middle.y)
  // Among a handful of holes, one stray is already a large share.
  const limit = Math.max(NEVER_FAR, FAR_TIMES * (quantile(some, some.length < 12 ? 0.5 : 0.8, away) ?? 0))
  return ({ x, y }) => {
    if (away({ x, y }) <= limit) return undefined
    const hint = away({ x: y, y: x }) <= limit ? ' Its x and y seem to be swapped.' : ''
    return `${x}, ${y} is ${formatCount(Math.round(away({ x, y })))} from the middle of the site.${hint}`
  }
}

/** "BH-01" and "bh1" are likely one hole. */
export function looseId(holeId: string): string {
  return looseKey(holeId).replace(/(?<!\d)0+(?=\d)/g, '')
}

export function* checkCollars(collars: Stored<Collar>[]): Generator<Problem> {
  const whyFar = remoteness(collars)
  const index = new KDBush(collars.length)
  for (const { x, y } of collars) index.add(x, y)
  index.finish()
  const namesakes = Map.groupBy(collars, ({ holeId }) => looseId(holeId))
  const twins = new Map<number, Collar>()
  for (const [at, collar] of collars.entries()) {
    const { id: row, holeId, x, y, z, ground } = collar
    const problem = (kind: Problem['kind'], message: string): Problem => ({
      kind,
      holeId,
      layer: 'collars',
      row,
      message: `${holeId}: ${message}`,
    })
    const [far, twin, namesake] = [whyFar(collar), twins.get(at), namesakes.get(looseId(holeId))?.[0]]
    if (far) yield problem('far-off', far)
    if (z === null && ground === null) yield problem('no-level', 'it has no elevation, so the models leave it out.')
    if (twin) yield problem('duplicate-hole', `it is in the same place as ${twin.holeId}.`)
    else for (const other of index.within(x, y, SAME_PLACE)) twins.set(other, collar)
    if (namesake && namesake !== collar && namesake !== twin)
      yield problem('duplicate-hole', `its ID is nearly that of ${namesake.holeId}.`)
  }
}

/** A formation top lies where its hole does, which is checked with the collars. */
export function* checkPicks(picks: Stored<StoredPick>[]): Generator<Problem> {
  for (const [horizon, own] of Map.groupBy(picks, (pick) => pick.horizon)) {
    const whyFar = remoteness(own)
    own.sort((a, b) => a.x - b.x || a.y - b.y)
    for (const [at, pick] of own.entries()) {
      const { id: row, holeId, x, y, z } = pick
      const [far, twin] = [pick.keeps === null && whyFar(pick), own[at - 1]]
      const where = { holeId: holeId ?? undefined, layer: 'picks', row }
      if (far) yield { kind: 'far-off', ...where, message: `${horizon}: the pick at ${far}` }
      if (twin?.x === x && twin.y === y && twin.z !== z) {
        yield {
          kind: 'repeated-pick',
          ...where,
          message: `${horizon}: at ${holeId ?? `${x}, ${y}`} it is at both ${twin.z} and ${z}.`,
        }
      }
    }
  }
}

/** What a terrain model of level ground may be out by. */
const TERRAIN_ERROR_METRES = 2

/** The ground at a collar lies among the terrain's levels within half a cell of it, give or take the terrain's error. */
export function* checkAgainstTerrain(
  collars: Stored<Collar>[],
  levelAt: (x: number, y: number) => number,
  cell: number,
  metre: number,
): Generator<Problem> {
  const steps = [-cell / 2, 0, cell / 2]
  for (const { id: row, holeId, x, y, z, ground } of collars) {
    const [level, here] = [ground ?? z ?? NaN, levelAt(x, y)]
    const [low = NaN, high = NaN] = extent(steps.flatMap((east) => steps.map((north) => levelAt(x + east, y + north))))
    if (!(Math.max(level - high, low - level) > TERRAIN_ERROR_METRES * metre) || Number.isNaN(here)) continue
    const gap = `${formatNumber(Math.abs(level - here))} ${level > here ? 'above' : 'below'}`
    yield {
      kind: 'off-terrain',
      holeId,
      layer: 'collars',
      row,
      message: `${holeId}: its level, ${level}, is ${gap} the terrain.`,
    }
  }
}
