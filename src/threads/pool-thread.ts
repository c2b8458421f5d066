// The entry of a thread that helps with tasks.
import { workerData, type MessagePort } from 'node:worker_threads'
import { UserError } from '../common/notes.ts'
import type { Task } from '../parallel/thread-pool.ts'
import { claimPart, REPORTED, type Assignment, type PartReport } from './protocol.ts'
import { TASK_MODULES } from './task-modules.ts'

const port = workerData as MessagePort

async function findTask(name: string): Promise<Task<unknown, unknown>> {
  const tasks = Object.values(await TASK_MODULES[name.split('/')[0]]()) as Task<unknown, unknown>[]
  const task = tasks.find((candidate) => candidate.name === name)
  if (!task) throw new Error(`The task ${name} is not exported from its module`)
  return task
}

async function help(assignment: Assignment): Promise<void> {
  const { id, counters } = assignment
  const task = await findTask(assignment.task)
  let doPart: ((part: number) => unknown) | undefined
  for (let part = claimPart(assignment); part !== undefined; part = claimPart(assignment)) {
    try {
      doPart ??= task.prepare(assignment.input)
      port.postMessage({ id, part, result: doPart(part) } satisfies PartReport)
    } catch (error) {
      port.postMessage({
        id,
        part,
        error,
        note: error instanceof UserError ? error.note : undefined,
      } satisfies PartReport)
    }
    Atomics.add(counters, REPORTED, 1)
    Atomics.notify(counters, REPORTED)
  }
}

port.on('message', (assignment: Assignment) => void help(assignment))
