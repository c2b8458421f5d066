import { expect, test } from 'vitest'
import { cellCentre } from '../../src/geometry/grid.ts'
import { crossingsOf } from '../../src/geometry/polyline.ts'
import type { Point2 } from '../../src/geometry/points.ts'
import type { FeatureLayer, RasterLayer } from '../../src/layers/layer.ts'
import { pathsOf } from '../../src/layers/shapes.ts'
import { insertRecords } from '../../src/project/boreholes.ts'
import { scratchFile } from '../support/scratch.ts'
import { EAST, graben, NORTH, pickedSite, slope } from './sites.ts'

function linesOf(layer: unknown) {
  const { shapes, count } = layer as Required<FeatureLayer>
  return Array.from({ length: count }, (_, row) => pathsOf(shapes, row)[0].map(([x, y]): Point2 => [x, y]))
}

test('the surface steps at the faults, and its contours stop there', async () => {
  const site = await pickedSite({ Top: graben })
  for (const x of [300, 700]) await site.call('draw-fault', { line: [EAST + x, NORTH - 10, EAST + x, NORTH + 1010] })
  const { grid, values } = (await site.call('layer', { layer: 'surface', spacing: 7 })) as RasterLayer
  const errors = [...values]
    .map(
      (z, cell) =>
        z -
        graben(
          cellCentre(grid, 0, cell % grid.size[0]) - EAST,
          cellCentre(grid, 1, Math.floor(cell / grid.size[0])) - NORTH,
        ),
    )
    .filter(Number.isFinite)
  expect(errors.length / values.length).toBeGreaterThan(0.85)
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1.5)

  const request = { layer: 'contours', interval: 5 }
  const [contours, rows] = [linesOf(await site.call('layer', request)), await site.rows(request)]
  const faults = (await site.faults()).map(({ line }) => line)
  expect(contours.length).toBeGreaterThan(15)
  expect(contours.flatMap((line) => faults.flatMap((fault) => crossingsOf(line, fault)))).toEqual([])
  const misfits = contours.flatMap((line, at) =>
    line.map(([x, y]) => Math.abs(graben(x - EAST, y - NORTH) - Number(rows[at].elevation))),
  )
  expect(Math.max(...misfits)).toBeLessThan(1.5)
  await expect(site.call('layer', { layer: 'contours', interval: 1e-6 })).rejects.toThrow('over 500 contours')
})

test('the regional dip ignores the faults, ticks point downhill, and the rose follows the strike', async () => {
  const site = await pickedSite({ Top: (x, y) => slope(x, y) - (x > 500 ? 40 : 0) })
  const [{ regional, rose }] = (await site.call('structure', {})).horizons
  expect(regional?.dip).toBeCloseTo(2, 1)
  expect(Math.cos((Number(regional?.direction) * Math.PI) / 180)).toBeGreaterThan(0.999)
  expect(rose.petals[0] + rose.petals[17]).toBeGreaterThan(0.7 * rose.petals.reduce((a, b) => a + b))
  const pointsEast = async () =>
    new Set(linesOf(await site.call('layer', { layer: 'throw-ticks' })).map(([from, to]) => to[0] > from[0]))
  expect(await pointsEast()).toEqual(new Set([true]))
  await site.call('draw-fault', { line: [EAST + 500, NORTH + 1000, EAST + 500, NORTH] })
  expect(await pointsEast()).toEqual(new Set([true]))
  const { profile, verdict } = await site.call('explain', { at: [EAST + 500, NORTH + 500] })
  expect(Math.abs(Number(profile?.throw))).toBeCloseTo(40, -0.5)
  expect(verdict).toMatch(/: flagged.*down to the E/)
})

test('a run that flags nearly everything says so, gives the same regional dip, and another can be used again', async () => {
  const site = await pickedSite({ Top: (x, y) => slope(x, y) - x / 3 })
  const { run: model } = await site.call('train-svm', { surfaces: 40 }, 1)
  const { notes } = await site.call('faults', { method: 'svm', model }, 1)
  expect(notes.map(({ code }) => code)).toEqual(['nearly-all-flagged'])
  const structure = async () => (await site.call('structure', {})).horizons[0]
  const bySvm = await structure()
  await site.call('use-run', { run: 1 })
  const byStep = await structure()
  expect([bySvm.run.settings.method, byStep.run.settings.method]).toEqual(['svm', 'step'])
  expect(bySvm.regional?.direction).toBeCloseTo(byStep.regional!.direction!, 0)
  expect(bySvm.regional?.triangles).toBeGreaterThan(500)
})

test.each(['dip', 'normal'] as const)('k-means on %s vectors parts the limbs of a fold', async (vectors) => {
  const site = await pickedSite({ Top: (x) => (x < 400 ? 0.2 * (x - 400) : 0.1 * (400 - x)) })
  const { clustering } = (await site.call('structure', { clusters: 2, vectors })).horizons[0]
  expect(clustering?.centres).toMatchObject([
    { dip: expect.closeTo(5.7, 0), direction: expect.closeTo(90, -1) },
    { dip: expect.closeTo(11.3, 0), direction: expect.closeTo(270, -1) },
  ])
  const rows = await site.rows({ layer: 'clusters', clusters: 2, vectors })
  expect(rows.filter(({ x1, cluster }) => Number(x1) < EAST + 300 && cluster === 1).length).toBeLessThan(4)
})

test('the threshold moves every layer without a new run, and undo moves it back', async () => {
  const site = await pickedSite({ Top: (x, y) => slope(x, y) - (x > 500 ? y / 500 : 0) })
  const flagged = async (threshold?: number) =>
    (await site.rows({ layer: 'triangles', threshold })).filter(({ fault }) => fault === 1).length
  const [usual, [{ length }]] = [await flagged(), await site.traces()]
  await site.call('set-threshold', { threshold: 0.95 })
  expect(await flagged()).toBeLessThan(usual)
  expect((await site.traces())[0]?.length ?? 0).toBeLessThan(length)
  expect(await flagged(0.05)).toBeGreaterThan(usual)
  expect((await site.call('runs', {})).runs).toMatchObject([{ outOfDate: false }])
  await site.call('undo', {})
  expect(await flagged()).toBe(usual)
})

test('bad and conflicting picks are listed, can be excluded and restored, and runs can be compared', async () => {
  const site = await pickedSite({ Top: graben })
  const [bad, twin] = [
    { horizon: 'Top', x: EAST + 500, y: NORTH + 500, z: 30, holeId: 'Typo' },
    { ...site.picks[42], z: 9 },
  ]
  site.open((project) => project.edit('add picks', () => insertRecords(project, { picks: [bad, twin] })))
  await site.call('faults', {}, 1)
  const listed = async () => (await site.call('suspects', {})).picks.map(({ holeId, status }) => `${holeId} ${status}`)
  expect(await listed()).toEqual(['Typo suspect', 'P42 conflicting', 'P42 conflicting'])
  expect((await site.call('suspects', {})).picks[0].expected).toBeCloseTo(graben(500, 500), -0.3)

  await site.call('exclude-pick', { hole: 'Typo' })
  await site.call('exclude-pick', { at: [twin.x + 0.004, twin.y, 9] })
  expect(await listed()).toEqual(['Typo excluded', 'P42 excluded'])
  expect(((await site.call('layer', { layer: 'surface' })) as RasterLayer).values.some((z) => z > 5)).toBe(false)
  expect((await site.call('faults', {}, 1)).horizons).toMatchObject([{ picks: 400, conflicting: 0, suspects: 0 }])
  const [same] = (await site.call('compare-faults', { run: 3, against: 1 })).horizons
  expect(same).toMatchObject({ onlyFirst: 0, onlySecond: 0 })
  expect(same.both).toBeGreaterThan(40)

  await site.call('restore-pick', { hole: 'Typo' })
  expect((await site.call('faults', {}, 1)).horizons).toMatchObject([{ picks: 401, suspects: 1 }])
})

test('threads do not change the result, and every layer exports', async () => {
  const site = await pickedSite({ A: graben, B: slope, ['__proto__']: (x, y) => graben(y, x) })
  const alone = await site.rows({ layer: 'triangles' })
  await site.call('faults', {}, 2)
  expect(await site.rows({ layer: 'triangles' })).toEqual(alone)
  await site.call('accept', { traces: [1] })
  const { layers } = await site.call('export-project', { file: scratchFile('all.gpkg') })
  expect(layers.length).toBeGreaterThan(12)
})

test('triangles across undrilled ground are drawn as too wide to tell', async () => {
  const site = await pickedSite({ Top: (x, y) => (x < 150 || x > 850 ? slope(x, y) : undefined) })
  const rows = await site.rows({ layer: 'triangles' })
  const spansGap = ({ x1, x2, x3 }: (typeof rows)[0]) =>
    new Set([x1, x2, x3].map((x) => Number(x) < EAST + 500)).size > 1
  expect(new Set(rows.filter(spansGap).map((row) => row.class))).toEqual(new Set([2]))
  expect(new Set(rows.filter(spansGap).map((row) => row.fault))).toEqual(new Set([NaN]))
  expect(rows.filter((row) => !spansGap(row) && row.class === 2).length).toBeLessThan(5)

  const { grid, values } = (await site.call('layer', { layer: 'surface', spacing: 20 })) as RasterLayer
  const eastings = [...values].flatMap((z, cell) =>
    Number.isNaN(z) ? [] : cellCentre(grid, 0, cell % grid.size[0]) - EAST,
  )
  expect(eastings.length).toBeGreaterThan(300)
  expect(eastings.filter((x) => x > 150 && x < 850)).toEqual([])
})
