import { expect, test } from 'vitest'
import { COLLARS, dataSite } from './site.ts'

async function timesOf(...written: string[]) {
  const rows = written.map((when, at) => `A;${when};${at}`).join('\n')
  const site = await dataSite({
    'c.csv': COLLARS,
    'w.csv': `hole_id;date;time;water_depth\n${rows}`,
  })
  const times = site.open(({ db }) => db.prepare('SELECT time FROM water_readings ORDER BY depth').pluck().all())
  return { times, notes: site.notes, rejections: site.report.tables[1].rejections }
}

test('a date is read however it is written', async () => {
  const dates = ['March 21, 2024', 'Mar. 21st 2024', '21st March 2024', '21-Mar-24', '20240321', '21.03.2024', '45372']
  const { times, rejections } = await timesOf(...dates.map((date) => `${date};`), '31/04/2024;')
  expect(times).toEqual(dates.map(() => '2024-03-21'))
  expect(rejections).toEqual([{ line: 9, reason: '"31/04/2024" is not a date' }])
})

test('a time of day is read however it is written', async () => {
  const clocks = ['15:00', '15.00', '15h00', '15h', '1500', '3 pm', '3:00 PM', '15:00:12', '0.625', '0,625']
  const { times } = await timesOf(...clocks.map((clock) => `2024-03-21;${clock}`), '2024-03-21;24:00')
  expect(times).toEqual([...clocks.map(() => '2024-03-21T15:00'), '2024-03-22'])
})

test('a reading outlasts a time that is none, and a note says so', async () => {
  const { times, notes } = await timesOf('2024-03-21;27:90', '2024-03-22;morning')
  expect(times).toEqual(['2024-03-21', '2024-03-22'])
  expect(notes).toContain('2 rows, from line 2: the time is not one')
})
