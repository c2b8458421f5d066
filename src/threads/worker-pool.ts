import { availableParallelism } from 'node:os'
import { extname } from 'node:path'
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads'
import { UserError } from '../common/notes.ts'
import { oneThread, type ThreadPool, type Task } from '../parallel/thread-pool.ts'
import { sharedArray } from '../parallel/shared.ts'
import { claimPart, NEXT_PART, REPORTED, type Assignment, type PartReport } from './protocol.ts'

// Past this, more threads cost more memory than they save time.
const MOST_THREADS = 8

/** A thread's entry module lies beside the module that starts it, both in the source and in the bundle. */
export function threadEntry(name: string, starter: string): URL {
  return new URL(name + extname(starter), starter)
}

/** Threads start on first use, and the caller begins at once, so a small job never waits for them. */
export class WorkerPool implements ThreadPool {
  readonly size: number
  readonly #helpers: { worker: Worker; port: MessagePort }[] = []
  #lastId = 0

  constructor(size = Math.min(availableParallelism(), MOST_THREADS)) {
    this.size = size
  }

  /** Starts the threads now, so that they load while the caller reads its input. */
  start(): void {
    while (this.#helpers.length < this.size - 1) {
      const { port1, port2 } = new MessageChannel()
      const worker = new Worker(threadEntry('pool-thread', import.meta.url), {
        workerData: port2,
        transferList: [port2],
      })
      worker.unref()
      this.#helpers.push({ worker, port: port1 })
    }
  }

  *run<Input, Result>(task: Task<Input, Result>, input: Input, parts: number): Generator<Result> {
    if (parts < 2) return yield* oneThread.run(task, input, parts)
    this.start()
    const counters = sharedArray(Int32Array, 2)
    const assignment: Assignment = { id: ++this.#lastId, task: task.name, input, parts, counters }
    for (const { port } of this.#helpers.slice(0, parts - 1)) port.postMessage(assignment)
    const doPart = task.prepare(input)
    const ready = new Map<number, Result>()
    try {
      for (let wanted = 0; wanted < parts; wanted++) {
        while (!ready.has(wanted)) {
          const reported = Atomics.load(counters, REPORTED)
          this.#collect(assignment.id, ready)
          if (ready.has(wanted)) break
          const part = claimPart(assignment)
          if (part === undefined) Atomics.wait(counters, REPORTED, reported)
          else ready.set(part, doPart(part))
        }
        yield ready.get(wanted) as Result
        ready.delete(wanted)
      }
    } finally {
      // After a failure or a cancel, this leaves the helpers nothing to claim.
      Atomics.store(counters, NEXT_PART, parts)
    }
  }

  close(): void {
    for (const { worker } of this.#helpers.splice(0)) void worker.terminate()
  }

  #collect(id: number, ready: Map<number, unknown>): void {
    for (const { port } of this.#helpers) {
      for (let mail = receiveMessageOnPort(port); mail; mail = receiveMessageOnPort(port)) {
        const report = mail.message as PartReport
        if (report.id !== id) continue
        if ('error' in report) throw report.note ? UserError.of(report.note) : report.error
        ready.set(report.part, report.result)
      }
    }
  }
}
