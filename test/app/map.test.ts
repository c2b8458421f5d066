import fc from 'fast-check'
import { expect, test } from 'vitest'
import { featureAt } from '../../renderer/map/hit.ts'
import { placeLabels } from '../../src/drawing/map/labels.ts'
import { describeShape } from '../../renderer/map/measure.ts'
import { coloursOf } from '../../src/drawing/legend/colouring.ts'
import { textColumn } from '../../src/layers/columns.ts'
import { pathShapes, pointShapes } from '../../src/layers/shapes.ts'
import { openApp } from '../support/browser.ts'
import { scratchProject } from '../support/scratch.ts'

test('labels keep clear of each other, of the furniture and of the edges', () => {
  const frame = { centre: [0, 0], resolution: 1, width: 600, height: 400 }
  const place = fc.tuple(fc.integer({ min: -290, max: 290 }), fc.integer({ min: -60, max: 60 }))
  fc.assert(
    fc.property(fc.array(place, { minLength: 10, maxLength: 70, size: 'max' }), (points) => {
      const columns = [textColumn('name', points, ([x]) => `BH${x}`)]
      const layer = {
        kind: 'features',
        count: points.length,
        columns,
        shapes: pointShapes(points),
        style: { labelColumn: 'name' },
      }
      const furniture = [0, 150, 80, 40]
      const boxes = placeLabels([layer], frame, [furniture], (text) => 7 * text.length).map(({ text, at: [x, y] }) => [
        x - 3.5 * text.length,
        y - 6.5,
        7 * text.length,
        13,
      ])
      expect(boxes.length).toBeGreaterThan(0)
      expect(boxes.filter(([x, , width]) => x < 0 || x + width > frame.width)).toEqual([])
      const touching = [...boxes, furniture].filter((a) =>
        boxes.some(
          (b) => a !== b && a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3],
        ),
      )
      expect(touching).toEqual([])
    }),
  )
})

test('a hole keeps its value when its name and a neighbour take both its sides', () => {
  const layerOf = (points: number[][], text: string) => ({
    kind: 'features',
    count: points.length,
    columns: [textColumn('name', points, () => text)],
    shapes: pointShapes(points),
    style: { labelColumn: 'name' },
  })
  const frame = { centre: [0, 0], resolution: 1, width: 600, height: 400 }
  const layers = [
    layerOf(
      [
        [-45, 0],
        [0, 0],
      ],
      'BH',
    ),
    layerOf([[0, 0]], '31.5'),
  ]
  expect(placeLabels(layers, frame, [], () => 30).map(({ text }) => text)).toEqual(['BH', 'BH', '31.5'])
})

test('a line that two layers show is named once', () => {
  const layer = {
    kind: 'features',
    count: 1,
    columns: [textColumn('name', ['Tunnel'], (name) => name)],
    shapes: pathShapes('line', [
      [
        [-100, 0],
        [100, 0],
      ],
    ]),
    style: { labelColumn: 'name' },
  }
  const frame = { centre: [0, 0], resolution: 1, width: 600, height: 400 }
  expect(placeLabels([layer, { ...layer }], frame, [], () => 40)).toHaveLength(1)
})

test('a click finds the line beside it, and a polygon except in its hole', () => {
  const square = (half: number) => [
    [-half, -half],
    [half, -half],
    [half, half],
    [-half, half],
  ]
  const ringed = { ...pathShapes('polygon', [square(10), square(4)]), ringStarts: Uint32Array.of(0, 2) }
  expect([0, 7, 12].map((x) => featureAt(ringed, 1, [x, 1], 0))).toEqual([undefined, 0, undefined])
  const lines = pathShapes('line', [square(10), square(4)])
  expect([9, 5, 7, -10].map((x) => featureAt(lines, 2, [x, 1], 2))).toEqual([0, 1, undefined, undefined])
})

test('a ramp clamps at its ends and leaves cells without data clear', () => {
  const raster = { kind: 'raster', values: Float32Array.of(-5, 10, 99, NaN) }
  const colours = coloursOf(raster, { kind: 'ramp', range: [0, 20], stops: ['#000000', '#c80000'] })
  expect([...colours]).toEqual([0, 0, 0, 255, 100, 0, 0, 255, 200, 0, 0, 255, 0, 0, 0, 0])
})

test('measuring gives lengths, bearings and areas in the site’s unit', () => {
  const corner = [
    [6_500_000, 5_800_000],
    [6_500_030, 5_800_000],
    [6_500_030, 5_799_960],
  ]
  expect(describeShape('line', corner, 'ft')).toBe('70 ft, bearing 180°')
  expect(describeShape('polygon', corner, 'm')).toBe('600 m², perimeter 120 m')
})

test('holes 10 cm apart at seven-digit coordinates are drawn, picked and measured where they are', async () => {
  const { path, call } = await scratchProject()
  const collars = 'hole_id,x,y,z\nA,6543210.10,5812345.60,9\nB,6543210.20,5812345.60,9\nFAR,6463210,5752345,9\n'
  await call('import', { files: [{ name: 'collars.csv', bytes: Buffer.from(collars) }] })
  await call('keep-view-state', {
    changes: {
      'map:grid': false,
      'map:layers': { collars: { labels: false } },
      'map:camera': { centre: [6543210.1, 5812345.6], resolution: 0.005 },
    },
  })
  await using app = await openApp({ project: path })
  const { page } = app
  const box = (await page.getByRole('region', { name: 'Map' }).boundingBox())!
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]
  const inspector = page.getByRole('complementary', { name: 'Inspector' })
  await app.settle()

  const pixelAt = (east: number) => page.screenshot({ clip: { x: x + east, y: y - 2, width: 1, height: 1 } })
  const ground = await pixelAt(60)
  const inked = []
  for (const east of [-7, 0, 10, 20, 27]) inked.push(!ground.equals(await pixelAt(east)))
  expect(inked).toEqual([false, true, false, true, false])

  for (const [hole, east] of [
    ['A', 0],
    ['B', 20],
  ] as const) {
    await page.mouse.click(x + east, y)
    await inspector.getByRole('heading', { name: hole, exact: true }).waitFor()
  }
  expect(await page.getByTestId('coordinates').textContent()).toMatch(/^E 6543210.20\sN 5812345.60$/)
  const bar = page.getByTestId('scale-bar')
  expect([await bar.textContent(), Math.round((await bar.boundingBox())!.width)]).toEqual(['0.5 units', 100])

  await app.menu('View', 'Measure a distance')
  await page.mouse.click(x, y + 100)
  await page.mouse.dblclick(x + 200, y + 100)
  await page.locator('.toast').getByText('1 units, bearing 090°').waitFor()

  // 100 km away, the map is as exact.
  await page.keyboard.press('Control+k')
  await page.keyboard.type('far')
  await page.getByRole('option', { name: 'FAR' }).click()
  await inspector.getByRole('button', { name: 'Clear the selection' }).click()
  await app.settle()
  await page.mouse.click(x, y)
  await inspector.getByRole('heading', { name: 'FAR' }).waitFor()
  expect(await page.getByTestId('coordinates').textContent()).toMatch(/^E 6463210.00\sN 5752345.00$/)
  expect(app.problems).toEqual([])
})
