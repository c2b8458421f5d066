import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { execute } from '../../src/commands/execute.ts'
import type { CommandName, InputOf } from '../../src/commands/table.ts'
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
  return { call, exported }
}

describe('a project saved in format 1', () => {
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
    const stored = await exported({ layer: 'triangles', horizon })
    await call('faults', { method: 'svm', model: 1, horizon })
    expect(await exported({ layer: 'triangles', horizon })).toBe(stored)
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
