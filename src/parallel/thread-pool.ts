import type { Progress } from '../common/progress.ts'

/**
 * Work that falls into numbered parts. Each thread calls `prepare` once with its own copy of the input (arrays on
 * shared memory are not copied), then does whichever parts it claims. A part's result must not depend on which
 * thread does it.
 */
export interface Task<Input, Result> {
  /** `<module>/<name>`: other threads find the task among the exports of the module that `TASK_MODULES` names. */
  name: string
  /** A part of the input that never changes, and that a thread keeps, with all that it has worked out from it, until another comes. */
  keeps?: keyof Input & string
  prepare(input: Input): (part: number) => Result
}

/** The threads that share a job, the caller's among them. The calls block, so algorithms stay plain functions. */
export interface ThreadPool {
  readonly size: number
  /**
   * Yields each part's result, in order. Up to `helpers` other threads start at once, and the caller joins in when it
   * asks for a result, so it may run other tasks first.
   */
  run<Input, Result>(task: Task<Input, Result>, input: Input, parts: number, helpers?: number): Generator<Result>
}

/** Does everything on the calling thread: for work that is itself one part of a task. */
export const oneThread: ThreadPool = {
  size: 1,
  *run(task, input, parts) {
    const doPart = task.prepare(input)
    for (let part = 0; part < parts; part++) yield doPart(part)
  },
}

/** Work that other threads have been set to. Calling it joins in, and gives the result. */
export type Started<Result> = (progress: Progress) => Result
