import { Project } from './project.ts'

/** A group of an AGS file, as it was written. */
export interface GroupContent {
  headings: string[]
  units: (string | number)[]
  rows: (string | number)[][]
}

export function listAgsGroups({ db }: Project): { id: number; file: string; name: string }[] {
  return db.prepare('SELECT id, file, name FROM ags_groups ORDER BY file, name').all() as never
}
