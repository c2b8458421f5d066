// The entry of a pool's threads. The caller blocks and cannot hear a helper die, so a supervisor starts and watches them.
import { workerData, type MessagePort } from 'node:worker_threads'
import { UserError } from '../common/notes.ts'
import { sharedArray } from '../parallel/shared.ts'
import type { Task } from '../parallel/thread-pool.ts'
import { startThread } from './entry.ts'
import { claimPart, REPORTED, type Assignment, type PartReport, type PoolSetup } from './protocol.ts'
import { TASK_MODULES } from './task-modules.ts'

async function findTask(name: string): Promise<Task<unknown, unknown>> {
  const tasks = Object.values(await TASK_MODULES[name.split('/')[0]]()) as Task<unknown, unknown>[]
  const task = tasks.find((candidate) => candidate.name === name)
  if (!task) throw new Error(`The task ${name} is not exported from its module`)
  return task
}

let kept: unknown

function inputOf({ input, keeps }: Assignment): unknown {
  if (keeps === undefined) return input
  kept = (input as Record<string, unknown>)[keeps] ?? kept
  return { ...(input as object), [keeps]: kept }
}

async function help(assignment: Assignment, port: MessagePort, busy: Int32Array): Promise<void> {
  const { id, counters } = assignment
  const input = inputOf(assignment)
  const task = await findTask(assignment.task)
  let doPart: ((part: number) => unknown) | undefined
  for (let part = claimPart(assignment); part !== undefined; part = claimPart(assignment)) {
    Atomics.store(busy, 0, 1)
    try {
      doPart ??= task.prepare(input)
      port.postMessage({ id, part, result: doPart(part) } satisfies PartReport)
    } catch (error) {
      port.postMessage({
        id,
        part,
        error,
        note: error instanceof UserError ? error.note : undefined,
      } satisfies PartReport)
    }
    Atomics.store(busy, 0, 0)
    Atomics.add(counters, REPORTED, 1)
    Atomics.notify(counters, REPORTED)
  }
}

function startHelper(port: MessagePort, lostParts: Int32Array): void {
  const setup = { port, busy: sharedArray(Int32Array, 1) }
  startThread('pool-thread', import.meta.url, { workerData: setup, transferList: [port] })
    .on('error', () => {})
    .on('exit', () => Atomics.add(lostParts, 0, Atomics.load(setup.busy, 0)))
}

const setup = workerData as PoolSetup
if ('ports' in setup) for (const port of setup.ports) startHelper(port, setup.lostParts)
else setup.port.on('message', (assignment: Assignment) => void help(assignment, setup.port, setup.busy))
