// A thread that fills its heap can be reported, where the main one would end in a dump. But a thread takes as long to
// start as a small command takes to run, so only a command that might fill the heap gets one.
import { isOutOfMemory, OUT_OF_MEMORY, startThread } from '../threads/entry.ts'

const { existsSync, statSync } = process.getBuiltinModule('node:fs')

/** Above what any command needs for a small project. */
const BASE_HEAP = 1 << 30
/** A CSV file takes about 25 times its size, and a workbook is compressed about tenfold. */
const HEAP_PER_FILE_BYTE = 500

function mightFillHeap(args: string[]): boolean {
  const bytes = args.filter(existsSync).reduce((total, path) => total + statSync(path).size, 0)
  const { heap_size_limit: limit } = process.getBuiltinModule('node:v8').getHeapStatistics()
  return BASE_HEAP + HEAP_PER_FILE_BYTE * bytes > limit
}

// A reader such as `head` may stop listening, which is no failure of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})

const argv = process.argv.slice(2)
// Only the main thread hears Ctrl+C, and the server has threads of its own.
if (argv[0] === 'serve' || !mightFillHeap(argv)) await import('./program.ts')
else {
  const thread = startThread('program', import.meta.url, { argv })
  thread.on('error', (error) => console.error(isOutOfMemory(error) ? OUT_OF_MEMORY : error))
  thread.on('exit', (code) => (process.exitCode = code))
}
