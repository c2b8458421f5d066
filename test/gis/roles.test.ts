import { expect, test } from 'vitest'
import { spansAt } from '../../src/geometry/rings.ts'
import { GROUND_TABLES, readBoundary, readTerrain } from '../../src/project/map-layers.ts'
import { digestOf } from '../../src/project/runs.ts'
import { madeBy } from '../support/gdal.ts'
import { asciiGrid, HOLES, imported, siteWith, textFile, X, Y } from './site.ts'

const outlines = (kind: 'Polygon' | 'LineString', ...squares: [west: number, south: number, side: number][]) => {
  const features = squares.map(([west, south, side]) => {
    const line = [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
      [0, 0],
    ].map(([x, y]) => [X + west + side * x, Y + south + side * y])
    return {
      type: 'Feature',
      properties: {},
      geometry: { type: kind, coordinates: kind === 'Polygon' ? [line] : line },
    }
  })
  return textFile('site.geojson', JSON.stringify({ type: 'FeatureCollection', features }))
}

test.each([
  ['Polygon', [[0, 150]]],
  [
    'LineString',
    [
      [0, 10],
      [20, 150],
    ],
  ],
] as const)(
  'outlines that overlap make one boundary, and only a line within a line is a hole: %s',
  async (kind, spans) => {
    const { open } = await imported([outlines(kind, [0, 0, 100], [50, 10, 100], [10, 40, 10])], { use: 'boundary' })
    expect(spansAt(open(readBoundary)!, Y + 45).map((span) => span.map((x) => x - X))).toEqual(spans)
  },
)

test('a revised boundary or terrain keeps its role, and only a real change dates a run', async () => {
  const ground = (rows: string) => textFile('survey.asc', asciiGrid(X, rows))
  const { call, open } = await imported([outlines('Polygon', [0, 0, 100])], { use: 'boundary' })
  await call('import', { files: [ground('1 2\n3 4')], use: 'terrain' })
  const digest = () => open((project) => digestOf(project, GROUND_TABLES))
  const before = digest()
  await call('import', { files: [outlines('Polygon', [0, 0, 100]), ground('1 2\n3 4')] })
  expect(digest()).toEqual(before)
  await call('import', { files: [outlines('Polygon', [0, 0, 70]), ground('1 2\n3 9')] })
  expect([spansAt(open(readBoundary)!, Y + 5), [...open(readTerrain)!.values]]).toEqual([[[X, X + 70]], [3, 9, 1, 2]])
  expect(Object.values(digest()).filter((revision) => Object.values(before).includes(revision))).toEqual([])
})

test('the app passes over the files of a folder that are no maps', async () => {
  const scan = madeBy('gdal_create', 'scan.tif', (path) => ['-outsize', 9, 9, path])
  const files = [HOLES, textFile('case.json', '{"a": 1}'), ...scan, textFile('old.zip', 'x')]
  const report = await (await siteWith({})).call('import-reviewed', { files })
  expect([report.tables[0].imported, report.skipped.map(({ file }) => file).sort()]).toEqual([
    2,
    ['case.json', 'old.zip', 'scan.tif'],
  ])
})
