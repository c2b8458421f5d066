import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { dirname, join, resolve } from 'node:path'
import { serve as listen } from '@hono/node-server'
import open from 'open'
import { execute } from '../commands/execute.ts'
import { folderHost } from '../server/folder-host.ts'
import { createWorkbench, type Workbench } from '../server/workbench.ts'
import { UserError } from '../common/notes.ts'

export interface ServeOptions {
  port: string
  folder?: string
  json?: boolean
}

/** Other web pages can reach 127.0.0.1 too, directly or by rebinding their own name to it. */
function guarded(workbench: Workbench, token: string, request: Request, port: number): Response | Promise<Response> {
  const url = new URL(request.url)
  const host = request.headers.get('Host') ?? ''
  const origin = request.headers.get('Origin') ?? url.origin
  const given = Buffer.from(url.pathname.split('/')[1])
  const allowed =
    [`127.0.0.1:${port}`, `localhost:${port}`].includes(host) &&
    origin === `http://${host}` &&
    given.length === token.length &&
    timingSafeEqual(given, Buffer.from(token))
  if (!allowed) return new Response('Use the address that "lithoscope serve" printed.', { status: 403 })
  if (url.pathname === `/${token}`) return Response.redirect(`${url.origin}/${token}/${url.search}`)
  url.pathname = url.pathname.slice(token.length + 1)
  const { method, body, signal } = request
  return workbench.fetch(new Request(url, { method, body, signal, duplex: 'half' } as RequestInit))
}

export async function serve(project: string | undefined, { port, folder, json }: ServeOptions): Promise<void> {
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new UserError('bad-input', `port: "${port}" is not from 0 to 65535.`)
  // A file that is no project is refused here, not in the browser.
  if (project !== undefined) await execute('view-state', {}, { projectPath: project })
  const host = folderHost(resolve(folder ?? dirname(project ?? '')))
  const workbench = createWorkbench(host, join(import.meta.dirname, '../renderer'))
  const token = randomBytes(16).toString('hex')
  const server = listen({
    hostname: '127.0.0.1',
    port: Number(port),
    overrideGlobalObjects: false,
    fetch: (request, { incoming }) => guarded(workbench, token, request, Number(incoming.socket.localPort)),
  })
  await once(server, 'listening').catch(async (error: Error) => {
    await workbench.close()
    throw new UserError('port-in-use', `Port ${port} cannot be used (${error.message}).`, {
      fixes: [{ when: 'To choose another', input: { port: null } }],
    })
  })
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => void workbench.close().then(() => process.exit()))

  const page = project === undefined ? '' : workbench.pageOf(project)
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/${page}`
  console.log(json ? JSON.stringify({ url }) : `Lithoscope is at ${url}\nPress Ctrl+C to stop.`)
  if (!json) await open(url).catch(() => console.error('No browser could be started: open that address in one.'))
}
