import type { Database } from 'better-sqlite3'
import { FORMAT_1 } from './1.ts'
import { FAULTS } from './2/faults.ts'
import { IMPORTS } from './2/imports.ts'
import { INTERPRETATION } from './2/interpretation.ts'
import { INVESTIGATION } from './2/investigation.ts'
import { ISSUING } from './2/issuing.ts'
import { LOOKS } from './2/looks.ts'
import { MODEL } from './2/model.ts'
import { RUNS } from './2/runs.ts'
import { UNITS } from './2/units.ts'

/** Entry n takes a project from format n to format n + 1. */
const MIGRATIONS: string[][] = [
  [FORMAT_1],
  [RUNS, MODEL, IMPORTS, INVESTIGATION, UNITS, LOOKS, FAULTS, INTERPRETATION, ISSUING],
]

export const FORMAT_VERSION: number = MIGRATIONS.length

/** Call it inside a write, so that no other program can upgrade the file meanwhile. */
export function migrate(db: Database): void {
  const version = db.pragma('user_version', { simple: true }) as number
  for (const sql of MIGRATIONS.slice(version).flat()) db.exec(sql)
  db.pragma(`user_version = ${FORMAT_VERSION}`)
}
