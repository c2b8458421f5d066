// Files are written under a draft name and renamed when complete, so a failure or a kill leaves no half of one.
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { UserError } from '../common/notes.ts'
import { hasProjectHeader } from '../project/file-checks.ts'
import type { Chunks } from '../formats/export.ts'

export interface OutputFile {
  name: string
  content: Chunks
  /** Its folder is made if it is missing. */
  makesFolder?: boolean
}

function draftBeside(path: string): string {
  const folder = dirname(path)
  if (!statSync(folder).isDirectory()) throw new UserError('not-a-folder', `${folder} is not a folder.`)
  accessSync(folder, constants.W_OK)
  return join(folder, `.lithoscope-${crypto.randomUUID()}.part`)
}

function writeDraft(draft: string, content: OutputFile['content']): void {
  const file = openSync(draft, 'wx')
  try {
    for (const chunk of content) writeFileSync(file, chunk)
    fsyncSync(file)
  } finally {
    closeSync(file)
  }
}

function assertReplaceable(path: string, overwrite: boolean): void {
  if (!existsSync(path)) return
  const stats = statSync(path)
  if (!stats.isFile())
    throw new UserError('not-a-file', `${path} is ${stats.isDirectory() ? 'a folder' : 'a device'}, not a file.`)
  if (hasProjectHeader(path))
    throw new UserError(
      'is-a-project',
      `${path} is a Lithoscope project, which is never replaced. Choose another name.`,
    )
  if (!overwrite)
    throw new UserError('file-exists', `${path} already exists. Choose another name.`, {
      fixes: [{ when: 'To replace it', input: { overwrite: true } }],
    })
  // SQLite would play either file into the new one.
  if (existsSync(`${path}-wal`) || existsSync(`${path}-journal`))
    throw new UserError('file-in-use', `${path} is open in another program. Close it there, or choose another name.`)
  accessSync(path, constants.W_OK)
}

/** Indexes and statistics that a GIS keeps beside a file, and would go on trusting after the file had changed. */
function derivedFrom(path: string): string[] {
  if (/\.shp$/i.test(path)) return ['qix', 'sbn', 'sbx'].map((extension) => path.slice(0, -3) + extension)
  return /\.(tiff?|gpkg)$/i.test(path) ? [`${path}.aux.xml`, `${path}.ovr`] : []
}

export function writeWhole(files: OutputFile[], overwrite: boolean): void {
  const assertAllFree = (): void => files.forEach(({ name }) => assertReplaceable(name, overwrite))
  assertAllFree()
  for (const { name, makesFolder } of files) if (makesFolder) mkdirSync(dirname(name), { recursive: true })
  const drafts = files.map(({ name }) => draftBeside(name))
  try {
    files.forEach(({ content }, index) => writeDraft(drafts[index], content))
    assertAllFree()
    const replaced = files.filter(({ name }) => existsSync(name))
    for (const stale of replaced.flatMap(({ name }) => derivedFrom(name))) rmSync(stale, { force: true })
    files.forEach(({ name }, index) => renameSync(drafts[index], name))
  } finally {
    for (const draft of drafts) rmSync(draft, { force: true })
  }
}

/** Has `fill` make the file at another path, then moves it into place. It never overwrites. */
export async function createWhole<Result>(path: string, fill: (draft: string) => Promise<Result>): Promise<Result> {
  const assertFree = (): void => {
    if (existsSync(path)) throw new UserError('file-exists', `${path} already exists. Choose another name.`)
  }
  assertFree()
  const draft = draftBeside(path)
  try {
    const result = await fill(draft)
    assertFree()
    // SQLite would play the journal of a deleted project of this name into the new one.
    rmSync(`${path}-journal`, { force: true })
    renameSync(draft, path)
    return result
  } finally {
    for (const part of [draft, `${draft}-journal`]) rmSync(part, { force: true })
  }
}
