import { cross, range, sum } from 'd3-array'
import fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { bedStations, bedStrips, stripOutline } from '../../src/drawing/section/bed-strips.ts'
import { spansAt } from '../../src/geometry/rings.ts'
import { meshVolume } from '../../src/geometry/triangle-mesh.ts'
import { GroundModel } from '../../src/model/ground-model.ts'
import { readModel } from '../../src/project/model-runs.ts'
import { scratchProject } from '../support/scratch.ts'
import { valueAt } from '../../src/layers/raster.ts'

const holds = (rings, [along, level]) => spansAt(rings, level).some(([from, to]) => from < along && along < to)
const topAt = ({ model }, stratum, along) =>
  model.surfaces.contacts
    .filter((contact) => contact.stratum === stratum)
    .flatMap(({ known, extrapolated }) => [...known, ...extrapolated].flat())
    .find(([at]) => Math.abs(at - along) < 1e-6)[1]

/** Rough rockhead under Till, in holes 100 apart. Peat lies only in the west, and the Till is sandy in the east. */
const rockhead = (i, j) => 34 + 4 * Math.sin(2.1 * i + j) + 2 * Math.cos(3.7 * j * i)
let site
beforeAll(async () => {
  site = await scratchProject()
  const holes = cross(range(5), range(4))
  const logs = holes.flatMap(([i, j]) => [
    ...(i < 2 ? [`H${i}${j},0,2,Peat,Peat`] : []),
    `H${i}${j},${i < 2 ? 2 : 0},${50 - rockhead(i, j)},Till,${i < 3 ? 'Clay' : 'Sand'}`,
    `H${i}${j},${50 - rockhead(i, j)},30,Rock,Granite`,
  ])
  const tables = {
    'collars.csv': ['hole_id,x,y,z', ...holes.map(([i, j]) => `H${i}${j},${1000 + 100 * i},${2000 + 100 * j},50`)],
    'logs.csv': ['hole_id,from,to,stratum,lithology', ...logs],
  }
  await site.call('import', {
    files: Object.entries(tables).map(([name, rows]) => ({ name, bytes: Buffer.from(rows.join('\n')) })),
  })
  await site.call('add-section', { name: 'A', line: [1000, 2100, 2200, 2100], buffer: 5 })
  await site.call('add-section', { name: 'B', line: [1250, 2000, 1250, 2300], buffer: 5 })
  await site.call('model', { trees: 10, cell: [50, 50, 5] }, 1)
})

test('strips fill a section once, however beds come, go and repeat', () => {
  const bed = fc.record({ stratum: fc.constantFrom('A', 'B', 'C'), weight: fc.integer({ min: 1, max: 9 }) })
  fc.assert(
    fc.property(fc.array(fc.array(bed, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 6 }), (columns) => {
      const bedsAt = (x) => {
        const column = columns[Math.min(columns.length - 1, Math.floor((x * columns.length) / 100))]
        const levelOf = (at) =>
          10 - (10 * sum(column.slice(0, at), ({ weight }) => weight)) / sum(column, ({ weight }) => weight)
        return column.map(({ stratum }, at) => ({
          stratum,
          top: levelOf(at),
          base: levelOf(at + 1),
          block: 0,
          isBody: false,
        }))
      }
      const stations = bedStations(
        [
          [0, 0],
          [100, 0],
        ],
        bedsAt,
        17,
      )
      const area = (ring) =>
        sum(ring, ([x, y], at) => (ring[(at + 1) % ring.length][0] - x) * (y + ring[(at + 1) % ring.length][1])) / 2
      expect(sum(bedStrips(stations), (strip) => Math.abs(area(stripOutline(strip, stations))))).toBeCloseTo(1000)
    }),
  )
})

test('a section has the levels of the model whatever its cells, and passes through the logs', async () => {
  const section = await site.call('section', { section: 'A' })
  const model = new GroundModel(site.open(readModel))
  for (const i of range(5)) expect(topAt(section, 'Rock', 100 * i)).toBeCloseTo(rockhead(i, 1), 2)
  for (const along of [35, 155, 250, 365]) {
    const { top } = model.beds(1000 + along, 2100).at(-1)!
    const [above, below] = [0.05, -0.05].map((step) =>
      section.model.rocks.filter(({ rings }) => holds(rings, [along + 0.01, top + step])),
    )
    expect([above, below].map((rocks) => rocks.map(({ rock }) => rock.stratum))).toEqual([['Till'], ['Rock']])
  }
  const rockAt = (place) => section.model.rocks.find(({ rings }) => holds(rings, place)).rock.lithology
  expect([rockAt([10, 49]), rockAt([110, 44]), rockAt([390, 44])]).toEqual(['Peat', 'Clay', 'Sand'])
  expect(section.levels).toEqual([18, expect.closeTo(50)])
})

test('a contact has a range between the holes and none at them, and is dashed far from them', async () => {
  const section = await site.call('section', { section: 'A' })
  const { ranges, contacts } = section.model.surfaces
  const isInRange = (along) => holds(ranges, [along + 0.01, topAt(section, 'Rock', along) - 1])
  expect([isInRange(200), isInRange(250)]).toEqual([false, true])
  const ofTill = (await site.call('section', { section: 'A', rangeOf: 'Till' })).model.surfaces.ranges
  expect(holds(ofTill, [250.01, topAt(section, 'Rock', 250) - 1])).toBe(false)
  const { known, extrapolated } = contacts.findLast(({ stratum }) => stratum === 'Rock')
  expect(known[0][0][0]).toBe(0)
  expect(extrapolated[0][0][0]).toBeGreaterThan(400)
  expect(extrapolated.at(-1).at(-1)[0]).toBe(1200)
})

test('realisations differ between the holes, and agree at them', async () => {
  const drawn = await Promise.all([1, 2].map((realisation) => site.call('section', { section: 'A', realisation })))
  expect(topAt(drawn[0], 'Rock', 200)).toBeCloseTo(topAt(drawn[1], 'Rock', 200), 1)
  expect(topAt(drawn[0], 'Rock', 250)).not.toBeCloseTo(topAt(drawn[1], 'Rock', 250), 1)
})

test('the solids of the 3D view hold the volumes of the model, and a cut-out is the rest of the block', async () => {
  const [{ id: run, summary }] = (await site.call('model-choices', {})).runs
  const volumeOf = async (high, cutOut) => {
    const { meshes } = await site.call('model-surfaces', {
      run,
      filter: { box: { low: [0, 0, 0], high }, cutOut, extrapolated: true },
    })
    return sum(
      meshes.filter(({ stratum }) => stratum === 'Till'),
      meshVolume,
    )
  }
  const { volume } = (await site.call('volumes', {}, 1)).strata.find(({ stratum }) => stratum === 'Till')
  expect((await volumeOf(summary.grid.size, false)) / volume).toBeCloseTo(1, 2)
  const corner = [4, 3, summary.grid.size[2] - 2]
  expect(((await volumeOf(corner, false)) + (await volumeOf(corner, true))) / volume).toBeCloseTo(1, 2)
})

test('a line drawn on one section moves it at once, shows on another, and the model follows with the same scores', async () => {
  const before = await site.call('section', { section: 'A' })
  const level = topAt(before, 'Rock', 250) - 5
  await site.call('interpret', { kind: 'control', stratum: 'Rock', points: [1240, 2100, level, 1260, 2100, level] })
  const steered = await site.call('section', { section: 'A', steered: true })
  expect(Math.abs(topAt(steered, 'Rock', 250) - level)).toBeLessThan(1)
  expect(topAt(steered, 'Rock', 200)).toBeCloseTo(rockhead(2, 1), 2)
  expect(steered.pieces).toMatchObject([{ isOnLine: true }])
  expect((await site.call('section', { section: 'B' })).pieces).toMatchObject([
    { isOnLine: false, points: [[100, expect.closeTo(level)]] },
  ])

  await site.call('update-model', {}, 1)
  expect(topAt(await site.call('section', { section: 'A' }), 'Rock', 250)).toBeCloseTo(topAt(steered, 'Rock', 250), 1)
  const [updated, original] = (await site.call('runs', {})).runs
  expect(original.summary.scores).not.toEqual([])
  expect(updated).toMatchObject({ inUse: true, outOfDate: false, summary: { scores: original.summary.scores } })

  const changes = Object.fromEntries(
    (await site.call('compare-models', {}, 1)).strata.map(({ stratum, change }) => [stratum, change]),
  )
  expect(changes.Rock).toBeLessThan(-5000)
  expect(changes.Till / changes.Rock).toBeCloseTo(-1, 1)
  const map = await site.call('layer', { layer: 'difference', of: 'Rock', spacing: 10 }, 1)
  expect(valueAt(map, 1250, 2100)).toBeCloseTo(topAt(steered, 'Rock', 250) - level - 5, 0)

  await site.call('undo', {})
  await site.call('update-model', {}, 1)
  expect((await site.call('runs', {})).runs).toMatchObject([{ id: original.id, inUse: true, outOfDate: false }])
})
