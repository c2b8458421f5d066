// The typed client of the command table.
import {
  keepPreviousData,
  QueryClient,
  queryOptions,
  skipToken,
  useMutation,
  useQuery,
  type Query,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query'
import type { CommandName, InputOf, ResultOf } from '../../src/commands/table.ts'
import { assertFileSize } from '../../src/common/file-limits.ts'
import { UserError } from '../../src/common/notes.ts'
import { capitalised } from '../../src/common/text.ts'
import type { Revisions } from '../../src/project/reads.ts'
import { notifyFailure } from '../state/notices.ts'
import { runJob, runQuick } from './jobs.ts'
import { receive, resultOf, session, type PostOptions } from '../host/transport.ts'

export interface CallOptions extends PostOptions {
  /** Names a job in the status bar. */
  title?: string
  onReads?: (reads: Revisions | undefined) => void
}

export const queries = new QueryClient({
  defaultOptions: {
    // 'always' because being offline is normal; comparing large results item by item would cost more than it saves.
    queries: { networkMode: 'always', staleTime: Infinity, gcTime: 30_000, retry: false, structuralSharing: false },
    mutations: { networkMode: 'always' },
  },
})

/** Runs a command, and throws if it fails. Delivered files download, and after a write the queries that it touched refresh. */
export async function call<Name extends CommandName>(
  name: Name,
  input: InputOf<Name>,
  options: CallOptions = {},
): Promise<ResultOf<Name>> {
  const { job, access } = session.commands[name]
  const title = options.title ?? capitalised(name.replaceAll('-', ' '))
  try {
    const answer = await (job
      ? runJob(name, input, title, options)
      : runQuick(name, input, access === 'read' ? { title: 'Loading', isRead: true } : { title }, options))
    if (answer.state === 'done' && answer.download) await receive(answer.download)
    if (answer.state === 'done') options.onReads?.(answer.reads)
    return resultOf(answer)
  } catch (error) {
    // Its fixes may be inputs of this command.
    throw error instanceof UserError ? Object.assign(error, { command: name }) : error
  } finally {
    if (access === 'write') void refresh()
  }
}

/** What each query's result was read from. One that failed, or is still under way, has none. */
const readsOf = new WeakMap<Query, Revisions | undefined>()

/** Fetches again whatever was read from tables that have changed, by an edit here or by a script. */
async function refresh(): Promise<void> {
  const now = await call('revisions', {}).catch((): Revisions => ({}))
  const isStale = (query: Query): boolean => {
    const reads = readsOf.get(query)
    return !reads || Object.entries(reads).some(([table, revision]) => now[table] !== revision)
  }
  const stale = new Set(queries.getQueryCache().findAll({ predicate: isStale }))
  const predicate = (query: Query): boolean => stale.has(query)
  // A first read still under way may have seen the project before the write.
  await queries.cancelQueries({ predicate })
  await queries.invalidateQueries({ predicate })
}

/** A script may have changed the project while the user was in another window. */
export async function catchUp(): Promise<void> {
  const known = queries.getQueryData<ResultOf<'overview'>>(commandQuery('overview', {}).queryKey)
  const now = await call('overview', {}).catch(() => known)
  if (now?.revision !== known?.revision) await refresh()
}

/** As `call`, for a button: a failure is shown to the user and gives `undefined`. */
export function run<Name extends CommandName>(
  name: Name,
  input: InputOf<Name>,
  options?: CallOptions,
): Promise<ResultOf<Name> | undefined> {
  return call(name, input, options).catch((error: unknown) => {
    notifyFailure(error)
    return undefined
  })
}

export function commandQuery<Name extends CommandName>(
  name: Name,
  input: InputOf<Name> | null,
): UseQueryOptions<ResultOf<Name>> {
  return queryOptions<ResultOf<Name>>({
    queryKey: [name, input],
    queryFn:
      input === null
        ? skipToken
        : ({ signal, queryKey }) => {
            const query = queries.getQueryCache().find({ queryKey }) as Query
            readsOf.delete(query)
            return call(name, input, { signal, onReads: (reads) => readsOf.set(query, reads) })
          },
  })
}

/** The cached result of a command that reads; a null input waits. `keepPrevious` avoids a blank between inputs. */
export function useCommand<Name extends CommandName>(
  name: Name,
  input: InputOf<Name> | null,
  { keepPrevious = false } = {},
): UseQueryResult<ResultOf<Name>> {
  return useQuery({ ...commandQuery(name, input), placeholderData: keepPrevious ? keepPreviousData : undefined })
}

/** For a form that shows its own `isPending` and `error`. */
export function useCall<Name extends CommandName>(
  name: Name,
  options?: CallOptions,
): UseMutationResult<ResultOf<Name>, Error, InputOf<Name>> {
  return useMutation({ mutationFn: (input: InputOf<Name>) => call(name, input, options) })
}

/** The site's CRS and units, and what data it has. It is loaded before the window is drawn. */
export function useOverview(): ResultOf<'overview'> {
  return useQuery({ ...commandQuery('overview', {}), gcTime: Infinity }).data as ResultOf<'overview'>
}

export async function upload(file: File): Promise<{ name: string; bytes: Uint8Array<ArrayBuffer> }> {
  assertFileSize(file.name, file.size)
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }
}
