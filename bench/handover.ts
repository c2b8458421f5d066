// Solids and quantities on a site of 200 holes and 10 strata; and whether aimed holes do what they promise.
import { mean, range, sum } from 'd3-array'
import type { BoreholeRecords } from '../src/boreholes/records.ts'
import { execute } from '../src/commands/execute.ts'
import type { CommandName, InputOf, ResultOf } from '../src/commands/table.ts'
import { percent } from '../src/common/text.ts'
import { exampleSite, type ExampleSite } from '../src/example/site.ts'
import type { Point2 } from '../src/geometry/points.ts'
import { overlap } from '../src/model/answers/volumes.ts'
import { cutColumns } from '../src/model/works/footprint.ts'
import { insertRecords } from '../src/project/boreholes.ts'
import { Project } from '../src/project/project.ts'
import { findWorks } from '../src/project/works.ts'
import { lithoscope, projectOf } from './product.ts'
import { formatSeconds, printTable } from './report.ts'
import { scratchFile } from './scratch.ts'
import { layeredLogs } from './sites.ts'

const [TRIALS, FIRST_HOLES, NEW_HOLES] = [24, 40, 4]

export function timeHandover(): void {
  const project = projectOf(...layeredLogs(200, 10, 1))
  const { origin, cell, size } = lithoscope('model', project).result.grid
  const place = (...shares: number[]): string =>
    shares.map((share, at) => origin[at % 2] + share * cell[at % 2] * size[at % 2]).join()
  const level = origin[2] + (cell[2] * size[2]) / 2
  lithoscope(
    'add-works',
    project,
    'Pit',
    '--outline',
    place(0.35, 0.35, 0.65, 0.35, 0.65, 0.65, 0.35, 0.65),
    '--floor',
    level,
    '--batter',
    1,
  )
  lithoscope('add-works', project, 'Tunnel', '--line', place(0.1, 0.2, 0.9, 0.8), '--levels', level, '--diameter', 8)
  const runs = {
    ...Object.fromEntries(
      ['obj', 'glb', 'dxf', 'ifc', 'xml'].map((format) => [
        `solids .${format}`,
        lithoscope('export', project, 'solids', scratchFile(`out.${format}`)),
      ]),
    ),
    'solids of the low model': lithoscope('export', project, 'solids', scratchFile('low.obj'), '--estimate', 'low'),
    'quantities of a pit': lithoscope('quantities', project, 'Pit'),
    'quantities of a tunnel': lithoscope('quantities', project, 'Tunnel'),
    'holes aimed at the pit': lithoscope('drill-next', project, '--works', 'Pit'),
  }
  printTable(
    '200 holes, 10 strata',
    Object.entries(runs).map(([name, { seconds, megabytes }]) => [
      name,
      formatSeconds(seconds),
      `${megabytes.toFixed(0)} MB`,
    ]),
  )
}

type Call = <Name extends CommandName>(name: Name, input: InputOf<Name>) => Promise<ResultOf<Name>>

/** A project of these holes, modelled, with the works in it. */
async function modelled(
  drilled: BoreholeRecords[],
  works: InputOf<'add-works'>,
): Promise<{ call: Call; path: string }> {
  const path = scratchFile('site.litho')
  const call: Call = (name, input) => execute(name, input, { projectPath: path })
  await call('new', {})
  const project = Project.open(path)
  project.write(() => drilled.forEach((records) => insertRecords(project, { ...records, samples: [] })))
  project.close()
  await call('add-works', works)
  await call('model', { validate: false, cell: [25, 25, 5], trees: 5 })
  return { call, path }
}

function trueVolume(site: ExampleSite, path: string, unit: string): number {
  const project = Project.open(path)
  const columns = cutColumns(findWorks(project), { groundAt: (x, y) => site.bedsAt(x, y)[0].top, verticalScale: 1 })
  project.close()
  return sum(columns, ({ x, y, area, low, high }) =>
    sum(site.bedsAt(x, y), ({ stratum, top, base }) => (stratum === unit ? area * overlap(top, base, high, low) : 0)),
  )
}

/** Each figure is a share of the range before the new holes. Odd seeds dig a pit, and even ones a tunnel. */
async function trial(seed: number): Promise<Record<string, number>> {
  const site = exampleSite({ seed, holes: FIRST_HOLES, extent: [800, 600] })
  const at = (x: number, y: number): Point2 => [site.origin[0] + x, site.origin[1] + y]
  const groundAt = (place: Point2): number => site.bedsAt(...place)[0].top
  const [isPit, ends] = [seed % 2 === 1, [at(200, 200), at(600, 400)]]
  const works = isPit
    ? { outline: [at(250, 200), at(550, 200), at(550, 400), at(250, 400)].flat(), floor: groundAt(at(400, 300)) - 10 }
    : { line: ends.flat(), levels: ends.map((end) => groundAt(end) - 12), diameter: 6 }
  const first = await modelled([site.records], { name: 'Works', ...works })
  const { quantity, sites } = (await first.call('drill-next', { works: 'Works', holes: NEW_HOLES })) as Extract<
    ResultOf<'drill-next'>,
    { works: string }
  >
  const [width, truth] = [quantity.high - quantity.low, trueVolume(site, first.path, quantity.name)]
  const even = range(NEW_HOLES).map((hole) =>
    isPit ? at(325 + 150 * (hole % 2), 250 + 100 * (hole >> 1)) : at(250 + 100 * hole, 225 + 50 * hole),
  )
  const figures: Record<string, number> = {
    promised: sites.at(-1)?.remaining ?? 1,
    'first error': Math.abs(quantity.volume - truth) / width,
  }
  for (const [plan, positions] of Object.entries({ aimed: sites.map(({ x, y }): Point2 => [x, y]), even })) {
    const drilled = site.drill(positions.map((position) => ({ position, depth: 30 })))
    const { units } = await (
      await modelled([site.records, drilled], { name: 'Works', ...works })
    ).call('quantities', {})
    const { volume = 0, low = 0, high = 0 } = units.find(({ name }) => name === quantity.name) ?? {}
    Object.assign(figures, {
      [plan]: (high - low) / width,
      [`${plan} error`]: Math.abs(volume - truth) / width,
      [`${plan} held`]: Number(low <= truth && truth <= high),
    })
  }
  return figures
}

export async function checkAimedHoles(): Promise<void> {
  const trials: Record<string, number>[] = []
  for (const seed of range(1, TRIALS + 1)) trials.push(await trial(seed))
  const average = (name: string): string => percent(mean(trials, (figures) => figures[name]) as number)
  printTable(`${NEW_HOLES} more holes on ${TRIALS} synthetic sites, as shares of the range before them`, [
    ['', 'Range', 'Error', 'Range held the truth'],
    ['Before', '100%', average('first error'), ''],
    ['Promised', average('promised'), '', ''],
    ['Aimed', average('aimed'), average('aimed error'), average('aimed held')],
    ['Evenly spread', average('even'), average('even error'), average('even held')],
    [
      'Sites where aimed holes left the narrower range',
      trials.filter(({ aimed, even }) => aimed < even).length,
      '',
      '',
    ],
  ])
}
