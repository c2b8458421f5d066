import { beforeAll, describe, expect, test } from 'vitest'
import type { Point2 } from '../../src/geometry/points.ts'
import { addFaults } from '../../src/project/faults.ts'
import { lithoscope, scratchProject } from '../support/scratch.ts'
import { layeredSite, X, Y } from './layered-site.ts'

describe('section lines', () => {
  test('are added, changed, deleted and undone', async () => {
    const { call } = await layeredSite()
    const first = await call('add-section', { line: [X, Y, X, Y, X + 200, Y] })
    expect(first).toEqual({
      name: 'Section A',
      line: [
        [X, Y],
        [X + 200, Y],
      ],
      buffer: 10,
    })
    const second = await call('add-section', { holes: ['H00', 'H22', 'H40'] })
    expect(second).toMatchObject({
      name: 'Section B',
      line: [
        [X, Y],
        [X + 100, Y + 100],
        [X + 200, Y],
      ],
    })
    await call('change-section', { section: 'Section A', name: '<b>=1', buffer: 60 })
    await call('delete-section', { section: 'Section B' })
    expect((await call('sections', {})).sections).toEqual([{ ...first, name: '<b>=1', buffer: 60 }])
    expect(await call('layer', { layer: 'sections' })).toMatchObject({ count: 1, shapes: { type: 'line' } })
    await call('undo', {})
    await call('undo', {})
    expect((await call('sections', {})).sections).toEqual([first, second])
  })

  test('that make no sense are refused with the cause', async () => {
    const { call } = await layeredSite()
    await call('add-section', { name: 'A' })
    await expect(call('add-section', { name: 'A' })).rejects.toThrow('already a section "A"')
    await expect(call('add-section', { line: [1, 2, 3] })).rejects.toThrow('no northing')
    await expect(call('add-section', { line: [1, 2, 1, 2] })).rejects.toThrow('two different points')
    await expect(call('add-section', { holes: ['H00', 'nowhere'] })).rejects.toThrow('no hole "nowhere"')
    await expect(call('section', { section: 'B' })).rejects.toThrow('There are: "A"')
    await expect((await scratchProject()).call('add-section', {})).rejects.toThrow('too few holes')
    expect((await call('sections', {})).sections).toHaveLength(1)
  })

  test('are suggested along the holes, not towards one with a mistyped position', async () => {
    const { call } = await layeredSite()
    await call('import', {
      files: [{ name: 'stray.csv', bytes: Buffer.from(`hole_id,x,y,z\nStray,${X},${Y + 10_000},50`) }],
    })
    const { line } = await call('add-section', {})
    expect(line.map(([x, y]) => [Math.round(x - X), Math.abs(y - Y - 50) <= 50])).toEqual([
      [0, true],
      [200, true],
    ])
  })

  test('can be typed on the command line, negative coordinates too', async () => {
    const { path } = await scratchProject()
    const { stdout } = lithoscope('add-section', path, '--line', '-30,0,0,40', '--json')
    expect(JSON.parse(stdout)).toMatchObject({
      line: [
        [-30, 0],
        [0, 40],
      ],
    })
  })
})

test('with no model, a section shows logs, water and the ground, and follows edits of the data', async () => {
  const { call } = await layeredSite()
  await call('add-section', { name: 'A', line: [X, Y + 5, X + 1000, Y + 5], buffer: 10 })
  const section = await call('section', { section: 'A' })
  expect(section).toMatchObject({ model: null, levels: [30, 50] })
  expect(section.logs.map(({ holeId, offset, side }) => [holeId, offset, side])).toEqual(
    [0, 1, 2, 3, 4].map((i) => [`H${i}0`, 5, 'S']),
  )
  expect(section.logs[0].strikes).toEqual([{ depth: 3, at: [0, 47] }])
  const lastKnown = section.ground[0].at(-1)![0]
  expect(lastKnown).toBeGreaterThan(200)
  expect(lastKnown).toBeLessThan(400)
  expect([section.guessedGround[0][0][0], section.guessedGround[0].at(-1)![0]]).toEqual([lastKnown, 1000])

  await call('import', {
    files: [{ name: 'more.csv', bytes: Buffer.from(`hole_id,x,y,z\nNew,${X + 20},${Y + 5},50`) }],
  })
  expect((await call('section', { section: 'A' })).logs[0].holeId).toBe('New')
})

test('a site with only picks has sections too', async () => {
  const site = await scratchProject()
  const { call } = site
  const picks = 'x,y,z,horizon\n0,0,-5,Top\n100,2,-9,Top\n100,2,-30,Base\n50,80,-7,Top'
  await call('import', { files: [{ name: 'picks.csv', bytes: Buffer.from(picks) }] })
  await call('add-section', { name: 'A', line: [0, 0, 200, 0] })
  site.open((project) =>
    project.edit('draw', () =>
      addFaults(project, [
        {
          line: [
            [50, -10],
            [50, 10],
          ],
        },
      ]),
    ),
  )
  expect(await call('section', { section: 'A' })).toMatchObject({
    levels: [-30, -5],
    faults: [{ along: 50, top: -5 }],
    ground: [],
    guessedGround: [],
    picks: [
      {
        name: 'Top',
        points: [
          [0, -5],
          [100, -9],
        ],
      },
      { name: 'Base', points: [[100, -30]] },
    ],
  })
})

test('a mistyped collar does not shrink the 3D view', async () => {
  const { call } = await layeredSite()
  const { bounds } = await call('scene', {})
  const collars = `hole_id,x,y,z\nFAR,${10 * X},${Y},50\nHIGH,${X + 60},${Y + 30},500`
  await call('import', { files: [{ name: 'more.csv', bytes: Buffer.from(collars) }] })
  expect(await call('scene', {})).toMatchObject({ bounds, strays: ['FAR', 'HIGH'] })
})

describe('with a model', () => {
  let site: Awaited<ReturnType<typeof layeredSite>>
  beforeAll(async () => {
    site = await layeredSite()
    await site.call('add-section', { name: 'A', line: [X, Y + 25, X + 200, Y + 25] })
    await site.call('model', { method: 'coordinates', trees: 10, cell: [10, 10, 1], validate: false }, 1)
  })
  const levelsOf = (rings: number[][][]) => [...new Set(rings.flat().map(([, level]) => level))].sort((a, b) => a - b)

  test('a section shows its strata at their levels, and a property in bands', async () => {
    const { model } = await site.call('section', { section: 'A', property: 'spt' })
    expect(model!.rocks.map(({ rock, rings }) => [rock.stratum, levelsOf(rings)])).toEqual([
      ['Drift', [42, 50]],
      ['Bedrock', [30, 42]],
    ])
    const bands = model!.property!.bands
    expect(levelsOf(bands[0].rings)).toContain(50)
    expect(levelsOf(bands.at(-1)!.rings)).toContain(30)
  })

  test('a fault stops under the cover that it does not cut', async () => {
    const line: Point2[] = [
      [X + 125, Y - 50],
      [X + 125, Y + 150],
    ]
    site.open((project) =>
      project.edit('draw', () => addFaults(project, [{ name: 'F', line, givenStratum: 'Bedrock' }])),
    )
    expect((await site.call('section', { section: 'A' })).faults).toMatchObject([{ name: 'F', along: 125, top: 42 }])
    const [{ id: run }] = (await site.call('model-choices', {})).runs
    expect(new Set((await site.call('fault-walls', { run })).map(({ corners }) => corners[2][2]))).toEqual(
      new Set([42]),
    )
    await site.call('undo', {})
    expect((await site.call('section', { section: 'A' })).faults).toEqual([])
  })

  test('a property has no value in a unit that was not tested', async () => {
    const other = await layeredSite()
    await other.call('import', {
      files: [{ name: 'shallow.csv', bytes: Buffer.from('hole_id,depth,moisture\nH00,1,20\nH10,2,20') }],
    })
    await other.call('model', { method: 'coordinates', trees: 2, cell: [25, 25, 2], validate: false }, 1)
    const moistureAt = async (z: number) =>
      (await other.call('model-cell', { at: [X + 20, Y + 5, z] }))!.properties.find(({ name }) => name === 'moisture')
        ?.value
    expect(await moistureAt(48.5)).toBeCloseTo(20)
    expect(await moistureAt(35)).toBeUndefined()
  })

  test('a point gives its cell, and none above the ground', async () => {
    expect(await site.call('model-cell', { at: [X + 75, Y + 25, 45] })).toMatchObject({
      stratum: 'Drift',
      lithology: 'Clay',
      extrapolated: false,
    })
    expect(await site.call('model-cell', { at: [X + 75, Y + 25, 51] })).toBeNull()
  })

  test('a new run never shows the cells kept from the last', async () => {
    await site.call('model', { method: 'coordinates', trees: 10, cell: [25, 25, 4], validate: false }, 1)
    const distances = async (run?: number) =>
      (await site.call('section', { section: 'A', run })).model!.rocks.map(({ rings }) => levelsOf(rings))
    expect(await distances(1)).toEqual([
      [42, 50],
      [30, 42],
    ])
    const coarse = (await distances()).flat()
    expect(coarse.map((level) => (level - coarse[0]) % 4 === 0)).toEqual(coarse.map(() => true))
    expect(coarse).toHaveLength(4)
  })
})
