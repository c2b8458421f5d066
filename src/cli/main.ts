// A thread that runs out of memory can be reported, where the main one would end in a dump. So commands run on a thread.
import { isOutOfMemory, OUT_OF_MEMORY, startThread } from '../threads/entry.ts'

// A reader such as `head` may stop listening, which is no failure of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})

// Only the main thread hears Ctrl+C, and the server has threads of its own.
if (process.argv[2] === 'serve') await import('./program.ts')
else {
  const thread = startThread('program', import.meta.url, { argv: process.argv.slice(2) })
  thread.on('error', (error) => console.error(isOutOfMemory(error) ? OUT_OF_MEMORY : error))
  thread.on('exit', (code) => (process.exitCode = code))
}
