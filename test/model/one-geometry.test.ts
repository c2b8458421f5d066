// Every way of asking a model gives the same ground.
import { readFileSync } from 'node:fs'
import { range, sum } from 'd3-array'
import fc from 'fast-check'
import Papa from 'papaparse'
import { beforeAll, describe, expect, test } from 'vitest'
import { cellCentre } from '../../src/geometry/grid.ts'
import type { FeatureLayer, RasterLayer } from '../../src/layers/layer.ts'
import { tileExtent, tileHolding } from '../../src/layers/voxels.ts'
import { insertRecords } from '../../src/project/boreholes.ts'
import { readVoxels } from '../../src/project/model-runs.ts'
import { scratchFile, scratchProject } from '../support/scratch.ts'
import { drilled, logThrough, scattered } from './drilling.ts'

const ground = (x: number, y: number) => 100 + x / 100 + Math.sin(y / 60)
const bases = (x: number, y: number): [string, number][] => [
  ['Topsoil', ground(x, y) - 0.3 - 0.1 * Math.sin(x / 50)],
  ['Till', 93 + 2 * Math.sin(x / 70) * Math.cos(y / 90)],
  ['Shale', 85 + y / 100],
  ['Grit', 0],
]

describe.each([
  ['surfaces', [40, 40, 3]],
  ['surfaces', [25, 25, 0.5]],
  ['neighbours', [40, 40, 3]],
  ['coordinates', [40, 40, 3]],
] as const)('%s in cells of %j', (method, cell) => {
  let site: Awaited<ReturnType<typeof scratchProject>>
  let top: RasterLayer
  beforeAll(async () => {
    site = await scratchProject()
    const records = drilled(scattered(40, 300), (x, y) => logThrough(ground(x, y), bases(x, y), 25), ground)
    site.open((project) => project.write(() => insertRecords(project, records)))
    await site.call('model', { method, cell: [...cell], trees: 10 }, 1)
    top = (await site.call('layer', { layer: 'top', of: 'Shale' }, 1)) as RasterLayer
  })

  async function ask(command: 'levels' | 'predict', rows: number[][], of?: string) {
    const [file, bytes] = [
      scratchFile('answers.csv'),
      Buffer.from([['x', 'y', 'z'].slice(0, rows[0].length), ...rows].join('\n')),
    ]
    await site.call(command, { points: { name: 'points.csv', bytes }, file, ...(of && { of }) } as never, 1)
    return Papa.parse<Record<string, number | string>>(readFileSync(file, 'utf8').trim(), {
      header: true,
      dynamicTyping: true,
    }).data
  }

  const inner = fc.tuple(fc.integer({ min: 2, max: 5 }), fc.integer({ min: 2, max: 5 }))

  test('levels, points, maps, slices, cells, a virtual borehole and volumes agree to 5 cm', async () => {
    await fc.assert(
      fc.asyncProperty(inner, async ([column, row]) => {
        const [x, y, at] = [
          cellCentre(top.grid, 0, column),
          cellCentre(top.grid, 1, row),
          row * top.grid.size[0] + column,
        ]
        const [shale] = await ask('levels', [[x, y]], 'Shale')
        const level = Number(shale.top)
        expect(top.values[at]).toBeCloseTo(level, 1)
        const [above, below] = await ask('predict', [
          [x, y, level + 0.05],
          [x, y, level - 0.05],
        ])
        expect([above.stratum === 'Shale', below.stratum]).toEqual([false, 'Shale'])
        const hole = await site.call('virtual-borehole', { at: [x, y] })
        expect(hole.ground - hole.intervals.find(({ stratum }) => stratum === 'Shale')!.from).toBeCloseTo(level, 1)
        const { values, style } = (await site.call(
          'layer',
          { layer: 'slice', show: 'stratum', level: level - 0.05 },
          1,
        )) as RasterLayer
        expect(style.colouring.kind === 'classes' && style.colouring.classes[values[at] - 1].label).toBe('Shale')

        const { strata } = await site.call(
          'volumes',
          { polygon: [x - 0.005, y - 0.005, x + 0.005, y - 0.005, x + 0.005, y + 0.005, x - 0.005, y + 0.005] },
          1,
        )
        const [soil] = await ask('levels', [[x, y]], 'Topsoil')
        expect((strata.find(({ stratum }) => stratum === 'Topsoil')?.volume ?? 0) * 1e4).toBeCloseTo(
          Number(soil.thickness),
          1,
        )

        // A cell that a hole passes through shows that hole's log, in the method that has no surfaces to follow.
        if (method === 'neighbours') return
        const cells = site.open((project) => {
          const voxels = readVoxels(project)
          const { grid, classes } = voxels
          const first = (row * tileExtent(grid, 0).columns + column) * grid.size[2]
          const own = voxels.tile(tileHolding(grid, column, row)).classes.subarray(first, first + grid.size[2])
          return Array.from(own, (rock, layer) => ({
            z: cellCentre(grid, 2, layer),
            stratum: classes[rock - 1]?.stratum ?? null,
          }))
        })
        expect(
          (
            await ask(
              'predict',
              cells.map(({ z }) => [x, y, z]),
            )
          ).map(({ stratum }) => stratum),
        ).toEqual(cells.map(({ stratum }) => stratum))
      }),
      { numRuns: 3 },
    )
  })

  test('narrowing the levels never raises a volume, and the parts add up to the whole', async () => {
    await fc.assert(
      fc.asyncProperty(fc.double({ min: 80, max: 101, noNaN: true }), async (cut) => {
        const polygon = [100, 100, 180, 110, 150, 190]
        const [whole, lower, upper] = await Promise.all(
          [
            [78, 110],
            [78, cut],
            [cut, 110],
          ].map(([low, high]) => site.call('volumes', { polygon, levels: [low, high] }, 1)),
        )
        for (const { stratum, volume, low, high } of whole.strata) {
          const parts = [lower, upper].map(({ strata }) => strata.find((part) => part.stratum === stratum)?.volume ?? 0)
          expect(Math.max(...parts)).toBeLessThanOrEqual(volume + 1e-6)
          expect(sum(parts) / volume).toBeCloseTo(1, 4)
          expect([low <= volume, volume <= high]).toEqual([true, true])
        }
      }),
      { numRuns: 2 },
    )
  })

  test.runIf(method === 'surfaces')(
    'a bed far thinner than a cell is mapped everywhere, and structure contours are the model’s',
    async () => {
      const { values, grid } = (await site.call('layer', { layer: 'thickness', of: 'Topsoil' }, 1)) as RasterLayer
      for (const at of range(2, 6))
        expect(values[at * grid.size[0] + at]).toBeCloseTo(0.3 + 0.1 * Math.sin(cellCentre(grid, 0, at) / 50), 1)
      await site.call('faults', { horizon: 'Top of Shale' }, 1)
      const { shapes } = (await site.call(
        'layer',
        { layer: 'contours', horizon: 'Top of Shale', spacing: 5 },
        1,
      )) as FeatureLayer
      const vertices = range(0, shapes!.vertices.length, 15).map((at) => [...shapes!.vertices.subarray(at, at + 3)])
      const levels = await ask(
        'levels',
        vertices.map(([x, y]) => [x, y]),
        'Top of Shale',
      )
      expect(vertices.length).toBeGreaterThan(20)
      vertices.forEach(([, , z], at) => expect(Number(levels[at].top)).toBeCloseTo(z, 1))
    },
  )
})
