import { extname } from 'node:path'
import { Worker, type WorkerOptions } from 'node:worker_threads'

export const OUT_OF_MEMORY: string =
  'There is not enough memory for this. Nothing was changed. Close other programs, or try less at once.'

/** A thread's entry module lies beside the module that starts it, both in the source and in the bundle. */
export function startThread(name: string, starter: string, options?: WorkerOptions): Worker {
  // By default each thread reserves half a gigabyte of addresses for its code.
  return new Worker(new URL(name + extname(starter), starter), { ...options, resourceLimits: { codeRangeSizeMb: 64 } })
}

export function isOutOfMemory(error: unknown): boolean {
  const { code = '', message = '' } = error as { code?: string; message?: string }
  if (error instanceof RangeError && /alloc|WebAssembly\.(Memory|Instance)/.test(message)) return true
  return /^(ERR_WORKER_(OUT_OF_MEMORY|INIT_FAILED)|ERR_MEMORY_ALLOCATION_FAILED|ENOMEM|SQLITE_NOMEM)$/.test(code)
}
