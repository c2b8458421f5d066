// Dates and times of day, as people and spreadsheets write them.
import { BadRow } from './cells.ts'
import type { Reading } from './reading.ts'
import type { Row } from './sheet.ts'

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')
const DATE = /^(\d{1,4})[-/. ]+(\d{1,2}|[a-z]{3,})[-/., ]+(\d{1,4})(?:,?[T ]+(.+))?$/i
const TIME =
  /^(\d{1,2})(?:[:.h]?([0-5]\d)(?::?\d\d(?:\.\d+)?)?|h|(?= ?[ap]m)) ?([ap]m)?(?: ?(?:Z|UTC|GMT|hrs)|[-+][\d:]+)?$/i
const MINUTES_A_DAY = 1440

/** AGS puts the day first. Elsewhere, some day past the twelfth must show the order. */
export function isDayFirst(reading: Reading): boolean {
  const { table, columns, options } = reading
  if (options.dates || table.layout) return options.dates !== 'month-first'
  const dates = table.rows
    .map(({ cells }) => DATE.exec(String(cells[columns.date ?? -1])))
    .filter((parts) => parts !== null)
  const doubtful = dates.filter(
    ([, first, second]) => first.length < 3 && Number(second) > 0 && Number(first) !== Number(second),
  )
  const [dayFirst, monthFirst] = [1, 2].map((part) => doubtful.some((parts) => Number(parts[part]) > 12))
  if (doubtful.length === 0 || dayFirst !== monthFirst) return !monthFirst
  return reading.refuse(
    'date-order',
    `"${doubtful[0][0]}" may have the day or the month first.`,
    { when: 'If the day is', input: { dates: 'day-first' } },
    { when: 'If the month is', input: { dates: 'month-first' } },
  )
}

function stampOf(milliseconds: number): string {
  return new Date(milliseconds).toISOString().slice(0, 16).replace('T00:00', '')
}

/** In a form that `DATE` reads. */
function respelled(written: string): string {
  // A cell that has lost its format shows the days since the end of 1899.
  if (/^[2-6]\d{4}([.,]\d+)?$/.test(written))
    return stampOf(Date.UTC(1899, 11, 30, 0, Math.round(MINUTES_A_DAY * Number(written.replace(',', '.')))))
  return written
    .replace(/^((?:19|20)\d\d)(\d\d)(\d\d)\b/, '$1-$2-$3')
    .replace(/(?<=\d)(st|nd|rd|th)\b/i, '')
    .replace(/^([a-z]{3,})\.? (\d{1,2})\b/i, '$2 $1')
}

/** Since midnight; NaN for what is no time of day. */
function minutesOf(clock: string): number {
  // As a cell that has lost its format shows it.
  if (/^0([.,]\d+)?$/.test(clock)) return Math.round(MINUTES_A_DAY * Number(clock.replace(',', '.')))
  const [, hours, minutes = 0, half] = TIME.exec(clock) ?? []
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours)
  return 60 * hour + Number(minutes) <= MINUTES_A_DAY ? 60 * hour + Number(minutes) : NaN
}

/** As 2024-03-31 or 2024-03-31T14:05. */
export function timeOf(reading: Reading, row: Row, dayFirst: boolean): string {
  const written = reading.requiredText(row, reading.columns.date ?? -1)
  const [, first = '', second = '', third = '', clock] = DATE.exec(respelled(written)) ?? []
  const named = MONTHS.indexOf(second.slice(0, 3).toLowerCase()) + 1
  const parts =
    first.length === 4
      ? [first, named || second, third]
      : dayFirst || named
        ? [third, named || second, first]
        : [third, first, second]
  const [year, month, day] = parts.map(Number)
  const midnight = Date.UTC(year < 50 ? 2000 + year : year, month - 1, day)
  if (new Date(midnight).getUTCMonth() !== month - 1) throw new BadRow(`"${written}" is not a date`)
  const minutes = minutesOf(clock ?? reading.text(row, reading.columns.time) ?? '0')
  if (Number.isNaN(minutes))
    reading.note(row, 'no-time', 'the time is not one such as 14:05, so the date alone was kept.')
  return stampOf(midnight + 60_000 * (minutes || 0))
}
