import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { request } from 'node:http'
import { dirname, join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { afterAll, expect, test } from 'vitest'
import { writeDownload } from '../../src/server/download.ts'
import { fromBinary, toBinary } from '../../src/common/binary.ts'
import { lithoscope, scratchFile } from '../support/scratch.ts'
import { startServer } from '../support/server.ts'

const project = scratchFile('site.litho')
lithoscope('example', project, '--holes', '60')
const server = await startServer(project)
afterAll(() => server[Symbol.asyncDispose]())
const { origin, pathname: base, search, port } = new URL(server.url)

// oxlint-disable typescript/no-explicit-any -- answers of many shapes
async function post(route: string, body?: unknown, query = search) {
  const response = await fetch(origin + base + route + query, { method: 'POST', body: toBinary(body) })
  return fromBinary<Record<string, any>>(new Uint8Array(await response.arrayBuffer()))
}

async function watch(job: string, until = (_answer: Record<string, unknown>) => false) {
  for (;;) {
    const answer = await post(`watch/${job}`)
    if (answer.state !== 'running' || until(answer)) return answer
  }
}

/** Unlike fetch, this sends the path and headers exactly as given. */
function statusOf(path: string, headers = {}) {
  return new Promise((resolve) => {
    request({ host: '127.0.0.1', port, path, headers }, (response) => resolve(response.resume().statusCode)).end()
  })
}

test('it answers nothing without its token, or to a foreign Host or Origin', async () => {
  expect(await statusOf(base)).toBe(200)
  expect(await statusOf(base, { Origin: origin })).toBe(200)
  expect(await statusOf('/')).toBe(403)
  expect(await statusOf(`/${'0'.repeat(32)}/`)).toBe(403)
  expect(await statusOf(base, { Host: `elsewhere.invalid:${port}` })).toBe(403)
  expect(await statusOf(base, { Origin: 'http://elsewhere.invalid' })).toBe(403)
  expect(await statusOf(base, { Origin: 'null' })).toBe(403)
})

test('the page can name no file of its own choosing', async () => {
  expect(await statusOf(`${base}assets/..%2F..%2Fnode%2Fcli.js`)).toBe(404)
  expect(await post('call/overview', {}, `?project=${project}`)).toMatchObject({
    note: { text: 'Open a project first.' },
  })
  expect(await post('choose-new', '../outside')).toMatchObject({ state: 'failed' })
  expect(await post('call/constructor', {})).toMatchObject({ note: { text: 'There is no command "constructor".' } })
})

test('projects are created and listed in the served folder', async () => {
  const { result: card } = await post('choose-new', 'Quarry')
  await post('call/new', {}, `?project=${card.id}`)
  expect(existsSync(join(dirname(project), 'Quarry.litho'))).toBe(true)
  expect((await post('session')).result.recent.map(({ name }) => name)).toEqual(['Quarry', 'site'])
})

test('a job reports progress, leaves reads answering, and changes nothing when cancelled', async () => {
  const { result: job } = await post('start/model', { cell: [1, 1, 1], trees: 500 })
  expect(await watch(job, ({ stage }) => stage !== undefined)).toMatchObject({ state: 'running' })
  expect((await post('call/layer', { layer: 'collars' })).result.shapes.vertices).toBeInstanceOf(Float64Array)
  await post(`cancel/${job}`)
  expect(await watch(job)).toEqual({ state: 'cancelled' })
  expect((await post('call/runs', {})).result.runs).toEqual([])
})

test('an export leaves as a download and is written nowhere else', async () => {
  const target = scratchFile('holes.csv')
  const { download } = await watch((await post('start/export', { layer: 'collars', file: target })).result)
  expect(download.name).toMatch(/^\w+-holes\.csv$/)
  const text = await (await fetch(`${origin}${base}downloads/${download.id}`)).text()
  expect(text.trim().split('\n')).toHaveLength(61)
  expect(readdirSync(dirname(target))).toEqual([])
})

test('several files leave as one zip', () => {
  const path = scratchFile('download')
  const files = [
    { name: 'a/faults.shp', content: ['one ', Buffer.from('two')] },
    { name: 'a/faults.prj', content: ['three'] },
  ]
  expect(writeDownload(path, files)).toBe('faults.zip')
  const unzipped = Object.entries(unzipSync(readFileSync(path))).map(([name, bytes]) => [name, strFromU8(bytes)])
  expect(unzipped).toEqual([
    ['faults.shp', 'one two'],
    ['faults.prj', 'three'],
  ])
})

test('a file that is no project, or a port in use, is refused with the cause', () => {
  expect(lithoscope('serve', scratchFile('notes.litho', 'text'), '--json').stderr).toContain('not a Lithoscope project')
  expect(lithoscope('serve', '--port', port, '--json').stderr).toContain(`Port ${port} cannot be used`)
})
