import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import Sqlite from 'better-sqlite3'
import { range } from 'd3-array'
import Papa from 'papaparse'
import { describe, expect, test } from 'vitest'
import { execute } from '../../src/commands/execute.ts'
import type { CommandName, InputOf } from '../../src/commands/table.ts'
import { planOf } from '../../src/geometry/points.ts'
import { crossingsOf } from '../../src/geometry/polyline.ts'
import type { FeatureLayer } from '../../src/layers/layer.ts'
import { pathsOf } from '../../src/layers/shapes.ts'
import { scratchFile } from '../support/scratch.ts'

const fixture = (name: string) => readFileSync(join(import.meta.dirname, '../fixtures/format-1', name))

function releasedProject() {
  const projectPath = scratchFile('site.litho', gunzipSync(fixture('site.litho.gz')))
  const call = <Name extends CommandName>(name: Name, input: InputOf<Name>) => execute(name, input, { projectPath })
  async function exported(input: Omit<InputOf<'export'>, 'file'>) {
    const file = scratchFile('layer.csv')
    await call('export', { ...input, file } as InputOf<'export'>)
    return readFileSync(file, 'utf8')
  }
  return { projectPath, call, exported }
}

function tablesOf(path: string) {
  const db = new Sqlite(path, { readonly: true })
  const names = db.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all()
  const tables = names.map((name) => {
    const select = db.prepare<[], Record<string, unknown>>(`SELECT * FROM ${name}`)
    return [name, { columns: select.columns().map((column) => column.name), rows: select.all() }] as const
  })
  const version = db.pragma('user_version', { simple: true })
  db.close()
  return { version, tables: Object.fromEntries(tables) }
}

describe('a project saved in format 1', () => {
  test('becomes format 2 with every row, and with an undo table to match each table', async () => {
    const { projectPath, call } = releasedProject()
    const before = tablesOf(projectPath)
    await call('name-run', { run: 1, name: 'Upgraded' })
    const { version, tables } = tablesOf(projectPath)
    expect([before.version, version]).toEqual([1, 2])
    const asText = (rows: Record<string, unknown>[], columns: string[]) =>
      rows.map((row) =>
        columns.map((column) => row[column]).map((cell) => (Buffer.isBuffer(cell) ? cell.toString('base64') : cell)),
      )
    for (const [name, { columns, rows }] of Object.entries(before.tables)) {
      // A run's digest gains the new tables that it would have read.
      const kept = name === 'runs' ? columns.filter((column) => !['name', 'digest'].includes(column)) : columns
      expect(asText(tables[name].rows, kept), name).toEqual(asText(rows, kept))
    }
    for (const name of Object.keys(tables).filter((table) => table.startsWith('undo_')))
      expect(tables[name].columns, name).toEqual(['edit_id', ...tables[name.slice('undo_'.length)].columns])
  })

  test('keeps its runs, and which of them are current', async () => {
    const { runs } = await releasedProject().call('runs', {})
    expect(runs.map(({ id, kind, outOfDate }) => [id, kind, outOfDate])).toEqual([
      [5, 'model', false],
      [4, 'model', false],
      [3, 'faults', true],
      [2, 'faults', true],
      [1, 'train-svm', false],
    ])
  })

  test('keeps its faults and decisions', async () => {
    const { call, exported } = releasedProject()
    const { faults, traces } = await call('traces', {})
    expect(faults.map(({ name, length }) => [name, Math.round(length)])).toEqual([
      ['East Fault', 618],
      ['Fault 1', 512],
    ])
    expect(traces.filter(({ status }) => status === 'rejected').map(({ horizon }) => horizon)).toEqual([
      'Top of Upper Sandstone',
    ])
    expect(await exported({ layer: 'suspects', horizon: 'Top of Upper Sandstone' })).toMatch(/SYN05.*excluded/)
  })

  test('keeps its section, layer, colour and group', async () => {
    const { call } = releasedProject()
    expect((await call('sections', {})).sections).toMatchObject([{ name: 'Section A', buffer: 40 }])
    expect((await call('map-layers', {})).layers).toMatchObject([{ name: 'road' }])
    expect((await call('legend', {})).strata).toContainEqual(
      expect.objectContaining({ name: 'Alluvium', colour: '#123456' }),
    )
    expect((await call('groups', {})).groups).toMatchObject([{ name: 'Rock' }])
  })

  test('classifies with its trained SVM', async () => {
    const { call, exported } = releasedProject()
    const horizon = 'Top of Glacial Till'
    const triangles = async () =>
      Papa.parse(await exported({ layer: 'triangles', horizon }), { header: true, dynamicTyping: true }).data
    // The sums are in single precision, and a processor that fuses a multiply with an add rounds them differently.
    const stored = (await triangles()).map(({ probability, ...rest }) => ({
      ...rest,
      probability: probability && expect.closeTo(probability, 5),
    }))
    await call('faults', { method: 'svm', model: 1, horizon })
    expect(await triangles()).toEqual(stored)
  })

  test.each([
    ['coordinates', 4],
    ['neighbours', 5],
  ])('predicts as before from its model by %s', async (method, run) => {
    const file = scratchFile('predicted.csv')
    await releasedProject().call('predict', { points: { name: 'points.csv', bytes: fixture('points.csv') }, file, run })
    expect(readFileSync(file, 'utf8')).toBe(fixture(`${method}.csv`).toString())
  })

  test('answers questions from its stored model and validation', async () => {
    const { call, exported } = releasedProject()
    expect(JSON.stringify(await call('validate', { run: 5 }))).toContain('0.912')
    expect(await exported({ layer: 'top', of: 'Red Mudstone', run: 5 })).toMatch(/\n45\d{4}/)
  })

  test("stops its stored model's contours at the faults, and writes a report", async () => {
    const { call } = releasedProject()
    const layer = await call('layer', { layer: 'top-contours', of: 'Red Mudstone', run: 5, interval: 1 })
    const { shapes, count } = layer as FeatureLayer
    const contours = range(count).map((feature) => planOf(pathsOf(shapes!, feature)[0]))
    const { faults } = await call('traces', {})
    expect(contours.length).toBeGreaterThan(10)
    expect(contours.flatMap((contour) => faults.flatMap(({ line }) => crossingsOf(contour, line)))).toEqual([])
    const file = scratchFile('report.html')
    await call('report', { file })
    expect(readFileSync(file, 'utf8')).toContain('East Fault')
  })

  test('redoes its undone edit, and undoes all the others', async () => {
    const { call } = releasedProject()
    await call('redo', {})
    expect((await call('sections', {})).sections.map(({ name }) => name)).toEqual(['Section A', 'Undone'])
    for (let edit = 0; edit < 9; edit++) await call('undo', {})
    expect((await call('sections', {})).sections).toEqual([])
    expect((await call('map-layers', {})).layers).toEqual([])
    expect((await call('traces', {})).faults).toEqual([])
    for (let edit = 0; edit < 2; edit++) await call('redo', {})
    expect((await call('traces', {})).faults).toHaveLength(2)
  })
})
