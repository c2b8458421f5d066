import type { Columns, TableKind } from '../boreholes/table-kinds.ts'
import type { Progress } from '../common/progress.ts'
import { isGisFile, isSideFile, splitName, type NamedBytes } from '../common/file-kinds.ts'
import type { ReadingOptions } from '../formats/tables/reading.ts'
import type { LayerUse } from '../layers/uses.ts'
import { Project } from '../project/project.ts'

/** How the user has said that one table is to be read, by its number. A null kind passes it over. */
export interface TableCorrection {
  table: number
  kind: TableKind | null
  columns?: Columns
  properties?: number[]
  logs?: number[]
}

export interface ImportInput extends Omit<ReadingOptions, 'noData'> {
  files: NamedBytes[]
  as?: TableKind
  /** Each is FIELD=HEADER. */
  map: string[]
  property: string[]
  sheet: string[]
  /** The headers of other logs. */
  log: string[]
  /** For classifying cone tests whose files give none. */
  waterDepth?: number
  prj?: NamedBytes
  noData?: string
  encoding?: string
  prefix?: string
  replace: boolean
  removeMissing: boolean
  use?: LayerUse
  stratum?: string
  dryRun: boolean
  /** Only from the app, where the user sees what is passed over. */
  corrections?: TableCorrection[]
}

export interface ImportContext {
  project: Project
  progress: Progress
}

/** A .prj that comes with tables, and belongs to no map, gives their CRS. */
export function sortFiles({ files, prj, as }: ImportInput): {
  tables: NamedBytes[]
  maps: NamedBytes[]
  prj?: NamedBytes
} {
  // Lists of points are often named .asc too.
  const isTable = ({ name }: NamedBytes): boolean =>
    !isGisFile(name) || (as !== undefined && splitName(name)[1] === 'asc')
  const [tables, others] = [files.filter(isTable), files.filter((file) => !isTable(file))]
  const stems = new Set(others.filter(({ name }) => !isSideFile(name)).map(({ name }) => splitName(name)[0]))
  const loose = others.filter(({ name }) => splitName(name)[1] === 'prj' && !stems.has(splitName(name)[0]))
  if (tables.length === 0 || prj || loose.length !== 1) return { tables, maps: others, prj }
  return { tables, maps: others.filter((file) => file !== loose[0]), prj: loose[0] }
}
