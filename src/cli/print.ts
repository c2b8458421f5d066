import { writeSync } from 'node:fs'
import { isatty } from 'node:tty'
import type { Handler } from '../commands/command.ts'
import { inWords } from '../commands/wording.ts'
import { isNote } from '../common/notes.ts'
import type { Progress } from '../common/progress.ts'

/** Users' labels reach the terminal, where control characters would act as commands. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, '\uFFFD')
}

function asPrinted(_key: string, value: unknown): unknown {
  if (isNote(value)) return inWords(value)
  return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value
}

/** In the handler's words or, without one, as JSON. */
export function printResult(result: unknown, handler?: Handler<never, unknown>): void {
  console.log(handler?.describe ? printable(handler.describe(result)) : JSON.stringify(result, asPrinted))
}

/** One line that rewrites itself in a terminal; in a log, a line for each stage. */
export function terminalProgress(): { report: Progress; clear: () => void } {
  // A busy thread's own stderr would hold its lines back until the work is done.
  const stderr = { isTTY: isatty(2), write: (text: string) => writeSync(2, text) }
  const ERASE_LINE = '\r\x1b[K'
  let stage = ''
  let shown = ''
  return {
    report(fraction, newStage) {
      stage = newStage ?? stage
      const line = stderr.isTTY ? `${stage} ${Math.floor(100 * fraction)}%` : stage
      if (line !== shown) stderr.write(stderr.isTTY ? ERASE_LINE + printable(line) : `${printable(line)}\n`)
      shown = line
    },
    clear() {
      if (stderr.isTTY && shown) stderr.write(ERASE_LINE)
    },
  }
}
