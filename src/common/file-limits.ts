import { DRIVERS, splitName } from './file-kinds.ts'
import { UserError } from './notes.ts'

export const MEGABYTE = 2 ** 20
const MAX_TABLE_MEGABYTES = 256
const MAX_MAP_MEGABYTES = 1024

/** Call it before the file is read into memory. */
export function assertFileSize(name: string, bytes: number): void {
  const limit = DRIVERS.has(splitName(name)[1]) || /\.(shx|dbf)$/i.test(name) ? MAX_MAP_MEGABYTES : MAX_TABLE_MEGABYTES
  if (bytes <= limit * MEGABYTE) return
  const size = Math.ceil(bytes / MEGABYTE)
  throw new UserError(
    'file-too-large',
    `${name} is ${size} MB, and the limit for such a file is ${limit} MB. Split it into parts.`,
  )
}
