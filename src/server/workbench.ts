// The one Fetch handler behind both the desktop window and `serve`.
import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Hono, type HonoRequest } from 'hono'
import { z } from 'zod'
import { fromBinary, toBinary } from '../common/binary.ts'
import { UserError } from '../common/notes.ts'
import { noteOfFailure } from '../commands/failures.ts'
import type { CallOrder, JobProgress, CallOutcome } from './call-protocol.ts'
import { Runner, type RunningCall } from './runner.ts'
import { isCommandName } from '../commands/table.ts'
import { saveDownload } from './download.ts'
import { fileRoutes } from './files.ts'
import { describeSession } from './session.ts'
import { ProjectRegistry, type Host } from './project-registry.ts'

/** The page can reach nothing but this handler. Styles may be inline because the chart and widget libraries' are. */
const HEADERS = {
  'Content-Security-Policy': [
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:",
    "font-src 'self' data:; connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
}

/** How long a request for a job's state waits for the job to end. */
const POLL_MS = 200

export type JobState = CallOutcome | ({ state: 'running' } & JobProgress)

export interface Workbench {
  fetch(request: Request): Response | Promise<Response>
  /** The query string of the page that shows this project. */
  pageOf(path: string): string
  close(): Promise<void>
}

function reply(state: JobState | Uint8Array<ArrayBuffer>): Response {
  const bytes = state instanceof Uint8Array ? state : new Uint8Array(toBinary(state))
  return new Response(bytes, { headers: { 'Content-Type': 'application/cbor', 'Cache-Control': 'no-store' } })
}

function done(result?: unknown): Response {
  return reply({ state: 'done', result })
}

function hostRoutes(host: Host, registry: ProjectRegistry, downloadFolder: string): Hono {
  const offer = async (path?: string): Promise<Response> =>
    done(path && ((await registry.offerReachable([path])).at(0) ?? registry.offer(path)))
  return new Hono()
    .post('/session', async ({ req }) => {
      const session = await describeSession(host, registry, req.query('project'))
      const path = registry.pathOf(session.project?.id)
      if (path !== undefined) host.opened?.(path)
      return done(session)
    })
    .post('/choose-new', async ({ req }) => {
      const name = z
        .string()
        .trim()
        .min(1)
        .max(120)
        .safeParse(fromBinary(await req.bytes()))
      if (!name.success) throw new UserError('bad-name', 'A project needs a name of 1 to 120 characters.')
      return offer(await host.chooseNew(name.data))
    })
    .post('/choose-existing', async () => offer(await host.chooseExisting?.()))
    .post('/save/:id{[\\w-]+}', async ({ req }) => {
      const target = await host.chooseExport?.(basename(fromBinary<string>(await req.bytes())))
      saveDownload(join(downloadFolder, req.param('id')), target)
      return reply(target === undefined ? { state: 'cancelled' } : { state: 'done', result: target })
    })
}

function commandRoutes(runner: Runner, registry: ProjectRegistry, downloadFolder: string): Hono {
  // Electron never aborts the signal of a request, so the page names the calls that it has given up on.
  const calls = new Map<string, AbortController>()
  const [jobs, started] = [new Map<string, RunningCall>(), new Map<string, RunningCall>()]
  const orderOf = async (name: string, request: HonoRequest): Promise<Omit<CallOrder, 'cancelled'>> => {
    if (!isCommandName(name)) throw new UserError('no-such-command', `There is no command "${name}".`)
    const projectPath = registry.pathOf(request.query('project'))
    return { name, projectPath, input: await request.bytes(), downloadPath: join(downloadFolder, randomUUID()) }
  }
  return new Hono()
    .post('/call/:name', async ({ req }) => {
      const [id = randomUUID(), wanted] = [req.query('call'), new AbortController()]
      calls.set(id, wanted)
      try {
        const signal = AbortSignal.any([req.raw.signal, wanted.signal])
        return reply(
          await runner.runQuick(await orderOf(req.param('name'), req), signal, (call) => started.set(id, call)),
        )
      } finally {
        calls.delete(id)
        started.delete(id)
      }
    })
    .post('/abandon/:id', ({ req }) => done(calls.get(req.param('id'))?.abort()))
    .post('/start/:name', async ({ req }) => {
      const id = randomUUID()
      jobs.set(id, runner.startJob(await orderOf(req.param('name'), req)))
      return done(id)
    })
    .post('/watch/:id', async ({ req }) => {
      const job = jobs.get(req.param('id'))
      if (!job) throw new UserError('no-such-job', 'That job has ended.')
      const outcome = await Promise.race([job.outcome, sleep(POLL_MS)])
      if (outcome) jobs.delete(req.param('id'))
      return reply(outcome ?? { state: 'running', ...job.progress })
    })
    .post('/progress/:id', ({ req }) => done(started.get(req.param('id'))?.progress ?? { fraction: 0 }))
    .post('/cancel/:id', ({ req }) => {
      const id = req.param('id')
      calls.get(id)?.abort()
      return done((jobs.get(id) ?? started.get(id))?.cancel())
    })
}

export function createWorkbench(host: Host, rendererFolder: string): Workbench {
  const runner = new Runner()
  const registry = new ProjectRegistry()
  const downloadFolder = mkdtempSync(join(tmpdir(), 'lithoscope-'))
  const app = new Hono()
    .use(async (context, next) => {
      await next()
      for (const [name, value] of Object.entries(HEADERS)) context.res.headers.set(name, value)
    })
    .route('/', hostRoutes(host, registry, downloadFolder))
    .route('/', commandRoutes(runner, registry, downloadFolder))
    .route('/', fileRoutes(rendererFolder, downloadFolder))
    .onError((error) => reply({ state: 'failed', note: noteOfFailure(error) }))
  return {
    fetch: (request) => app.fetch(request),
    pageOf: (path) => `?project=${registry.offer(path).id}`,
    async close() {
      await runner.close()
      rmSync(downloadFolder, { recursive: true, force: true })
    },
  }
}
