import { least, median } from 'd3-array'
import type { Survey } from '../../boreholes/records.ts'
import { tidyLength } from '../../common/rounding.ts'
import { BadRow } from './cells.ts'
import type { KnownHoles, Lined, Reading } from './reading.ts'
import type { Row } from './sheet.ts'

/** A row with a base is a straight section. It ends this far short, to leave room for the turn into the next. */
const BEND_LENGTH = 0.001

/** Miners measure an "inclination" from the horizontal, and oil drillers from the vertical. Most holes start steeply. */
function isFromVertical(reading: Reading, surveys: Survey[]): boolean {
  if (reading.options.dips) return reading.options.dips === 'from-vertical'
  if ('dip' in reading.columns || surveys.length === 0) return false
  const logs = Map.groupBy(surveys, ({ holeId }) => holeId).values()
  const start = median(logs, (log) => least(log, ({ depth }) => depth)?.dip) ?? 0
  const fromVertical = (start >= 0 && start < 25) || start > 90
  const [taken, other] = fromVertical ? ['vertical', 'horizontal'] : ['horizontal', 'vertical']
  reading.remark('inclination', `Inclinations were taken from the ${taken}.`, {
    when: 'If that is wrong',
    input: { dips: `from-${other}` },
  })
  return fromVertical
}

/** Turns each angle as written into degrees below the horizontal. */
function dipping(reading: Reading, surveys: Survey[]): (angle: number) => number {
  if (isFromVertical(reading, surveys)) {
    // Some tools count from straight up, so that 180 is straight down.
    const fromUp = (median(surveys, ({ dip }) => dip) ?? 0) > 135
    return (angle) => tidyLength(fromUp ? angle - 90 : 90 - angle)
  }
  const down = surveys.reduce((sum, { dip }) => sum + Math.sign(dip), 0) > 0 ? 1 : -1
  return (angle) => down * angle + 0
}

function readSurvey(reading: Reading, row: Row, holeId: string, depth: number): Lined<Survey> {
  const { azimuth, dip, inclination = -1 } = reading.columns
  return {
    line: row.line,
    holeId,
    depth,
    azimuth: reading.number(row, azimuth) ?? NaN,
    dip: reading.requiredNumber(row, dip ?? inclination),
  }
}

function checked(survey: Survey, dip: number): Survey {
  const { holeId, depth } = survey
  const azimuth = Math.abs(dip) === 90 && Number.isNaN(survey.azimuth) ? 0 : survey.azimuth
  if (depth < 0) throw new BadRow(`the depth ${depth} is above the collar`)
  if (Math.abs(dip) > 90) throw new BadRow(`the dip ${survey.dip} is steeper than vertical`)
  if (Number.isNaN(azimuth)) throw new BadRow('the hole is inclined, but has no azimuth')
  if (Math.abs(azimuth) > 360) throw new BadRow(`the azimuth ${azimuth} is more than a full turn`)
  return { holeId, depth, azimuth: azimuth < 0 ? azimuth + 360 : azimuth, dip }
}

export function readSurveys(reading: Reading, holes: Pick<KnownHoles, 'idOf'>): Survey[] {
  const { hole_id = -1, depth, to } = reading.columns
  const surveys = reading.eachRow((row) => ({
    ...readSurvey(reading, row, holes.idOf(reading.requiredText(row, hole_id)), reading.requiredLength(row, depth)),
    base: reading.length(row, to) ?? NaN,
  }))
  const dipOf = dipping(reading, surveys)
  const sections = reading.mapSound(surveys, (survey) => {
    const [top, end] = [checked(survey, dipOf(survey.dip)), tidyLength(survey.base - BEND_LENGTH)]
    return end > top.depth ? [top, { ...top, depth: end }] : [top]
  })
  return sections.flat()
}

/** The directions that a table of collars gives for its inclined holes. A bad one leaves its collar standing. */
export function directionsAtCollars(reading: Reading, holes: Pick<KnownHoles, 'idOf'>): Survey[] {
  const { hole_id = -1, dip, inclination } = reading.columns
  const rejected = new Set(reading.rejections.map(({ line }) => line))
  const leniently = <Item extends { line: number }, Result>(items: Item[], read: (item: Item) => Result): Result[] =>
    reading.mapSound(items, read, (item, reason) =>
      reading.note(item, 'vertical', `the hole was taken as vertical, because ${reason}.`),
    )
  const rows = reading.table.rows.filter(
    (row) => !rejected.has(row.line) && reading.text(row, dip ?? inclination) !== null,
  )
  const written = leniently(rows, (row) => readSurvey(reading, row, holes.idOf(reading.requiredText(row, hole_id)), 0))
  // Databases fill both angles with zero for a hole that nobody surveyed.
  const stated = written.filter((survey) => survey.dip !== 0 || survey.azimuth > 0)
  const surveys = leniently(stated, (survey) => {
    // In AGS, that is how the long side of a trial pit is given.
    if (survey.dip === 0 && reading.table.layout)
      throw new BadRow('its inclination is 0. If it is horizontal, import a survey')
    return survey
  })
  const dipOf = dipping(reading, surveys)
  return leniently(surveys, (survey) => checked(survey, dipOf(survey.dip))).filter((survey) => survey.dip !== 90)
}
