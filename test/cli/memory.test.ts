import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Arena } from '../../src/parallel/kernel.ts'
import { BIN, lithoscope, scratchFile } from '../support/scratch.ts'

test.runIf(process.platform === 'linux')('faults and models are found within 16 GB of addresses', () => {
  const project = scratchFile('site.litho')
  lithoscope('example', project, '--holes', '40')
  for (const command of ['faults', 'model']) {
    const limited = [
      '-c',
      'ulimit -v 16000000 && exec "$@"',
      'sh',
      process.execPath,
      BIN,
      command,
      project,
      '--threads',
      '2',
    ]
    const { status, stderr } = spawnSync('sh', limited, { encoding: 'utf8' })
    expect(status, stderr).toBe(0)
  }
})

test('running out of memory ends in a message, and leaves no project', () => {
  const project = scratchFile('site.litho')
  const args = ['--max-old-space-size=32', BIN, 'example', project, '--holes', '50000']
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' })
  expect(stderr).toMatch(/^There is not enough memory[^\n]*\n$/)
  expect([status, existsSync(project)]).toEqual([1, false])
})

test('an arena that is done with hands its memory on, zeroed', () => {
  const memories = new Set()
  for (let turn = 0; turn < 50; turn++) {
    using arena = new Arena()
    const values = arena.array(Int32Array, 1000 * turn)
    expect(values.includes(7)).toBe(false)
    values.fill(7)
    memories.add(arena.memory)
  }
  expect(memories.size).toBe(1)
})
