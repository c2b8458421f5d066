// IfcOpenShell, ezdxf and trimesh, as independent readers of our solids.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { succeeds } from './programs.ts'

const PACKAGES = ['ifcopenshell', 'ezdxf', 'trimesh', 'pytest']
const FOLDER = join(import.meta.dirname, '../../node_modules/.cache/readers')
const PYTHON = join(FOLDER, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python')

function python() {
  if (process.env.READERS_PYTHON) return process.env.READERS_PYTHON
  const isThere = existsSync(PYTHON) && succeeds(PYTHON, '-c', `import ${PACKAGES.join()}`)
  if (
    isThere ||
    succeeds('micromamba', 'create', '-y', '-q', '-p', FOLDER, '-c', 'conda-forge', ...PACKAGES) ||
    (succeeds('python3', '-m', 'venv', FOLDER) && succeeds(PYTHON, '-m', 'pip', 'install', '-q', ...PACKAGES))
  )
    return PYTHON
  throw new Error(`These tests need micromamba, or READERS_PYTHON set to a Python with ${PACKAGES.join(', ')}.`)
}

export function readBack(...paths: string[]) {
  const script = join(import.meta.dirname, 'read-back.py')
  const printed = execFileSync(python(), ['-B', script, ...paths], { encoding: 'utf8', maxBuffer: 1 << 28 })
  return JSON.parse(printed.trim().split('\n').at(-1)!)
}
