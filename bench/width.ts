// Every feature, through the command line and through the app, on a small site and a large one.
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import type { Command } from '../src/commands/command.ts'
import { commands, type CommandName, type InputOf } from '../src/commands/table.ts'
import { formatCount } from '../src/common/text.ts'
import { exampleSite } from '../src/example/site.ts'
import { startServer } from '../test/support/server.ts'
import { AppClient, secondsOf } from './app-client.ts'
import { lithoscope } from './product.ts'
import { formatSeconds, printTable } from './report.ts'
import { scratchCsv, scratchFile } from './scratch.ts'
import { exampleProject, exportedTables, SEED } from './sites.ts'

const SITES = [30, 1000, 10_000]
/** Fewer holes may show no fault to accept. */
const FEWEST_FOR_FAULTS = 300
const SHAPE_FORMATS = ['csv', 'gpkg', 'shp', 'geojson', 'fgb', 'kml', 'dxf', 'obj', 'vtu']

/** Files are given by path. */
type Step = [label: string, name: CommandName, input?: Record<string, unknown>]

function stepsFor(holes: number): Step[] {
  const files = exportedTables(exampleProject(holes), ['collars', 'intervals', 'samples'])
  const { collars } = exampleSite({ holes, seed: SEED }).records
  const points = scratchCsv('points.csv', [
    ['x', 'y', 'z'],
    ...collars.map((collar) => [collar.x + 9, collar.y + 9, (collar.z ?? 0) - 15]),
  ])
  const of = 'Red Mudstone'
  const { x, y, z } = collars[0]
  const pit = [x, y, x + 120, y, x + 120, y + 80, x, y + 80]
  const exporting = (layer: string, format: string, options = {}): Step => [
    `export ${layer} .${format}`,
    'export',
    { layer, file: `out.${format}`, ...options },
  ]
  return [
    ['start-up', 'runs'],
    ['import', 'import', { files }],
    ['undo the import', 'undo'],
    ['redo it', 'redo'],
    ['check', 'check'],
    ['faults', 'faults'],
    ['traces', 'traces'],
    ...(holes >= FEWEST_FOR_FAULTS ? [['accept all', 'accept', { all: true }] satisfies Step] : []),
    ['model, no validation', 'model', { validate: false }],
    ['model', 'model'],
    ['validate', 'validate'],
    ['predict, a point a hole', 'predict', { points, file: 'out.csv' }],
    ['virtual borehole', 'virtual-borehole', { at: [x + 9, y + 9] }],
    ['levels, a place a hole', 'levels', { points, file: 'out.csv', of }],
    ['the order of the strata', 'order'],
    ['design values', 'design-values'],
    ['kriged results', 'kriging', { property: 'friction_angle_deg' }],
    ['volumes', 'volumes'],
    ['add a pit', 'add-works', { name: 'Pit', outline: pit, floor: (z ?? 0) - 12 }],
    ['its quantities', 'quantities', { works: 'Pit' }],
    ['where to drill', 'drill-next'],
    ['add a section', 'add-section', { name: 'A' }],
    ['print the section', 'print-section', { section: 'A', file: 'out.pdf' }],
    ['print the map', 'print-map', { file: 'out.pdf' }],
    ...SHAPE_FORMATS.map((format) => exporting('triangles', format)),
    exporting('thickness', 'tif', { of }),
    ['export the range of a top', 'export', { layer: 'top', file: 'out.tif', of, estimate: 'range' }],
    exporting('slice', 'tif', { depth: 10 }),
    exporting('solids', 'ifc'),
    exporting('voxels', 'csv'),
    exporting('voxels', 'vti'),
    ['export the project', 'export-project', { file: 'out.gpkg' }],
    ['report', 'report', { file: 'out.pdf' }],
    ['add a control point', 'interpret', { kind: 'control', stratum: of, points: [x + 40, y + 40, (z ?? 0) - 25] }],
    ['update the model', 'update-model'],
  ]
}

function asArguments([, name, input = {}]: Step): string[] {
  const { positionals = [] } = commands[name] as Command
  const given: Record<string, unknown> = {
    ...input,
    ...(typeof input.file === 'string' && { file: scratchFile(input.file) }),
  }
  const options = Object.entries(given).flatMap(([key, value]) => {
    if (positionals.includes(key)) return []
    return typeof value === 'boolean' ? `--${value ? '' : 'no-'}${key}` : [`--${key}`, String(value)]
  })
  return [...positionals.flatMap((key) => (given[key] as string | string[] | undefined) ?? []), ...options]
}

function withUploads({ files, points, ...rest }: Step[2] = {}): Record<string, unknown> {
  const upload = (path: string): object => ({ name: basename(path), bytes: readFileSync(path) })
  return {
    ...rest,
    ...(Array.isArray(files) && { files: files.map(upload) }),
    ...(points !== undefined && { points: typeof points === 'string' ? upload(points) : points }),
  }
}

function newProject(): string {
  const project = scratchFile('site.litho')
  lithoscope('new', project, '--crs', 'EPSG:27700')
  return project
}

async function timeSite(holes: number): Promise<string[][]> {
  const steps = stepsFor(holes)
  const scripted = newProject()
  const rows = steps.map((step) => {
    const { seconds, megabytes } = lithoscope(step[1], scripted, ...asArguments(step))
    return [step[0], formatSeconds(seconds), `${megabytes.toFixed(0)} MB`]
  })
  await using server = await startServer(newProject())
  const app = new AppClient(server.url)
  for (const [at, [, name, input]] of steps.entries()) {
    rows[at].push(formatSeconds(await secondsOf(() => app.call(name, withUploads(input) as InputOf<typeof name>))))
  }
  return rows
}

export async function timeWidth(sites: number[] = SITES): Promise<void> {
  for (const holes of sites)
    printTable(`${formatCount(holes)} holes`, [['', 'Command line', '', 'App'], ...(await timeSite(holes))])
}
