import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query'
import type { InputOf, ResultOf } from '../../src/commands/table.ts'
import { assertFileSize } from '../../src/common/file-limits.ts'
import { distinctNames } from '../../src/common/file-names.ts'
import { UserError } from '../../src/common/notes.ts'
import { call, upload } from '../client/commands.ts'

export type Settings = Omit<InputOf<'import-reviewed'>, 'files'>

/** The dialog's own names for the inputs that a fix may leave to the user. */
export const CONTROLS = { as: 'Read as', map: 'the list above a column', property: 'the list above a column' }

export function namesOf(files: File[]): string[] {
  return distinctNames(files.map(({ name }) => name))
}

export async function importInput(files: File[], settings: Settings): Promise<InputOf<'import-reviewed'>> {
  for (const { name, size } of files) assertFileSize(name, size)
  const read = async (name: string, at: number): ReturnType<typeof upload> => {
    const { bytes } = await upload(files[at]).catch((cause: unknown) => {
      throw new UserError(
        'file-changed',
        `${name} has changed or moved since it was chosen. Remove it, and add it again.`,
        { cause },
      )
    })
    return { name, bytes }
  }
  return { ...settings, files: await Promise.all(namesOf(files).map(read)) }
}

/** Keyed by the files' names and dates, since hashing their bytes would stall the window. */
export function usePreview(files: File[], settings: Settings): UseQueryResult<ResultOf<'preview-import'>> {
  return useQuery({
    queryKey: ['preview-import', files.map(({ name, size, lastModified }) => [name, size, lastModified]), settings],
    queryFn: async ({ signal }) =>
      call('preview-import', await importInput(files, settings), { signal, title: 'Reading the files' }),
    enabled: files.length > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
}
