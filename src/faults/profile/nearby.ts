import { oncePerObject } from '../../common/remembered.ts'
import { towards, type Point2, type Points } from '../../geometry/points.ts'
import KDBush from 'kdbush'
import { LineFrame } from '../line-frame.ts'

const PICKS_A_SIDE = 16
/** A plane and a changing step take five picks; the rest show the noise. */
const FEWEST_PICKS = 8
/** The search for picks on an empty side ends once it has passed so many on the other. */
const MOST_SEARCHED = 200

const indexOf = oncePerObject(({ x, y }: Points): KDBush => {
  const index = new KDBush(x.length)
  for (let pick = 0; pick < x.length; pick++) index.add(x[pick], y[pick])
  return index.finish()
})

/** The distance within which a place has `count` picks, or all that there are. */
function reachOf(points: Points, [x, y]: Point2, count: number): number {
  const wanted = Math.min(count, points.x.length)
  const distanceTo = (pick: number): number => Math.sqrt((points.x[pick] - x) ** 2 + (points.y[pick] - y) ** 2)
  let radius = Math.max(distanceTo(0), distanceTo(points.x.length - 1)) / Math.sqrt(points.x.length)
  let found = indexOf(points).within(x, y, radius)
  while (found.length < wanted) found = indexOf(points).within(x, y, (radius *= 1.6))
  return Float64Array.from(found, distanceTo).sort()[wanted - 1]
}

/** Lengths are in the station's pick spacings. */
export interface NearbyPick {
  pick: number
  /** From the station, in its own straight frame. */
  ahead: number
  aside: number
  /** From the line itself, positive on its right. */
  offset: number
  /** Its elevation above the station's `level`. */
  rise: number
  /** A weight from 1 down to 0. Each side has its own reach, so that a thinly drilled one still counts. */
  closeness: number
}

/** The picks around one place on a line. */
export interface PicksAround {
  at: Point2
  heading: Point2
  /** The typical distance between the picks. */
  spacing: number
  level: number
  picks: NearbyPick[]
}

type Sighting = [pick: number, offset: number, distance: number]

/** The nearest picks on the left of the line, and those on its right. */
function sidesWithin(points: Points, frame: LineFrame, at: Point2, radius: number): Sighting[][] {
  const sides: Sighting[][] = [[], []]
  for (const pick of indexOf(points).within(at[0], at[1], radius)) {
    const { offset } = frame.locate(points.x[pick], points.y[pick])
    sides[Number(offset >= 0)].push([pick, offset, Math.hypot(points.x[pick] - at[0], points.y[pick] - at[1])])
  }
  return sides.map((side) => side.sort((a, b) => a[2] - b[2]).slice(0, PICKS_A_SIDE))
}

/** Null unless there are picks on both sides of the line, and both ahead of the place and behind it. */
export function neighbourhoodAt(points: Points, frame: LineFrame, along: number): PicksAround | null {
  const at = frame.pointAt(along)
  const nearest = Math.min(points.x.length, 2.5 * PICKS_A_SIDE)
  const radius = 1.001 * reachOf(points, at, nearest)
  let sides = sidesWithin(points, frame, at, radius)
  if (sides.some((side) => side.length < PICKS_A_SIDE / 4)) {
    sides = sidesWithin(points, frame, at, 1.001 * reachOf(points, at, MOST_SEARCHED))
  }
  if (sides.some((side) => side.length === 0)) return null
  const spacing = radius * Math.sqrt(Math.PI / nearest)
  const heading = towards(frame.pointAt(along - spacing), frame.pointAt(along + spacing))
  const level = points.z[sides[0][0][0]]
  const picks = sides.flatMap((side) => {
    const reach = Math.max(side[side.length - 1][2], 2 * spacing)
    return side.map(([pick, offset, distance]): NearbyPick => {
      const [east, north] = [(points.x[pick] - at[0]) / spacing, (points.y[pick] - at[1]) / spacing]
      return {
        pick,
        ahead: east * heading[0] + north * heading[1],
        aside: east * heading[1] - north * heading[0],
        offset: offset / spacing,
        rise: points.z[pick] - level,
        closeness: Math.exp(-2 * (distance / reach) ** 2),
      }
    })
  })
  const surrounded = picks.some(({ ahead }) => ahead > 0) && picks.some(({ ahead }) => ahead < 0)
  return surrounded && picks.length >= FEWEST_PICKS ? { at, heading, spacing, level, picks } : null
}
