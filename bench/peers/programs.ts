import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Entry } from '../report.ts'

/** Packages from conda-forge. The variable names a folder that has them already. */
const ENVIRONMENTS = {
  learning: { variable: 'BENCH_LEARNING', packages: ['scikit-learn=1.7', 'scikit-learn-intelex'] },
  geostatistics: { variable: 'BENCH_GEOSTATISTICS', packages: ['r-gstat=2.1', 'pykrige=1.7', 'gempy=2025.2'] },
}

const PROGRAMS = {
  'scikit-learn': ['learning', 'python', 'jobs.py'],
  oneDAL: ['learning', 'python', 'jobs.py'],
  gstat: ['geostatistics', 'Rscript', 'surfaces.R'],
  PyKrige: ['geostatistics', 'python', 'surfaces.py'],
  GemPy: ['geostatistics', 'python', 'surfaces.py'],
} as const

export type Peer = keyof typeof PROGRAMS

export const LEARNING_PEERS: Peer[] = ['scikit-learn', 'oneDAL']

function installed(name: keyof typeof ENVIRONMENTS): string {
  const { variable, packages } = ENVIRONMENTS[name]
  const folder = process.env[variable] ?? join(import.meta.dirname, '../.peers', name)
  if (existsSync(join(folder, 'bin'))) return folder
  try {
    execFileSync('micromamba', ['create', '-y', '-q', '-p', folder, '-c', 'conda-forge', ...packages], {
      stdio: 'inherit',
    })
  } catch (cause) {
    throw new Error(`Install micromamba, or set ${variable} to an environment with ${packages.join(', ')}.`, { cause })
  }
  return folder
}

/** Runs one job of a peer, which times its own work: its start and its imports are not counted. */
export function runPeer<Found = object>(name: Peer, job: string, input: object): Entry & Found {
  const [environment, program, script] = PROGRAMS[name]
  // Settings that pin OpenBLAS to an older processor would slow the peers unfairly.
  const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !key.startsWith('OPENBLAS_')))
  // R reads no JSON by itself.
  const given = program === 'Rscript' ? Object.entries(input).map((pair) => pair.join('=')) : [JSON.stringify(input)]
  const output = execFileSync(
    join(installed(environment), 'bin', program),
    [join(import.meta.dirname, script), name, job, ...given],
    { encoding: 'utf8', env },
  )
  return { name, ...JSON.parse(output.trimEnd().split('\n').at(-1) as string) } as Entry & Found
}
