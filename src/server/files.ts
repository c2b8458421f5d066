import { createReadStream, existsSync, statSync } from 'node:fs'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { Hono } from 'hono'
import { getMimeType } from 'hono/utils/mime'

/** Serves the built renderer, and each delivered file once. The patterns admit no path that leaves either folder. */
export function fileRoutes(rendererFolder: string, downloadFolder: string): Hono {
  const page = async (name: string): Promise<Response> => {
    const path = join(rendererFolder, name)
    if (!existsSync(path)) return new Response('Not found', { status: 404 })
    // An asset's name changes with its content.
    const caching = name === 'index.html' ? 'no-store' : 'private, max-age=31536000, immutable'
    const headers = { 'Content-Type': getMimeType(name) ?? 'text/plain', 'Cache-Control': caching }
    return new Response(await readFile(path), { headers })
  }
  return new Hono()
    .get('/', () => page('index.html'))
    .get('/assets/:name{\\w[\\w.-]*}', ({ req }) => page(join('assets', req.param('name'))))
    .get('/downloads/:id{[\\w-]+}', (context) => {
      const path = join(downloadFolder, context.req.param('id'))
      if (!existsSync(path)) return context.notFound()
      const stream = createReadStream(path).on('close', () => void rm(path, { force: true }))
      return context.body(Readable.toWeb(stream) as ReadableStream, 200, {
        'Content-Type': 'application/octet-stream',
        'Content-Length': String(statSync(path).size),
        'Content-Disposition': `attachment; filename*=UTF-8''${encodeURIComponent(context.req.query('name') ?? 'export').replaceAll("'", '%27')}`,
      })
    })
}
