import { readFileSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import type { BoreholeRecords } from '../../src/boreholes/records.ts'
import { topicsOf } from '../../src/views/model/figures/topics.ts'
import type { LayerRequest } from '../../src/views/layers/options.ts'
import { cellAt } from '../../src/geometry/grid.ts'
import type { Point2 } from '../../src/geometry/points.ts'
import type { RasterLayer } from '../../src/layers/layer.ts'
import { pathShapes } from '../../src/layers/shapes.ts'
import { insertRecords } from '../../src/project/boreholes.ts'
import { writeMapLayer } from '../../src/project/map-layers.ts'
import { scratchFile, scratchProject } from '../support/scratch.ts'
import { flatSite, type Layers } from './sites.ts'

async function modelled(records: BoreholeRecords, method?: 'surfaces' | 'neighbours') {
  const site = await scratchProject()
  site.open((project) => project.write(() => insertRecords(project, records)))
  await site.call('model', { method, trees: 10, cell: [10, 10, 0.5], validate: false }, 1)
  const read = async (request: LayerRequest, x: number, y = 55) => {
    const { grid, values } = (await site.call('layer', request, 1)) as RasterLayer
    return values[cellAt(grid, 1, y) * grid.size[0] + cellAt(grid, 0, x)]
  }
  return { ...site, read }
}

// The west has fill, and sand both over and under the clay. The holes of the east stop short of the rock.
function logAt(x: number): Layers {
  if (x > 100)
    return [
      [4, 'Sand', 'Sand'],
      [7, 'Clay', 'Clay'],
    ]
  return [
    [2, 'Fill', 'Rubble'],
    [4, 'Sand', 'Sand'],
    [6, 'Clay', 'Peat'],
    [9, 'Clay', 'Clay'],
    [12, 'Sand', 'Sand'],
    [16, 'Rock', 'Shale'],
  ]
}

describe.each(['surfaces', 'neighbours'] as const)('by %s, on a site whose layers are known', (method) => {
  let site: Awaited<ReturnType<typeof modelled>>
  beforeAll(async () => {
    site = await modelled(flatSite(11, logAt), method)
  })

  test('a repeated stratum has its first top, last base and summed thickness', async () => {
    const expected = { top: 98, depth: 2, base: 88, thickness: 5 }
    for (const [layer, value] of Object.entries(expected)) {
      expect(await site.read({ layer, of: 'Sand' }, 25)).toBeCloseTo(value, 0)
    }
  })

  test('what is absent has no thickness, and what the holes stop short of is unknown', async () => {
    expect(await site.read({ layer: 'thickness', of: 'Fill' }, 195)).toBe(0)
    expect(await site.read({ layer: 'top', of: 'Fill' }, 195)).toBeNaN()
    expect(await site.read({ layer: 'thickness', of: 'Rock' }, 195)).toBeNaN()
    expect(await site.read({ layer: 'base', of: 'Rock' }, 25)).toBeNaN()
  })

  test('a group is mapped as one, follows a renamed member, and can be undone', async () => {
    await site.call('set-group', { name: '__proto__', members: ['Fill', 'Peat'] })
    expect(await site.read({ layer: 'thickness', of: '__proto__' }, 25)).toBeCloseTo(4, 0)
    await expect(site.call('set-group', { name: 'Rock', members: ['Fill'] })).rejects.toThrow('already a label')
    await expect(site.call('set-group', { name: 'Soft', members: ['Mud'] })).rejects.toThrow('no "Mud"')
    await site.call('rename-label', { kind: 'lithology', label: 'Peat', name: 'Bog' })
    expect((await site.call('groups', {})).groups).toEqual([{ name: '__proto__', members: ['Fill', 'Bog'] }])
    expect(await site.read({ layer: 'thickness', of: '__proto__' }, 25)).toBeCloseTo(4, 0)
    await site.call('undo', {})
    await site.call('undo', {})
    expect((await site.call('groups', {})).groups).toEqual([])
  })

  test('a lithology is probable only at its depths, and unknown below the holes', async () => {
    const peat = (depths: [number, number], x: number) => site.read({ layer: 'probability', of: 'Peat', depths }, x)
    expect(await peat([3, 8], 25)).toBeGreaterThan(0.85)
    expect(await peat([10, 15], 25)).toBeLessThan(0.1)
    expect(await peat([3, 6], 195)).toBeLessThan(0.1)
    expect(await peat([10, 15], 195)).toBeNaN()
  })

  test('a slice by level or depth shows the class there, and hides what is extrapolated', async () => {
    const { style } = (await site.call('layer', { layer: 'slice' })) as RasterLayer
    const value =
      style.colouring.kind === 'classes' && style.colouring.classes.find(({ label }) => label === 'Clay · Peat')!.value
    expect(await site.read({ layer: 'slice', level: 95 }, 25)).toBe(value)
    expect(await site.read({ layer: 'slice', depth: 5 }, 25)).toBe(value)
    expect(await site.read({ layer: 'slice', depth: 14 }, 195)).toBeNaN()
    expect(await site.read({ layer: 'slice', depth: 14, extrapolated: true }, 195)).toBeGreaterThan(0)
    await expect(site.read({ layer: 'slice', level: 5 }, 25)).rejects.toThrow('outside the model')
  })

  test('volumes fill the prism exactly, on any number of threads', async () => {
    const request = { polygon: [10, 10, 50, 10, 10, 40], levels: [89.5, 120] as [number, number] }
    const result = await site.call('volumes', request, 1)
    expect(result.area).toBeCloseTo(600)
    for (const [own, beyond] of [
      ['mostProbable', 'extrapolatedMostProbable'],
      ['weighted', 'extrapolatedWeighted'],
    ] as const) {
      expect(result.classes.reduce((sum, row) => sum + row[own], 0)).toBeCloseTo(6300, 1)
      expect(result.classes.reduce((sum, row) => sum + row[beyond], 0)).toBe(0)
    }
    expect(result.classes.find(({ lithology }) => lithology === 'Peat')!.mostProbable).toBeCloseTo(1200, -2)
    expect(await site.call('volumes', request, 2)).toEqual(result)
    const deep = await site.call('volumes', { ...request, levels: [-5000, 5000] }, 1)
    expect(deep.classes.find(({ lithology }) => lithology === 'Peat')!.mostProbable).toBeCloseTo(1200, -2)
    const ell = [0, 0, 50, 0, 50, 3.3, 7, 3.3, 7, 41, 0, 41]
    expect((await site.call('volumes', { polygon: ell, levels: [99, 100] }, 1)).area).toBeCloseTo(50 * 3.3 + 7 * 37.7)
    const far = await site.call('volumes', { polygon: [900, 0, 910, 0, 910, 10], levels: [99, 100] }, 1)
    expect(far.classes.map(({ weighted }) => weighted)).toEqual(far.classes.map(() => 0))
    await expect(site.call('volumes', { polygon: [0, 0, 1, 1, 2, 2] }, 1)).rejects.toThrow('no area')
  })

  test('imported polygons that overlap are measured once', async () => {
    const square = (x: number): Point2[] => [
      [x, 0],
      [x + 20, 0],
      [x + 20, 20],
      [x, 20],
    ]
    const shapes = pathShapes('polygon', [square(0), square(10)])
    site.open((project) =>
      project.write(() => writeMapLayer(project, 'Plots', { kind: 'features', count: 2, columns: [], shapes })),
    )
    expect((await site.call('volumes', { within: 'Plots', levels: [99, 100] }, 1)).area).toBeCloseTo(600)
  })

  test('a virtual borehole gives the log of its neighbours, then says that it is guessing', async () => {
    const { intervals, probabilities } = await site.call('virtual-borehole', { at: [30, 50], depth: 20 })
    const known = intervals.filter(({ extrapolated }) => !extrapolated)
    expect(known.map(({ to, stratum, lithology }) => [Math.round(to), stratum, lithology])).toEqual(logAt(30))
    expect(intervals.at(-1)).toMatchObject({ to: 20, extrapolated: true })
    for (const row of probabilities) expect(row.reduce((sum, share) => sum + share)).toBeCloseTo(1, 3)
  })

  test('a range from probabilities waits for validation, whose tables export', async () => {
    const low = { layer: 'top', of: 'Clay', estimate: 'low' } as const
    const sampled = method === 'surfaces' ? { ...low, of: 'Peat' } : low
    await expect(site.read(sampled, 25)).rejects.toMatchObject({ note: { fixes: [{ command: 'validate' }] } })
    const { validation, analysis } = await site.call('validate', {}, 2)
    expect(await site.read(low, 25)).toBeLessThanOrEqual(await site.read({ ...low, estimate: 'best' }, 25))
    expect(validation!.stratum!.accuracy).toBeGreaterThan(0.9)
    for (const { byHole } of [...analysis!.learners, ...analysis!.rivals.map(({ stratum }) => ({ byHole: stratum }))]) {
      expect(byHole!.accuracy).toBeGreaterThan(0.6)
    }
    const file = scratchFile('samples.csv')
    await site.call('export', { layer: 'validation', table: 'stratum-samples', file })
    expect(readFileSync(file, 'utf8')).toContain('Fill,264,')
  })
})

test.for<[string, number, Layers, string[]]>([
  [
    'strata alone',
    2,
    [
      [1, 'A', null],
      [3, 'B', null],
    ],
    ['stratum-scores', 'events'],
  ],
  [
    'lithologies alone',
    2,
    [
      [1, null, 'Clay'],
      [3, null, 'Sand'],
    ],
    ['lithology-scores', 'lithology-contacts'],
  ],
  [
    'some labels blank',
    2,
    [
      [1, 'A', 'Clay'],
      [2, null, 'Sand'],
      [3, 'B', null],
    ],
    ['stratum-scores', 'stages'],
  ],
  ['one class', 2, [[3, 'A', 'Clay']], ['accuracy']],
  [
    'one hole',
    1,
    [
      [1, 'A', 'Clay'],
      [3, 'B', 'Sand'],
    ],
    ['stratum-confusion-paper-split'],
  ],
])('validate reports on %s, and every chart can be drawn', async ([, across, layers, tables]) => {
  const site = await modelled(flatSite(across, () => layers))
  const figures = topicsOf(await site.call('validate', {}, 1)).flatMap((topic) => topic.figures)
  expect(figures.map(({ name }) => name)).toEqual(expect.arrayContaining(tables))
  const finite = (_key: string, value: unknown) =>
    typeof value === 'number' && !Number.isFinite(value) ? 'not finite' : value
  for (const figure of figures) expect(JSON.stringify([figure, figure.chart(400)], finite)).not.toContain('not finite')
})

test('validate refuses to score a model whose data has changed', async () => {
  const site = await modelled(flatSite(2, () => [[3, 'A', 'Clay']]))
  await site.call('rename-label', { kind: 'stratum', label: 'A', name: 'B' })
  await expect(site.call('validate', {}, 1)).rejects.toThrow('The data has changed')
})

test('a project whose model has no hole to leave out still exports whole', async () => {
  const site = await scratchProject()
  const bytes = Buffer.from('hole_id,x,y,z,from,to,stratum\nA,0,0,10,0,2,Soil\nA,0,0,10,2,5,Rock')
  await site.call('import', { files: [{ name: 'log.csv', bytes }] })
  await site.call('model', { trees: 5 })
  const { layers } = await site.call('export-project', { file: scratchFile('site.gpkg') })
  expect(layers.length).toBeGreaterThan(2)
  expect((await site.call('layers', {})).layers.map(({ title }) => title)).not.toContain('Validation')
})
