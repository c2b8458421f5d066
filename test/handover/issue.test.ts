import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { createCanvas } from '@napi-rs/canvas'
import { expect, test } from 'vitest'
import { scratchFile } from '../support/scratch.ts'
import { fileOf, onSite, planeLogs, planeSite } from './site.ts'

const textOf = (pdf: string) => execFileSync('pdftotext', ['-raw', pdf, '-'], { encoding: 'utf8' }).replace(/\s+/g, ' ')

test('saved sheets and exports are issued again after revised logs, with what moved', async () => {
  const { call } = await planeSite()
  await expect(call('issue', { folder: scratchFile('none') })).rejects.toThrow('No sheet, report or export is saved')
  await expect(call('set-title-block', { logo: fileOf('logo.svg', '<svg/>') })).rejects.toThrow('not a PNG or JPEG')
  const logo = { name: 'logo.png', bytes: createCanvas(60, 20).encodeSync('png') }
  await call('set-title-block', { client: 'Harbour Board', job: 'North Quay', logo })
  await call('add-works', { name: 'Basement', outline: onSite(80, 80, 120, 80, 120, 120, 80, 120), floor: 35 })
  await call('add-section', { name: 'A', holes: ['H10', 'H14'] })
  await call('print-section', {
    section: 'A',
    file: scratchFile('G-101.pdf'),
    number: 'G-101',
    scale: '1:1000',
    save: true,
  })
  await call('export', { layer: 'quantities', file: scratchFile('quantities.csv'), save: true }, 1)
  await call('print-map', { file: scratchFile('unsaved.pdf') })

  const first = await call('issue', { folder: scratchFile('A'), revision: 'A', status: 'For comment' }, 1)
  expect(first.surfaces).toBeUndefined()
  await call('import', { files: planeLogs((id) => (id === 'H12' ? 2 : 0)).slice(1) })
  const folder = scratchFile('B')
  const { notes, surfaces, quantities } = await call('issue', { folder, revision: 'B' }, 1)
  expect(notes.map(({ code }) => code)).toEqual(['model-rebuilt'])
  expect(surfaces).toMatchObject([{ unit: 'Rock', fall: expect.closeTo(2, 1), nearestHole: 'H12' }])
  const rock = quantities!.find(({ works, unit }) => works === 'Basement' && unit === 'Rock')!
  expect(rock.before / 4800).toBeCloseTo(1, 1)
  expect(rock.volume).toBeLessThan(rock.before - 1000)

  expect(readdirSync(folder).sort()).toEqual(['G-101.pdf', 'issue.pdf', 'quantities.csv'])
  const sheet = textOf(join(folder, 'G-101.pdf'))
  for (const words of [
    'Client: Harbour Board',
    'North Quay',
    'G-101 Revision B Status For comment',
    '1:1,000 along',
    'Key plan',
    'Chainage',
  ])
    expect(sheet).toContain(words)
  expect(sheet).not.toContain('Out of date')
  expect(execFileSync('pdfimages', ['-list', join(folder, 'G-101.pdf')], { encoding: 'utf8' })).toMatch(
    /image +480 +160/,
  )
  expect(textOf(join(folder, 'issue.pdf'))).toMatch(/moved since revision A .* Rock [\d.]+ 2\.0 452100 E 320100 N H12/)
  // A second try is compared with the same issue as the first.
  expect((await call('issue', { folder: scratchFile('B'), revision: 'B' }, 1)).surfaces).toEqual(surfaces)

  await call('delete-section', { section: 'A' })
  const failed = scratchFile('C')
  await expect(call('issue', { folder: failed, revision: 'C' }, 1)).rejects.toThrow(
    'G-101.pdf cannot be made, so nothing was issued',
  )
  expect(existsSync(failed)).toBe(false)
  await call('remove-output', { file: 'G-101.pdf' })
  expect((await call('outputs', {})).outputs.map(({ file }) => file)).toEqual(['quantities.csv'])
})

test('a model that is rebuilt for an issue is scored, even after it followed an interpretation', async () => {
  const { call } = await planeSite()
  await call('export', { layer: 'collars', file: scratchFile('collars.csv'), save: true }, 1)
  await call('interpret', { kind: 'control', stratum: 'Rock', points: [...onSite(75, 75), 39] })
  await call('update-model', {}, 1)
  await call('import', { files: planeLogs((id) => (id === 'H12' ? 2 : 0)).slice(1) })
  await call('issue', { folder: scratchFile('A') }, 1)
  const [latest] = (await call('runs', {})).runs
  expect(latest.settings).not.toHaveProperty('updates')
  expect((await call('findings', {})).validation).toMatchObject({ holes: 25 })
})
