import { remoteness } from '../../boreholes/check/positions.ts'
import type { Hole } from '../../boreholes/holes.ts'
import { holeTracks } from '../../drawing/scene/hole-tracks.ts'
import type { Bounds } from '../../geometry/extent.ts'
import { outlyingCollars } from '../../model/outlying-collars.ts'
import type { Surroundings } from './surroundings.ts'

function boundsOf(lists: ArrayLike<number>[], counts: (x: number, y: number) => boolean): Bounds | null {
  const { low, high }: Bounds = { low: [Infinity, Infinity, Infinity], high: [-Infinity, -Infinity, -Infinity] }
  for (const list of lists) {
    for (let at = 0; at < list.length; at += 3) {
      if (!counts(list[at], list[at + 1])) continue
      for (let axis = 0; axis < 3; axis++) {
        low[axis] = Math.min(low[axis], list[at + axis])
        high[axis] = Math.max(high[axis], list[at + axis])
      }
    }
  }
  return low[0] <= high[0] ? { low, high } : null
}

/** Around the logs and picks, but for the holes whose mistyped collars would shrink all the rest to a speck. */
export function sceneBounds({ holes, picks, inputs }: Surroundings): { bounds: Bounds | null; strays: string[] } {
  const placeOf = ({ path: { collar } }: Hole): { x: number; y: number } => ({ x: collar[0], y: collar[1] })
  const whyFar = remoteness(holes.map(placeOf))
  const farOff = holes.filter((hole) => whyFar(placeOf(hole)))
  const outlying = [...outlyingCollars({ holes, metre: inputs.metre })]
  const without = (left: Hole[]): Bounds | null => {
    const leftOut = new Set(left)
    const places = new Set(left.map(({ path: { collar } }) => `${collar[0]} ${collar[1]}`))
    const { collars, bases } = holeTracks(holes.filter((hole) => !leftOut.has(hole)))
    const eastings = new Set(left.map(({ path }) => path.collar[0]))
    const lists = [collars, bases, ...picks.map(({ points }) => points)]
    return boundsOf(lists, (x, y) => !(eastings.has(x) && places.has(`${x} ${y}`)))
  }
  const usual = without([...farOff, ...outlying])
  if (!usual || outlying.length === 0) return { bounds: usual, strays: farOff.map(({ id }) => id) }
  // A collar on a knoll or a drill floor costs the view little.
  const [low, high] = [usual.low[2], usual.high[2]]
  const adrift = outlying.filter(({ path: { collar } }) => Math.max(collar[2] - high, low - collar[2]) > high - low)
  const strays = [...new Set([...farOff, ...adrift])]
  return { bounds: without(strays), strays: strays.map(({ id }) => id) }
}
