import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { aptInstall } from '../support/programs.ts'
import { scratchFile } from '../support/scratch.ts'
import { CLASSES, SHAPES, siteWith, SURFACE } from './site.ts'

const PYTHON = '/usr/bin/python3'
const hasQgis =
  spawnSync(PYTHON, ['-c', 'import qgis.core']).status === 0 ||
  (existsSync('/etc/debian_version') && aptInstall('--no-install-recommends', 'python3-qgis', 'qgis-providers'))

test.runIf(hasQgis)('QGIS draws each layer of an exported project in its colours, with its labels', async () => {
  const colouring = { kind: 'ramp', column: 'throw', range: [-1, 0], stops: ['#0000ff', '#00ff00'] } as const
  const site = await siteWith({
    ...SHAPES,
    ramp: { ...SHAPES.lines, style: { colouring } },
    plain: { ...SHAPES.polygons, style: { colouring: { kind: 'single', colour: '#123456' } } },
    surface: SURFACE,
    classes: CLASSES,
  })
  const file = scratchFile('all.gpkg')
  const { layers } = await site.call('export-project', { file })
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' }
  const script = join(import.meta.dirname, 'qgis-styles.py')
  const classed = { colours: ['#d02020', '#9a9a9a', '#9a9a9a'], label: 'label' }
  expect(JSON.parse(execFileSync(PYTHON, [script, file, ...layers], { env, encoding: 'utf8' }))).toEqual({
    points: classed,
    lines: classed,
    polygons: classed,
    ramp: { colours: ['#0000ff', '#00ff00', '#9a9a9a'], label: false },
    plain: { colours: Array(3).fill('#123456'), label: false },
    surface: { colours: ['#1f1f1f', '#3f3f3f', '#000000'] },
    classes: { colours: ['#102030', '#102030', '#f0e0d0'] },
  })
})
