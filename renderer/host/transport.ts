import type { Session } from '../../src/server/session.ts'
import type { JobState } from '../../src/server/workbench.ts'
import type { Download } from '../../src/server/call-protocol.ts'
import { fromBinary, toBinary } from '../../src/common/binary.ts'
import { UserError } from '../../src/common/notes.ts'
import { desktop } from './desktop.ts'

/** Each page shows one project, so two tabs never write to each other's. */
const pageProject: string = new URLSearchParams(location.search).get('project') ?? ''

export interface PostOptions {
  signal?: AbortSignal
  /** The id of another project than the page's. */
  project?: string
  /** Goes through even as the page closes. */
  keepalive?: boolean
  /** The name by which the host knows this call. */
  call?: string
}

/** The user stopped the job, so there is nothing to tell them. */
export class Cancelled extends Error {
  override message = 'Cancelled.'
}

export async function post(route: string, body?: unknown, options: PostOptions = {}): Promise<JobState> {
  const { signal, keepalive, project = pageProject, call = crypto.randomUUID() } = options
  const request = { method: 'POST', body: toBinary(body), signal, keepalive }
  const response = await fetch(`${route}?${new URLSearchParams({ project, call })}`, request).catch(() => undefined)
  if (desktop && signal?.aborted) post(`abandon/${call}`).catch(() => {})
  signal?.throwIfAborted()
  if (!response?.ok) throw new Error('Lithoscope has stopped. Start it again: your project is saved.')
  return fromBinary<JobState>(new Uint8Array(await response.arrayBuffer()))
}

export function resultOf<Result>(answer: JobState): Result {
  if (answer.state === 'failed') throw UserError.of(answer.note)
  if (answer.state !== 'done') throw new Cancelled()
  return answer.result as Result
}

/** Hands the user a file that a command delivered: through a save dialog on the desktop, or as a download. */
export async function receive({ id, name }: Download): Promise<void> {
  if (desktop) return resultOf(await post(`save/${id}`, name))
  const href = `downloads/${id}?${new URLSearchParams({ name })}`
  Object.assign(document.createElement('a'), { href, download: name }).click()
}

export const session: Session = resultOf(await post('session'))
