import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'

const read = (path: string) => readFileSync(join(import.meta.dirname, '../..', path), 'utf8')
const notices = read('dist/NOTICES.md')

test('every package installed with Lithoscope has its licence in the notices', () => {
  const names = Object.keys(JSON.parse(read('package.json')).dependencies)
  expect(names.filter((name) => !notices.includes(`## ${name}: LICENSE`))).toEqual([])
})

test('a bundled package that has no licence file has the terms that it states', () => {
  const bare = Array.from(
    notices.matchAll(/^## (\S+) - \d.*\n+(?=#{1,2} (?:\S+ - \d|Further|Licenses))/gm),
    ([, name]) => name,
  )
  expect(bare).toContain('fft.js')
  expect(bare.filter((name) => !notices.includes(`## ${name}: as it states`))).toEqual([])
})

test.each([
  'The Inter Project Authors',
  'The Arimo Project Authors',
  'GDAL/OGR Licensing',
  'Copyright Fedor Indutny',
  'Copyright (c) 2011 Gary Court',
  'Mozilla Public License Version 2.0',
  'Spatialite 5',
  'The FreeType Project LICENSE',
  '## apache-arrow: NOTICE',
])('the notices hold "%s"', (text) => expect(notices.includes(text)).toBe(true))
