// The entry of a thread that runs the app's commands, one at a time.
import { basename } from 'node:path'
import { parentPort } from 'node:worker_threads'
import { fromBinary, toBinary } from '../common/binary.ts'
import type { Progress } from '../common/progress.ts'
import { noteOfFailure } from '../commands/failures.ts'
import { execute } from '../commands/execute.ts'
import type { CallOrder, CallReport, Download, CallOutcome } from './call-protocol.ts'
import { writeDownload } from './download.ts'
import { trackReads, type Revisions } from '../project/reads.ts'

const REPORT_EVERY_MS = 80

function send(report: CallReport, transfer: ArrayBuffer[] = []): void {
  parentPort?.postMessage(report, transfer)
}

function progressOf({ cancelled }: CallOrder): Progress {
  let due = 0
  let stage: string | undefined
  return (fraction, newStage = stage) => {
    if (Atomics.load(cancelled, 0)) throw new Error('Cancelled')
    if (newStage === stage && performance.now() < due) return
    stage = newStage
    due = performance.now() + REPORT_EVERY_MS
    send({ progress: { fraction, stage } })
  }
}

async function outcomeOf(order: CallOrder): Promise<Uint8Array> {
  let download: Download | undefined
  let readsOf: (() => Revisions) | undefined
  try {
    const result = await execute(order.name, fromBinary(order.input), {
      projectPath: order.projectPath,
      progress: progressOf(order),
      onOpen: ({ db }) => (readsOf = trackReads(db)),
      deliver(files) {
        download = {
          id: basename(order.downloadPath),
          name: writeDownload(order.downloadPath, files, order.projectPath),
        }
      },
    })
    return toBinary({ state: 'done', result, download, reads: readsOf?.() } satisfies CallOutcome)
  } catch (error) {
    if (Atomics.load(order.cancelled, 0)) return toBinary({ state: 'cancelled' } satisfies CallOutcome)
    return toBinary({ state: 'failed', note: noteOfFailure(error) } satisfies CallOutcome)
  }
}

async function answer(order: CallOrder): Promise<void> {
  // The encoder keeps its buffer, so hand over a copy.
  const outcome = new Uint8Array(await outcomeOf(order))
  send({ outcome }, [outcome.buffer])
}

parentPort?.on('message', (order: CallOrder) => void answer(order))
