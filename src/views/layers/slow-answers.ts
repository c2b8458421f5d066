import { oncePerObject, remembered } from '../../common/remembered.ts'
import type { ThreadPool, Started } from '../../parallel/thread-pool.ts'
import { isCached, cached, type Dependencies } from '../../project/cache.ts'
import type { ViewContext } from './source.ts'

// A report or an export has much to do on its own thread, so it sets the others early to what it will ask for later.

export interface SlowAnswer<Value> extends Dependencies<Value> {
  /** Its name in the cache. */
  name: string
  start: (pool: ThreadPool) => Started<Value>
}

/** A pool lasts for one command. */
const startedOn = oncePerObject((_pool: ThreadPool) => new Map<string, Started<unknown>>())

function keyOf({ name, state }: Pick<SlowAnswer<never>, 'name' | 'state'>): string {
  return JSON.stringify([name, state])
}

export function startEarly<Value>(answer: SlowAnswer<Value>, { project, pool }: ViewContext): void {
  if (!isCached(project, answer.name, answer)) remembered(startedOn(pool), keyOf(answer), () => answer.start(pool))
}

export function answerOf<Value>(answer: SlowAnswer<Value>, { project, pool, progress }: ViewContext): Value {
  return cached(project, answer.name, answer, () => {
    const finish = (startedOn(pool).get(keyOf(answer)) as Started<Value> | undefined) ?? answer.start(pool)
    startedOn(pool).delete(keyOf(answer))
    return finish(progress)
  })
}
