import { join } from 'node:path'
import Papa from 'papaparse'
import { readModelInputs } from '../../src/views/model/inputs.ts'
import { readVoxels } from '../../src/project/model-runs.ts'
import { formatCount } from '../../src/common/text.ts'
import { cellCentre } from '../../src/geometry/grid.ts'
import { NO_DATA, tileCount, type RockClass, type Voxels } from '../../src/layers/voxels.ts'
import { Project } from '../../src/project/project.ts'
import { resampleLogs, type LogSample } from '../../src/model/samples.ts'
import { lithoscope, medianOf, projectOf } from '../product.ts'
import { printRace, type Entry } from '../report.ts'
import { readCsv, scratchCsv, scratchFile } from '../scratch.ts'
import { cellFor, exampleProject, exportedTables } from '../sites.ts'
import { runPeer, type Peer } from './programs.ts'

const CELLS = 4_000_000
const HOLES_FOR_EACH_UNSEEN = 10

function reading<Result>(path: string, read: (project: Project) => Result): Result {
  const project = Project.open(path)
  try {
    return read(project)
  } finally {
    project.close()
  }
}

/** The site without every tenth hole, and the samples of those holes. */
function holdOut(tables: string[]): { project: string; unseen: LogSample[] } {
  const inputs = reading(projectOf(...tables), readModelInputs)
  const holes = inputs.holes.filter((_, index) => index % HOLES_FOR_EACH_UNSEEN === 0)
  const ids = new Set(holes.map(({ id }) => id))
  const rest = tables.map((path) =>
    scratchFile('rest.csv', Papa.unparse(readCsv(path).filter((row) => !ids.has(row.hole_id)))),
  )
  return { project: projectOf(...rest), unseen: fullyLabelled(resampleLogs({ ...inputs, holes })) }
}

function fullyLabelled(samples: LogSample[]): LogSample[] {
  return samples.filter(({ stratum, lithology }) => stratum !== null && lithology !== null)
}

/** Measured from the grid's corner, since the peers work in single precision. */
function cellCentres(voxels: Voxels): Float32Array {
  const { grid } = voxels
  const centres: number[] = []
  for (let index = 0; index < tileCount(grid); index++) {
    const { classes, firstColumn, firstRow, columns } = voxels.tile(index)
    classes.forEach((rock, cell) => {
      const column = Math.floor(cell / grid.size[2])
      const place = [firstColumn + (column % columns), firstRow + Math.floor(column / columns), cell % grid.size[2]]
      if (rock !== NO_DATA) centres.push(...place.map((at, axis) => cellCentre(grid, axis, at) - grid.origin[axis]))
    })
  }
  return Float32Array.from(centres)
}

function nameOf({ stratum, lithology }: RockClass | Record<string, string>): string {
  return `${stratum}|${lithology}`
}

function peerFiles(path: string, unseen: LogSample[]): Record<string, string> {
  return reading(path, (project) => {
    const voxels = readVoxels(project)
    const [west, south, bottom] = voxels.grid.origin
    const codes = new Map<string | null, number>()
    const codeOf = (name: string | null): number => codes.get(name) ?? codes.set(name, codes.size).size - 1
    const pack = (samples: LogSample[]): Float32Array =>
      Float32Array.from(
        samples.flatMap((at) => [at.x - west, at.y - south, at.z - bottom, codeOf(at.stratum), codeOf(nameOf(at))]),
      )
    return {
      samples: scratchFile('samples', pack(fullyLabelled(resampleLogs(readModelInputs(project))))),
      unseen: scratchFile('unseen', pack(unseen)),
      cells: scratchFile('cells', cellCentres(voxels)),
    }
  })
}

/** `logs` is a folder with a `collars.csv` and an `intervals.csv`; without one, the example site serves. */
export function raceModel(rivals: Peer[], logs?: string): void {
  const names = ['collars', 'intervals']
  const { project, unseen } = holdOut(
    logs ? names.map((name) => join(logs, `${name}.csv`)) : exportedTables(exampleProject(300), names),
  )
  const cell = cellFor(project, CELLS)
  const points = scratchCsv('points.csv', [
    ['x', 'y', 'z', 'ground'],
    ...unseen.map(({ x, y, z, depth }) => [x, y, z, z + depth]),
  ])
  let cells = 0
  const ours = ['coordinates', 'neighbours', 'surfaces'].map((method): Entry => {
    const built = medianOf(3, () => lithoscope('model', project, '--method', method, '--cell', cell, '--no-validate'))
    const predicted = scratchFile('predicted.csv')
    lithoscope('predict', project, points, predicted)
    const right = readCsv(predicted).filter((row, at) => nameOf(row) === nameOf(unseen[at])).length / unseen.length
    cells = built.result.cells
    const note = `${right.toFixed(3)} right in new holes, ${built.megabytes.toFixed(0)} MB`
    return { name: `Lithoscope, ${method}`, seconds: built.seconds, note }
  })
  const files = peerFiles(project, unseen)
  const peers = rivals.map((peer) => runPeer(peer, 'model', { ...files, attempts: 3 }))
  printRace(`Model of ${formatCount(cells)} cells, whole command, against the published method`, ours, peers)
}
