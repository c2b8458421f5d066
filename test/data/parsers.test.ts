import fc from 'fast-check'
import { expect, test } from 'vitest'
import { UserError } from '../../src/common/notes.ts'
import { readGroups } from '../../src/formats/tables/ags/groups.ts'
import { readDelimited } from '../../src/formats/tables/delimited.ts'
import { parseNumber } from '../../src/formats/tables/numbers.ts'
import { readPointTable } from '../../src/formats/tables/points.ts'
import { dataSite, filesOf } from './site.ts'

const word = fc
  .stringMatching(/^[A-Za-zé0-9]([a-z0-9,;|"'°<>=. ]{0,12}[a-z0-9"])?$/)
  .filter((text) => !text.includes('  '))
const grid = (cell: fc.Arbitrary<string>) =>
  fc
    .integer({ min: 3, max: 6 })
    .chain((width) => fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 2, maxLength: 8 }))
const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`

test('delimited text gives back its cells and their lines, whatever parts them', () => {
  fc.assert(
    fc.property(
      grid(word),
      fc.constantFrom(',', ';', '\t', '|'),
      fc.integer({ min: 1, max: 3 }),
      (rows, separator, spacing) => {
        const cell = (text: string) => (/[,;|"]/.test(text) ? quoted(text) : text)
        const text = rows.map((row) => row.map(cell).join(separator)).join('\n'.repeat(spacing))
        expect(readDelimited('a.csv', text).rows).toEqual(rows.map((cells, at) => ({ line: 1 + at * spacing, cells })))
      },
    ),
    { numRuns: 300 },
  )
})

test('a number reads the same in every country', () => {
  const marks = {
    'en-GB': 'point',
    'en-IN': 'point',
    'de-CH': 'point',
    'de-DE': 'comma',
    'fr-FR': 'comma',
    'sv-SE': 'comma',
  } as const
  fc.assert(
    fc.property(
      fc.integer({ min: -1e9, max: 1e9 }),
      fc.constantFrom(1, 10, 1000),
      fc.boolean(),
      (digits, divisor, useGrouping) => {
        for (const [locale, mark] of Object.entries(marks)) {
          expect(parseNumber((digits / divisor).toLocaleString(locale, { useGrouping }), mark)).toBe(digits / divisor)
        }
      },
    ),
    { numRuns: 200 },
  )
  expect(['(5.5)', '5.5-', '−５.５'].map((text) => parseNumber(text, 'point'))).toEqual([-5.5, -5.5, -5.5])
  expect(
    ['1.2.3', '0x10', '12,34,5', 'Infinity', '1 2', '']
      .map((text) => parseNumber(text, 'point'))
      .filter(Number.isFinite),
  ).toEqual([])
})

test('AGS4 gives back its fields, even with line breaks in them', () => {
  fc.assert(
    fc.property(grid(word), fc.boolean(), (rows, broken) => {
      const line = (...fields: string[]) => fields.map(quoted).join(',')
      const data = rows.map((row) =>
        line('DATA', ...row.map((text) => (broken ? text.replace(/(?<=\w) (?=\w)/, '\n') : text))),
      )
      const headings = rows[0].map((_, at) => `GEOL_${at}`)
      const [group] = readGroups([line('GROUP', 'GEOL'), line('HEADING', ...headings), ...data].join('\n'))
      expect(group.headings).toEqual(headings)
      expect(group.rows.map(({ cells }) => cells)).toEqual(rows)
    }),
    { numRuns: 300 },
  )
})

test('AGS3 gives back its fields, wherever its headings wrap and its text continues', () => {
  fc.assert(
    fc.property(grid(word), fc.integer({ min: 1, max: 2 }), fc.nat(12), (rows, wrap, cut) => {
      const line = (fields: string[]) => fields.map(quoted).join(',')
      const headings = rows[0].map((_, at) => `GEOL_${at}`)
      const starred = headings.map((name) => `*${name}`)
      const data = rows.flatMap(([id, ...rest]) => [
        line([id, ...rest.map((text) => text.slice(0, cut))]),
        line(['<CONT>', ...rest.map((text) => text.slice(cut))]),
      ])
      const [group] = readGroups(
        ['"**GEOL"', `${line(starred.slice(0, wrap))},`, line(starred.slice(wrap)), ...data].join('\n'),
      )
      expect(group.headings).toEqual(headings)
      expect(group.rows.map(({ cells }) => cells)).toEqual(rows)
    }),
    { numRuns: 300 },
  )
})

test('a damaged file is refused in words, or has every row accounted for', async () => {
  const samples = {
    'a.csv':
      'hole_id,x,y,z,from,to,lithology\nA,10,20,5,0,1.5,"Clay, soft"\nA,10,20,5,1.5,3,Sand\nB,40,20,6,0,2,Clay\n',
    'a.ags':
      '"GROUP","LOCA"\n"HEADING","LOCA_ID","LOCA_NATE","LOCA_NATN"\n"DATA","A","10","20"\n"GROUP","GEOL"\n"HEADING","LOCA_ID","GEOL_TOP","GEOL_BASE"\n"DATA","A","0","1"\n',
    'b.ags': '"**HOLE"\n"*HOLE_ID","*HOLE_NATE",\n"*HOLE_NATN"\n"<UNITS>","m","m"\n"A","10","2"\n"<CONT>","","0"\n',
  }
  const site = await dataSite()
  const damage = fc.array(
    fc.tuple(fc.nat(200), fc.nat(6), fc.constantFrom('', '"', ',', '\n', ';', '-', ' ', '*', '1e999', '__proto__')),
    { maxLength: 5 },
  )
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.entries(samples)), damage, async ([name, sound], cuts) => {
      const text = cuts.reduce(
        (now, [at, length, put]) => now.slice(0, at % now.length) + put + now.slice((at % now.length) + length),
        sound,
      )
      const report = await site.add({ [name]: text }, { dryRun: true }).catch((error: unknown) => {
        expect(error).toBeInstanceOf(UserError)
        return undefined
      })
      for (const { read, imported, rejections } of report?.tables ?? []) {
        expect(new Set(rejections.map(({ line }) => line)).size).toBe(read - imported)
        expect(imported).toBeGreaterThanOrEqual(0)
      }
    }),
    { numRuns: 300 },
  )
})

test('a list of points keeps its order, and stops at a bad row', async () => {
  const [good, bad] = filesOf({
    'a.csv': 'Easting;Northing;Z;Ground;Vs\n1,5;2;3;;200\n1,5;2;3;9;\n',
    'b.csv': 'x,y,z\n1,2,3\n1,two,3\n',
  })
  const { x, ground, values } = await readPointTable(good)
  expect([[...x], [...ground!], [...values.get('Vs')!]]).toEqual([
    [1.5, 1.5],
    [NaN, 9],
    [200, NaN],
  ])
  await expect(readPointTable(bad)).rejects.toThrow('b.csv, line 3: "y" is "two", which is not a number.')
})
