import type { FeatureLayer } from '../../src/layers/layer.ts'
import { mean } from 'd3-array'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readAcceptedFaults } from '../../src/views/faults/accepted.ts'
import { joinLines, splitLine } from '../../src/faults/interpretation/joining.ts'
import type { Point2 } from '../../src/geometry/points.ts'
import { exampleSite } from '../../src/example/site.ts'
import { crossingsOf, lineLength, nearestOnLine, pointAlong } from '../../src/geometry/polyline.ts'
import { execute } from '../../src/commands/execute.ts'
import { scratchFile } from '../support/scratch.ts'
import { EAST, graben, NORTH, pickedSite, slope } from './sites.ts'

const isWest = ({ line }: { line: Point2[] }) => line[1][0] < EAST + 500

test('a trace is linked through the horizons that show it, and judged only by those drilled there', async () => {
  const site = await pickedSite({
    Cover: (x, y) => slope(x, y) + 40,
    Upper: graben,
    Lower: (x, y) => graben(x, y) - 40,
    Eastern: (x, y) => (x > 450 ? graben(x, y) - 80 : undefined),
  })
  const traces = await site.traces()
  const [west, east] = [traces.filter(isWest), traces.filter((trace) => !isWest(trace))]
  expect([west, east].map((group) => new Set(group.map(({ link }) => link)).size)).toEqual([1, 1])
  expect(west[0].link).not.toBe(east[0].link)
  expect(west.map(({ agreement }) => agreement)).toEqual(Array.from({ length: 2 }, () => ({ seen: 2, drilled: 3 })))
  expect(east.map(({ agreement }) => agreement)).toEqual(Array.from({ length: 3 }, () => ({ seen: 3, drilled: 4 })))

  await site.call('accept', { all: true })
  const faults = site.open((project) => readAcceptedFaults(project))
  expect(faults).toHaveLength(2)
  const throws = faults
    .filter(isWest)[0]
    .throws.filter(({ source }) => source === 'measured')
    .map((entry) => [entry.horizon, Math.round(entry.throw)])
  expect(throws).toEqual([
    ['Cover', 0],
    ['Upper', 12],
    ['Lower', 12],
  ])
})

test('a step on an erosional contact is a fault only once a deeper horizon confirms it', async () => {
  const site = await pickedSite({ Eroded: graben, Deep: (x, y) => slope(x, y) - 40 - (x > 300 ? 12 : 0) })
  const readings = async () =>
    (await site.traces('Eroded')).sort((a, b) => a.line[1][0] - b.line[1][0]).map(({ reading }) => reading)
  expect(await readings()).toEqual(['fault', 'fault'])
  await site.call('set-erosional', { horizon: 'Eroded' })
  expect(await readings()).toEqual(['fault', 'fault or erosion'])
  await site.call('set-erosional', { horizon: 'Deep' })
  expect(await readings()).toEqual(['fault or erosion', 'fault or erosion'])
  expect((await site.traces('Deep'))[0].reading).toBe('fault or erosion')
})

test('decisions outlast new runs, new data and a renamed horizon, and are never duplicated', async () => {
  const site = await pickedSite({ Top: graben })
  const [west, east] = (await site.traces()).sort((a, b) => a.line[1][0] - b.line[1][0])
  await site.call('accept', { traces: [west.number], name: 'Main' })
  await site.call('reject', { traces: [east.number] })
  await site.call('change-fault', {
    fault: 'Main',
    line: [EAST + 150, NORTH + 990, EAST + 150, NORTH],
    throw: { Top: '7' },
  })
  const before = await site.faults()
  expect(before[0].line[0]).toEqual([EAST + 150, NORTH])

  await site.call('exclude-pick', { hole: 'P205' })
  await site.call('rename-label', { kind: 'horizon', label: 'Top', name: 'Roof' })
  await site.call('faults', {}, 1)
  const traces = (await site.traces()).sort((a, b) => a.line[1][0] - b.line[1][0])
  expect(traces.map(({ status, fault }) => [status, fault])).toEqual([
    ['accepted', 'Main'],
    ['rejected', null],
  ])
  await site.call('accept', { traces: [traces[0].number] })
  expect(await site.faults()).toMatchObject([
    { name: 'Main', line: before[0].line, throws: [{ horizon: 'Roof', throw: 7 }] },
  ])

  await site.call('reconsider', { traces: [traces[1].number] })
  await site.call('delete-fault', { fault: 'Main' })
  expect((await site.traces()).map(({ status }) => status)).toEqual(['proposed', 'proposed'])
})

test('accepting a trace lengthens the fault that covers part of it', async () => {
  const site = await pickedSite({ Top: graben })
  await site.call('draw-fault', { name: 'Mapped', line: [EAST + 300, NORTH + 600, EAST + 300, NORTH + 400] })
  const [west] = (await site.traces()).filter(isWest)
  expect(west.status).toBe('proposed')
  await site.call('accept', { traces: [west.number] })
  const faults = await site.faults()
  expect(faults).toMatchObject([{ name: 'Mapped', downthrown: expect.closeTo(90, -1) }])
  expect(faults[0].length / west.length).toBeCloseTo(1, 1)
})

test('splitting and joining keep typed throws on their side, and each is one step of undo', async () => {
  const site = await pickedSite({ Top: graben })
  const [west] = (await site.traces()).filter(isWest)
  await site.call('split-fault', { fault: `trace ${west.number}`, at: [EAST + 300, NORTH + 500] })
  expect((await site.faults()).map(({ length }) => Math.round(length / 250))).toEqual([2, 2])
  await site.call('undo', {})
  expect(await site.faults()).toEqual([])

  await site.call('draw-fault', { name: 'South', line: [EAST + 300, NORTH, EAST + 300, NORTH + 450] })
  await site.call('draw-fault', { name: 'North', line: [EAST + 300, NORTH + 1000, EAST + 300, NORTH + 550] })
  await site.call('change-fault', { fault: 'North', throw: { Top: '-9' } })
  await site.call('join-faults', { fault: 'South', other: 'North' })
  expect(await site.faults()).toMatchObject([{ name: 'South', length: 1000, throw: 9, downthrown: 90 }])
})

test('reshaping a trace that leads on from a fault lengthens it, and edits that would lose a line are refused', async () => {
  const site = await pickedSite({ Top: graben })
  const along = (x: number, from: number, to: number) => [EAST + x, NORTH + from, EAST + x, NORTH + to]
  await site.call('draw-fault', { name: 'Mapped', line: along(300, -600, 200) })
  const [west] = (await site.traces()).filter(isWest)
  await site.call('change-fault', { fault: `trace ${west.number}`, line: along(305, 20, 950) })
  expect(await site.faults()).toMatchObject([{ name: 'Mapped', length: expect.closeTo(1550, -1.5) }])

  await site.call('draw-fault', { name: 'Beside', line: along(420, 100, 600) })
  const before = await site.faults()
  await expect(site.call('join-faults', { fault: 'Mapped', other: 'Beside' })).rejects.toThrow('runs alongside')
  await expect(site.call('split-fault', { fault: 'Mapped', at: [EAST + 1300, NORTH + 400] })).rejects.toThrow(
    'not on Mapped',
  )
  await expect(site.call('change-fault', { fault: `trace ${west.number}`, line: along(305, 20, 500) })).rejects.toThrow(
    'part of "Mapped"',
  )
  expect(await site.faults()).toEqual(before)
})

test('a trace keeps its number at any threshold, and only the horizon whose picks changed is out of date', async () => {
  const site = await pickedSite({
    Faint: (x, y) => slope(x, y) + 40 - (x > 500 && y > 300 && y < 700 ? 0.55 : 0),
    Top: graben,
  })
  const numbers = async (threshold: number) => {
    await site.call('set-threshold', { threshold })
    return (await site.traces('Top'))
      .filter(({ confidence }) => confidence > 0.95)
      .map((trace) => [trace.number, isWest(trace)])
  }
  const low = await numbers(0.01)
  const listed = (await site.traces()).length
  expect(low).toHaveLength(2)
  expect(await numbers(0.95)).toEqual(low)
  expect((await site.traces()).length).toBeLessThan(listed)

  await site.call('exclude-pick', { hole: 'P3', horizon: 'Top' })
  const { horizons } = await site.call('traces', {})
  expect(horizons.map(({ name, outOfDate }) => [name, outOfDate])).toEqual([
    ['Faint', false],
    ['Top', true],
  ])
  const cautions = async (horizon: string) =>
    ((await site.call('layer', { layer: 'triangles', horizon })) as FeatureLayer).caption?.cautions?.length
  expect([await cautions('Faint'), await cautions('Top')]).toEqual([0, 1])
})

test('mistakes are refused by name, and change nothing', async () => {
  const site = await pickedSite({ Top: graben })
  await site.call('accept', { traces: [1, 2] })
  const before = await site.faults()
  await expect(site.call('accept', { traces: [9] })).rejects.toThrow('no trace 9')
  await expect(site.call('reject', { traces: [1] })).rejects.toThrow('accepted as "Fault 1"')
  await expect(site.call('change-fault', { fault: 'Fault 1', name: 'Fault 2' })).rejects.toThrow('already a fault')
  await expect(site.call('change-fault', { fault: 'Fault 1', throw: { Top: 'ten' } })).rejects.toThrow(
    'must be a number',
  )
  await expect(site.call('change-fault', { fault: 'Fault 1', youngest: 'Chalk' })).rejects.toThrow('no stratum "Chalk"')
  await expect(site.call('split-fault', { fault: 'Fault 1', at: [EAST + 500, NORTH + 9000] })).rejects.toThrow(
    'beyond an end',
  )
  await expect(site.call('draw-fault', { line: [1, 2, 1, 2] })).rejects.toThrow('two different points')
  expect(await site.faults()).toEqual(before)
})

test('on the example, the three faults are accepted and dated, and the buried channel is not', async () => {
  const where = { projectPath: scratchFile('example.litho'), threads: 1 }
  await execute('example', {}, where)
  await execute('faults', {}, where)
  await execute('accept', { all: true }, where)
  await execute('set-erosional', { horizon: 'Top of Lower Siltstone' }, where)
  const { faults, traces } = await execute('traces', {}, where)
  expect(faults.map(({ proposedStratum }) => proposedStratum)).toEqual([
    'Upper Sandstone',
    'Upper Sandstone',
    'Upper Sandstone',
  ])
  expect(traces.filter(({ horizon, reading }) => horizon === 'Top of Upper Sandstone' && reading === 'fault')).toEqual(
    [],
  )

  await execute('rename-label', { kind: 'stratum', label: 'Lower Siltstone', name: 'Silt' }, where)
  const { horizons } = await execute('horizons', {}, where)
  expect(horizons.filter(({ isMarked }) => isMarked).map(({ name }) => name)).toEqual(['Top of Silt'])
})

test('a fault is not lost when its line is tried beyond its tips, among the many of a large site', async () => {
  const where = { projectPath: scratchFile('large.litho'), threads: 1 }
  await execute('example', { holes: 1200 }, where)
  await execute('faults', {}, where)
  const { traces } = await execute('traces', {}, where)
  const isAlong = (line: Point2[], truth: Point2[]) =>
    mean(line, (point) => Math.abs(nearestOnLine(truth, point).offset))! < 70
  const { faults } = exampleSite({ holes: 1200, seed: 1 })
  const horizons = faults.map((fault) => traces.filter(({ line }) => isAlong(line, fault.line)).length)
  expect(Math.min(...horizons)).toBeGreaterThan(0)
  expect(mean(horizons)).toBeGreaterThan(2.5)
})

test('an accepted fault parts the picks of every horizon that shows it, not only of its own', async () => {
  const curve = (y: number) => 500 + 40 * Math.sin(y / 150)
  const stepped = (x: number, y: number) => slope(x, y) - (x > curve(y) ? 12 : 0)
  const site = await pickedSite({ A: stepped, B: (x, y) => stepped(x, y) - 40, C: (x, y) => stepped(x, y) - 80 })
  const misplaced = (line: Point2[]) =>
    site.picks.filter(
      ({ x, y }) =>
        y > NORTH + 50 &&
        y < NORTH + 950 &&
        (crossingsOf(
          [
            [EAST - 1, y],
            [x, y],
          ],
          line,
        ).length %
          2 ===
          1) !==
          x - EAST > curve(y - NORTH),
    )
  const [trace] = await site.traces('A')
  expect(misplaced(trace.line)).not.toEqual([])
  await site.call('accept', { traces: [trace.number] })
  expect(misplaced((await site.faults())[0].line)).toEqual([])
})

test('joining the two parts of a split line gives it back, whichever way the second runs', () => {
  const wiggles = fc.array(fc.integer({ min: -5, max: 5 }), { minLength: 2, maxLength: 12 })
  fc.assert(
    fc.property(
      wiggles,
      fc.integer({ min: 5, max: 95 }),
      fc.boolean(),
      fc.boolean(),
      (offsets, percent, isTurned, isSwapped) => {
        const line = offsets.map((x, at): Point2 => [x, 10 * at])
        const parts = splitLine(line, pointAlong(line, (lineLength(line) * percent) / 100)) as Point2[][]
        const [first, second] = isSwapped ? parts.toReversed() : parts
        const joined = joinLines(first, isTurned ? second.toReversed() : second)
        expect(joined.isOtherTurned).toBe(isTurned)
        expect([joined.line[0], joined.line.at(-1)]).toEqual([line[0], line.at(-1)])
        expect(lineLength(joined.line)).toBeCloseTo(lineLength(line), 6)
      },
    ),
  )
})
