// The largest inputs that we promise to take, each beside one a quarter of the size.
import { statSync } from 'node:fs'
import { formatCount } from '../src/common/text.ts'
import { startServer } from '../test/support/server.ts'
import { AppClient } from './app-client.ts'
import { picksFile } from './picks.ts'
import { lithoscope, projectOf, type Timed } from './product.ts'
import { formatSeconds, printTable } from './report.ts'
import { cellFor, exampleProject, layeredLogs } from './sites.ts'

export function timedRow(label: string, { seconds, megabytes }: Timed<unknown>): string[] {
  return [label, formatSeconds(seconds), `${megabytes.toFixed(0)} MB`]
}

function picks(count: number): string[][] {
  const project = projectOf()
  const label = `${formatCount(count)} picks`
  return [
    timedRow(`import ${label}`, lithoscope('import', project, picksFile(count))),
    timedRow(`faults on ${label}`, lithoscope('faults', project)),
    timedRow(`traces on ${label}`, lithoscope('traces', project)),
  ]
}

function intervals(holes: number): string[] {
  return timedRow(
    `import ${formatCount(20 * holes)} intervals`,
    lithoscope('import', projectOf(), ...layeredLogs(holes, 20, 2)),
  )
}

function model(label: string, project: string, ...options: string[]): string[] {
  const timed = lithoscope('model', project, '--no-validate', ...options)
  return timedRow(`model of ${label}, ${formatCount(timed.result.cells)} cells`, timed)
}

async function largeGrid(): Promise<string[][]> {
  const project = exampleProject(300)
  const [small, large] = [25e6, 100e6].map((cells) => cellFor(project, cells))
  const rows = [small, large].map((cell) => model('300 holes', project, '--cell', cell))
  const before = statSync(project).size
  const deleted = lithoscope('delete-run', project, lithoscope('runs', project).result.runs[0].id)
  rows.push(
    timedRow(`delete that run, freeing ${((before - statSync(project).size) / 2 ** 20).toFixed(0)} MB`, deleted),
  )
  await using server = await startServer(project)
  const cell = large.split(',').map(Number) as [number, number, number]
  for (const after of [0.5, 5]) {
    rows.push([
      `cancel it after ${after} s`,
      formatSeconds(await new AppClient(server.url).secondsToCancel('model', { cell }, after)),
      '',
    ])
  }
  return rows
}

export function timeHoles(counts: number[] = [200, 2500, 10_000]): void {
  const rows = counts.flatMap((holes) => {
    const project = exampleProject(holes)
    const label = `${formatCount(holes)} holes`
    return [
      model(label, project),
      timedRow('  with its validation', lithoscope('model', project)),
      timedRow('  its volumes', lithoscope('volumes', project)),
    ]
  })
  printTable('The default model of the example site', rows)
}

export async function timeScale(): Promise<void> {
  printTable('Picks and intervals', [...[250_000, 1_000_000].flatMap(picks), ...[12_500, 50_000].map(intervals)])
  printTable('Holes and classes', [
    ...[12_500, 50_000].map((holes) => model(`${formatCount(holes)} holes`, exampleProject(holes))),
    ...[10, 40].map((strata) => model(`${5 * strata} classes`, projectOf(...layeredLogs(500, strata, 5)))),
  ])
  printTable('Cells', await largeGrid())
}
