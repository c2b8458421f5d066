import { least } from 'd3-array'
import { planDistance, type Point2 } from '../../geometry/points.ts'
import { lineBetween, lineLength, nearestOnLine } from '../../geometry/polyline.ts'

function endsOf(line: Point2[]): [start: Point2, end: Point2] {
  return [line[0], line[line.length - 1]]
}

/** What lies of `next` beyond the end of `line`, so that two lines that overlap do not double back. */
function continuation(line: Point2[], next: Point2[]): Point2[] {
  const { along, offset } = nearestOnLine(next, endsOf(line)[1])
  const from = along > 0 ? along + Math.abs(offset) : 0
  return from < lineLength(next) ? lineBetween(next, from, Infinity) : []
}

/** Joins `other` to whichever end of `line` gives the shortest link. The result runs the way that `line` does. */
export function joinLines(line: Point2[], other: Point2[]): { line: Point2[]; isOtherTurned: boolean } {
  const ways = [false, true].flatMap((isBefore) =>
    [false, true].map((isNextTurned) => {
      const [first, next] = [isBefore ? line.toReversed() : line, isNextTurned ? other.toReversed() : other]
      return {
        isBefore,
        isNextTurned,
        first,
        next,
        span: planDistance(first[0], endsOf(next)[1]),
        gap: planDistance(endsOf(first)[1], next[0]),
      }
    }),
  )
  const { isBefore, isNextTurned, first, next } = least(ways, ({ gap, span }) => gap - span) ?? ways[0]
  const joined = [...first, ...continuation(first, next)].filter(
    (point, at, all) => at === 0 || planDistance(point, all[at - 1]) > 0,
  )
  return { line: isBefore ? joined.toReversed() : joined, isOtherTurned: isBefore !== isNextTurned }
}

/** The new line, turned if need be to run as the old one did, so that left and right keep their meaning. */
export function runningLike(line: Point2[], old: Point2[]): Point2[] {
  const [[start, end], [oldStart, oldEnd]] = [endsOf(line), endsOf(old)]
  const isTurned =
    planDistance(start, oldEnd) + planDistance(end, oldStart) <
    planDistance(start, oldStart) + planDistance(end, oldEnd)
  return isTurned ? line.toReversed() : line
}

/** The line before and after its nearest point to `at`; a side with no length is null. */
export function splitLine(line: Point2[], at: Point2): (Point2[] | null)[] {
  const [{ along }, length] = [nearestOnLine(line, at), lineLength(line)]
  const isLong = (part: number): boolean => part > 1e-9 * length
  return [
    isLong(along) ? lineBetween(line, 0, along) : null,
    isLong(length - along) ? lineBetween(line, along, length) : null,
  ]
}
