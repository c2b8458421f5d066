import { readFileSync, statSync } from 'node:fs'
import { range } from 'd3-array'
import { expect, test } from 'vitest'
import { execute } from '../../src/commands/execute.ts'
import { readVoxels } from '../../src/project/model-runs.ts'
import type { FeatureLayer, RasterLayer } from '../../src/layers/layer.ts'
import { tileCount } from '../../src/layers/voxels.ts'
import { insertRecords } from '../../src/project/boreholes.ts'
import { writeBoundary, writeMapLayer } from '../../src/project/map-layers.ts'
import { flatSite } from '../answers/sites.ts'
import { scratchFile, scratchProject } from '../support/scratch.ts'
import { addHole } from './support.ts'

const QUICK = { trees: 10, validate: false }
const file = (name: string, text: string) => ({ name, bytes: new TextEncoder().encode(text) })

async function site() {
  const records = flatSite(5, (x) => [
    [0.2, 'Soil', 'Loam'],
    [4 + x / 20, 'Till', '=Clay'],
    [12, 'Rock', 'Shale'],
  ])
  addHole(records, 'Odd', [30, 30, 100], [[12, 'Till', 'Sand']])
  addHole(
    records,
    'Twin',
    [0, 0, 100],
    [
      [0.2, 'Soil', 'Loam'],
      [3, 'Till', '=Clay'],
      [12, 'Rock', 'Shale'],
    ],
  )
  const project = await scratchProject()
  project.open((opened) => opened.write(() => insertRecords(opened, records)))
  return project
}

test('predict writes one row a point, in order', async () => {
  const { call } = await site()
  const points = file(
    'points.csv',
    'x,y,z,ground\n70,70,90,\n20,20,98,\n70,70,101,\n70,70,101,104\n900,0,50,\n70,70,97,',
  )
  const out = scratchFile('out.csv')
  await expect(call('predict', { points, file: out })).rejects.toMatchObject({
    note: { fixes: [{ command: 'model' }] },
  })
  await call('model', QUICK)
  expect(await call('predict', { points, file: out })).toMatchObject({ points: 6, aboveGround: 1, extrapolated: 1 })
  const [header, ...rows] = readFileSync(out, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','))
  expect(header.slice(0, 5)).toEqual(['stratum', 'lithology', 'probability', 'entropy', 'extrapolated'])
  expect(rows.map((row) => row[0] + row[4])).toEqual([
    'Rock0',
    'Till0',
    '0',
    expect.stringMatching(/^\w+0$/),
    'Rock1',
    'Till0',
  ])
  expect(rows[1].slice(1, 4)).toEqual(["'=Clay", '1', '0'])
})

test.for(['neighbours', 'coordinates'] as const)('%s gives the same cells on any number of threads', async (method) => {
  const made = await site()
  const { call } = made
  const cellsOn = async (threads: number) => {
    await call('model', { ...QUICK, method, cell: [1, 1, 2] }, threads)
    return made.open((project) => {
      const voxels = readVoxels(project)
      return range(tileCount(voxels.grid)).map((index) => voxels.tile(index).entropy.join())
    })
  }
  expect(await cellsOn(3)).toEqual(await cellsOn(1))
})

test('the grid is clipped to the boundary, and one past the limit is refused with a size that fits', async () => {
  const made = await site()
  const { call } = made
  await expect(call('model', { cell: [0.01, 0.01, 0.1] })).rejects.toThrow(
    /limits are 250,000,000.*Cells of 0.1,0.1,0.1 would fit/,
  )
  made.open((project) =>
    project.write(() =>
      writeBoundary(project, [
        [
          [0, 0],
          [40, 0],
          [40, 20],
          [20, 20],
          [20, 40],
          [0, 40],
        ],
      ]),
    ),
  )
  expect(await call('model', { ...QUICK, cell: [10, 10, 1] })).toMatchObject({ cells: 12 * 12, extrapolatedCells: 0 })
})

test('a run lists conflicts, thin intervals and the hole that fits worst', async () => {
  const { call } = await site()
  const { notes, scores } = await call('model', { method: 'neighbours', trees: 10, cell: [10, 10, 1] })
  expect(scores).toHaveLength(5)
  expect(notes.map(({ text }) => text).join('\n')).toMatch(
    /holes left out[^]*conflict in 1 place[^]*too tall to show 26 intervals/,
  )
  const firstRow = async (layer: string) =>
    ((await call('layer', { layer })) as FeatureLayer).columns.map(({ values }) => values[0])
  expect(await firstRow('conflicts')).toEqual(['H0', 3, 4, 'Till', '=Clay', 'Twin', 'Rock', 'Shale'])
  expect(await firstRow('thin-intervals')).toEqual(['H0', 0, 0.2, 'Soil', 'Loam', 0.2])
  expect(await firstRow('worst-holes')).toEqual(['Odd', expect.any(Number), expect.any(Number), 'Till', 'Rock', 14.142])
})

test('a corrected order dates the model, and can be undone', async () => {
  const { call } = await site()
  const names = async () =>
    (await call('order', {})).strata.map(({ stratum, intrusion }) => stratum + (intrusion ? '*' : ''))
  await call('model', QUICK)
  await expect(call('set-order', { strata: ['till'] })).rejects.toThrow('They have: Soil, Till, Rock')
  await call('set-order', { strata: ['Rock', 'Soil'], intrusion: ['Till'] })
  expect(await names()).toEqual(['Rock', 'Till*', 'Soil'])
  expect((await call('runs', {})).runs[0].outOfDate).toBe(true)
  await call('undo', {})
  expect(await names()).toEqual(['Soil', 'Till', 'Rock'])
})

test('a grid of a property is imported without its gaps, and refused far from the site', async () => {
  const { call } = await site()
  const grid = file('cone.csv', 'x,y,z,cone\n0,0,95,0\n40,0,95,-9999\n0,40,95,\n40,40,95,-2')
  expect(await call('import-grid', { file: grid })).toEqual({ properties: [{ property: 'cone', nodes: 2 }] })
  await expect(call('import-grid', { file: file('far.csv', 'x,y,z,v\n9e5,0,1,1') })).rejects.toThrow(
    'far from every hole',
  )
  await call('model', QUICK)
  await call('delete-grid', { property: 'cone' })
  await expect(call('delete-grid', { property: 'cone' })).rejects.toThrow('no grid')
})

test('a project with no logs, or a cancelled run, leaves no result', async () => {
  await expect((await scratchProject()).call('model', {})).rejects.toMatchObject({
    note: { fixes: [{ command: 'import' }] },
  })
  const { path, call } = await site()
  const progress = (fraction: number) => {
    if (fraction > 0.5) throw new Error('cancelled')
  }
  await expect(execute('model', QUICK, { projectPath: path, progress })).rejects.toThrow('cancelled')
  expect((await call('runs', {})).runs).toEqual([])
})

test('runs share one copy of the terrain, and keep it when the project’s is replaced', async () => {
  const project = await site()
  const { call, path } = project
  const [grid, bytes] = [{ origin: [-100, -100], cell: [0.5, 0.5], size: [1000, 1000] }, 4_000_000]
  const setTerrain = (level: number) => {
    const layer = { kind: 'raster', grid, values: new Float32Array(bytes / 4).fill(level), style: {} } as RasterLayer
    project.open((opened) => opened.edit('terrain', () => writeMapLayer(opened, 'dem', layer, 'terrain')))
  }
  const copies = () => Math.round(statSync(path).size / bytes)
  const groundIn = async (run: number) => (await call('virtual-borehole', { at: [70, 70], run })).ground
  setTerrain(101)
  const runs = [(await call('model', QUICK)).run, (await call('model', QUICK)).run]
  expect(copies()).toBe(2)

  setTerrain(102)
  const { run: later } = await call('model', QUICK)
  const before = copies()
  await call('delete-run', { run: runs[0] })
  expect([await groundIn(runs[1]), await groundIn(later), copies()]).toEqual([101, 102, before])
  await call('delete-run', { run: runs[1] })
  expect(copies()).toBe(before - 1)
})
