import type { Worker } from 'node:worker_threads'
import { toBinary } from '../common/binary.ts'
import { note } from '../common/notes.ts'
import { sharedArray } from '../parallel/shared.ts'
import type { Command } from '../commands/command.ts'
import { commands } from '../commands/table.ts'
import type { CallOrder, CallReport, JobProgress, CallOutcome } from './call-protocol.ts'
import { startThread } from '../threads/entry.ts'

/** How long a cancelled job has to stop by itself. */
const GRACE_MS = 600

export interface RunningCall {
  progress: JobProgress
  /** An encoded `CallOutcome`. It never rejects. */
  outcome: Promise<Uint8Array<ArrayBuffer>>
  cancel(): void
}

type Order = Omit<CallOrder, 'cancelled'>

/** Threads that stay warm, and the calls that wait for one. */
interface Lane {
  free: number
  idle: Worker[]
  waiting: (() => void)[]
}

function encoded(outcome: CallOutcome): Uint8Array<ArrayBuffer> {
  return new Uint8Array(toBinary(outcome))
}

/** Runs every command off the host's thread: a job on a thread of its own, the rest on a few that stay warm. */
export class Runner {
  readonly #threads = new Set<Worker>()
  // Layers can be slow, and have threads of their own so that they hold up nothing else.
  readonly #lanes: Record<'general' | 'layers' | 'cells', Lane> = {
    general: { free: 3, idle: [this.#newThread()], waiting: [] },
    layers: { free: 2, idle: [this.#newThread()], waiting: [] },
    cells: { free: 1, idle: [], waiting: [] },
  }
  /** Loaded and waiting for the next job. */
  #spare: Worker | undefined = this.#newThread()
  #isClosed = false

  /** The thread ends with the job, which gives its memory back. */
  startJob(order: Order): RunningCall {
    const thread = this.#spare && this.#threads.has(this.#spare) ? this.#spare : this.#newThread()
    this.#spare = undefined
    const call = this.#send(thread, order)
    void call.outcome.then(() => {
      if (!this.#isClosed) this.#spare ??= this.#newThread()
      return thread.terminate()
    })
    return call
  }

  /** A call that its caller has given up on while it waited is never started. */
  async runQuick(
    order: Order,
    signal: AbortSignal,
    onStart: (call: RunningCall) => void,
  ): Promise<Uint8Array<ArrayBuffer>> {
    const { cells } = commands[order.name] as Command
    const lane = this.#lanes[cells ? 'cells' : order.name === 'layer' ? 'layers' : 'general']
    if (lane.free > 0) lane.free--
    else await new Promise<void>((resume) => lane.waiting.push(resume))
    lane.idle = lane.idle.filter((idle) => this.#threads.has(idle))
    const thread = lane.idle.pop() ?? this.#newThread()
    const call = signal.aborted ? undefined : this.#send(thread, order)
    if (call) onStart(call)
    const outcome = call ? await call.outcome : encoded({ state: 'cancelled' })
    lane.idle.push(thread)
    const next = lane.waiting.shift()
    if (next) next()
    else lane.free++
    return outcome
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all([...this.#threads].map((thread) => thread.terminate()))
  }

  #newThread(): Worker {
    const thread = startThread('call-thread', import.meta.url)
    this.#threads.add(thread)
    thread.on('error', (error) => console.error(error))
    thread.on('exit', () => this.#threads.delete(thread))
    return thread
  }

  #send(thread: Worker, order: Order): RunningCall {
    const cancelled = sharedArray(Int32Array, 1)
    const { promise, resolve } = Promise.withResolvers<Uint8Array<ArrayBuffer>>()
    const call: RunningCall = {
      progress: { fraction: 0 },
      outcome: promise.finally(() => thread.off('message', onReport).off('exit', onExit)),
      cancel() {
        Atomics.store(cancelled, 0, 1)
        const ending = setTimeout(() => void thread.terminate(), GRACE_MS).unref()
        // A warm thread goes on to other calls.
        void promise.then(() => clearTimeout(ending))
      },
    }
    function onReport(report: CallReport): void {
      if ('outcome' in report) resolve(report.outcome)
      else call.progress = report.progress
    }
    function onExit(): void {
      const text = 'The work stopped unexpectedly, perhaps for lack of memory. The project is as it was.'
      resolve(encoded(cancelled[0] ? { state: 'cancelled' } : { state: 'failed', note: note('thread-died', text) }))
    }
    thread.on('message', onReport).on('exit', onExit)
    thread.postMessage({ ...order, cancelled } satisfies CallOrder)
    return call
  }
}
