import { create } from 'zustand'
import type { JobState } from '../../src/server/workbench.ts'
import type { JobProgress } from '../../src/server/call-protocol.ts'
import { post, resultOf, type PostOptions } from '../host/transport.ts'

export interface Job extends JobProgress {
  id: string
  title: string
  started: number
  elapsedMs: number
  cancelling?: boolean
  /** It only fetches something to show, so nothing is lost if the page closes. */
  isRead?: boolean
}

/** A call that takes longer than this is listed with the jobs, and asked for its progress as often. */
const SLOW_MS = 100

export const useJobs = create<{ jobs: Job[] }>(() => ({ jobs: [] }))

function change(id: string, changes: (job: Job) => Partial<Job>): void {
  useJobs.setState(({ jobs }) => ({ jobs: jobs.map((job) => (job.id === id ? { ...job, ...changes(job) } : job)) }))
}

function remove(id: string): void {
  useJobs.setState(({ jobs }) => ({ jobs: jobs.filter((job) => job.id !== id) }))
}

export function cancelJob(id: string): void {
  change(id, () => ({ cancelling: true }))
  // If the host has gone, the watch on the job says so.
  post(`cancel/${id}`, null, { keepalive: true }).catch(() => {})
}

/** Runs a command on a thread of its own, and lists it in the status bar until it ends. */
export async function runJob(name: string, input: unknown, title: string, options: PostOptions): Promise<JobState> {
  const id = resultOf<string>(await post(`start/${name}`, input, { project: options.project }))
  useJobs.setState(({ jobs }) => ({ jobs: [...jobs, { id, title, fraction: 0, started: Date.now(), elapsedMs: 0 }] }))
  try {
    for (;;) {
      if (options.signal?.aborted) cancelJob(id)
      const answer = await post(`watch/${id}`)
      if (answer.state !== 'running') return answer
      change(id, ({ started }) => ({ fraction: answer.fraction, stage: answer.stage, elapsedMs: Date.now() - started }))
    }
  } finally {
    remove(id)
  }
}

/** Makes a call that is usually quick. If it proves slow, it shows its progress in the status bar and can be cancelled. */
export async function runQuick(
  name: string,
  input: unknown,
  shownAs: Pick<Job, 'title' | 'isRead'>,
  options: PostOptions,
): Promise<JobState> {
  const [id, started] = [crypto.randomUUID(), Date.now()]
  async function report(): Promise<void> {
    const job = { ...shownAs, id, fraction: 0, started, elapsedMs: 0 }
    useJobs.setState(({ jobs }) => ({ jobs: jobs.some((each) => each.id === id) ? jobs : [...jobs, job] }))
    const progress = resultOf<JobProgress>(await post(`progress/${id}`))
    change(id, () => ({ ...progress, elapsedMs: Date.now() - started }))
  }
  // If the host has gone, the call itself says so.
  const reporting = setInterval(() => void report().catch(() => {}), SLOW_MS)
  try {
    return await post(`call/${name}`, input, { ...options, call: id })
  } finally {
    clearInterval(reporting)
    if (useJobs.getState().jobs.some((job) => job.id === id)) remove(id)
  }
}

// The browser asks before it closes the page, and the desktop host shows its own warning.
addEventListener('beforeunload', (event) => {
  if (useJobs.getState().jobs.some(({ isRead }) => !isRead)) event.preventDefault()
})
addEventListener('pagehide', () => useJobs.getState().jobs.forEach(({ id }) => cancelJob(id)))
