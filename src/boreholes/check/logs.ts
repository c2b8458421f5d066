import { RADIANS } from '../../geometry/points.ts'
import type { Interval, Stored, Survey } from '../records.ts'
import type { Problem } from './problems.ts'

/** Less than this is the rounding of depths. */
const TOLERANCE = 0.0051
const SHARPEST_TURN_DEGREES = 30

/** The intervals come by hole and then by depth. */
export function* checkIntervals(
  intervals: Iterable<Stored<Pick<Interval, 'holeId' | 'from' | 'to'>>>,
): Generator<Problem> {
  let deepest: Pick<Interval, 'holeId' | 'from' | 'to'> | undefined
  for (const interval of intervals) {
    const { id: row, holeId, from, to } = interval
    if (deepest?.holeId !== holeId) deepest = interval
    else if (from < deepest.to - TOLERANCE) {
      yield {
        kind: 'overlap',
        holeId,
        layer: 'intervals',
        row,
        message: `${holeId}: ${from} to ${to} overlaps ${deepest.from} to ${deepest.to}.`,
      }
    } else if (from > deepest.to + TOLERANCE) {
      yield {
        kind: 'gap',
        holeId,
        layer: 'intervals',
        row,
        message: `${holeId}: nothing is logged from ${deepest.to} to ${from}.`,
      }
    }
    if (to > deepest.to) deepest = interval
  }
}

type Direction = Pick<Survey, 'azimuth' | 'dip'>

export function isSharpTurn(first: Direction, second: Direction): boolean {
  const [a, b] = [first.dip * RADIANS, second.dip * RADIANS]
  const cosine =
    Math.sin(a) * Math.sin(b) + Math.cos(a) * Math.cos(b) * Math.cos((first.azimuth - second.azimuth) * RADIANS)
  return Math.acos(Math.min(1, cosine)) / RADIANS > SHARPEST_TURN_DEGREES
}

export function* checkSurveys(surveys: Stored<Survey>[]): Generator<Problem> {
  for (const [holeId, log] of Map.groupBy(surveys, (survey) => survey.holeId)) {
    log.sort((a, b) => a.depth - b.depth)
    const doubt = (survey: Stored<Survey>, message: string): Problem => ({
      kind: 'survey',
      holeId,
      layer: 'surveys',
      row: survey.id,
      message: `${holeId}: ${message}`,
    })
    const turn = log.find((survey, at) => at > 0 && isSharpTurn(log[at - 1], survey))
    if (log[0].dip <= 0)
      yield doubt(log[0], `it starts ${log[0].dip < 0 ? 'upward' : 'level'}, with a dip of ${log[0].dip}°.`)
    if (turn) yield doubt(turn, `it turns by more than ${SHARPEST_TURN_DEGREES}° at a depth of ${turn.depth}.`)
  }
}
