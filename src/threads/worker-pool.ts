import { availableParallelism } from 'node:os'
import { MessageChannel, receiveMessageOnPort, type Worker, type MessagePort } from 'node:worker_threads'
import { UserError } from '../common/notes.ts'
import { oneThread, type ThreadPool, type Task } from '../parallel/thread-pool.ts'
import { sharedArray } from '../parallel/shared.ts'
import { OUT_OF_MEMORY, startThread } from './entry.ts'
import { claimPart, NEXT_PART, REPORTED, type Assignment, type PartReport, type PoolSetup } from './protocol.ts'

// Past this, more threads cost more memory than they save time.
const MOST_THREADS = 8

/** How often a caller that waits for a part looks whether its thread still lives. */
const WATCH_MS = 250

/** Threads start on first use, and the caller begins at once, so a small job never waits for them. */
export class WorkerPool implements ThreadPool {
  readonly size: number
  readonly #ports: MessagePort[] = []
  readonly #lostParts = sharedArray(Int32Array, 1)
  #supervisor?: Worker
  /** For each task under way, the parts that are done and not yet taken. */
  readonly #reports = new Map<number, Map<number, PartReport>>()
  readonly #kept = new WeakMap<MessagePort, unknown>()
  #lastId = 0

  constructor(size = Math.min(availableParallelism(), MOST_THREADS)) {
    this.size = size
  }

  /** Starts the threads now, so that they load while the caller reads its input. */
  start(): void {
    if (this.#supervisor || this.size < 2) return
    const channels = Array.from({ length: this.size - 1 }, () => new MessageChannel())
    const ports = channels.map(({ port2 }) => port2)
    const workerData: PoolSetup = { ports, lostParts: this.#lostParts }
    this.#supervisor = startThread('pool-thread', import.meta.url, { workerData, transferList: ports })
    // Without helpers, the caller does every part itself.
    this.#supervisor.on('error', () => {}).unref()
    this.#ports.push(...channels.map(({ port1 }) => port1))
  }

  run<Input, Result>(task: Task<Input, Result>, input: Input, parts: number, helpers = parts - 1): Generator<Result> {
    if (helpers < 1) return oneThread.run(task, input, parts)
    this.start()
    const counters = sharedArray(Int32Array, 2)
    const assignment: Assignment = { id: ++this.#lastId, task: task.name, input, parts, counters }
    for (const port of this.#ports.slice(0, helpers)) this.#assign(port, assignment, task.keeps)
    const ready = new Map<number, PartReport>()
    this.#reports.set(assignment.id, ready)
    return this.#results(task, assignment, ready)
  }

  #assign(port: MessagePort, assignment: Assignment, keeps?: string): void {
    if (keeps === undefined) return port.postMessage(assignment)
    const { [keeps]: kept, ...rest } = assignment.input as Record<string, unknown>
    port.postMessage({ ...assignment, keeps, input: this.#kept.get(port) === kept ? rest : assignment.input })
    this.#kept.set(port, kept)
  }

  *#results<Input, Result>(
    task: Task<Input, Result>,
    assignment: Assignment,
    ready: Map<number, PartReport>,
  ): Generator<Result> {
    const { id, parts, counters } = assignment
    try {
      const doPart = task.prepare(assignment.input as Input)
      for (let wanted = 0; wanted < parts; wanted++) {
        while (!ready.has(wanted)) {
          const reported = Atomics.load(counters, REPORTED)
          this.#collect()
          if (ready.has(wanted)) break
          const part = claimPart(assignment)
          if (part !== undefined) ready.set(part, { id, part, result: doPart(part) })
          else if (Atomics.load(this.#lostParts, 0))
            throw new UserError('out-of-memory', `A thread has stopped. ${OUT_OF_MEMORY}`)
          else Atomics.wait(counters, REPORTED, reported, WATCH_MS)
        }
        const report = ready.get(wanted) as PartReport
        if ('error' in report) throw report.note ? UserError.of(report.note) : report.error
        yield report.result as Result
        ready.delete(wanted)
      }
    } finally {
      // After a failure or a cancel, this leaves the helpers nothing to claim.
      Atomics.store(counters, NEXT_PART, parts)
      this.#reports.delete(id)
    }
  }

  close(): void {
    // The helpers end with their ports. Terminating one that is still loading can bring Node down.
    for (const port of this.#ports.splice(0)) port.close()
    this.#supervisor = undefined
  }

  #collect(): void {
    for (const port of this.#ports) {
      for (let mail = receiveMessageOnPort(port); mail; mail = receiveMessageOnPort(port)) {
        const report = mail.message as PartReport
        this.#reports.get(report.id)?.set(report.part, report)
      }
    }
  }
}
