// GDAL as WebAssembly. It sees only its own file system, in memory, so no file can lead it to the user's disk.
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { Driver } from '../common/file-kinds.ts'
import { UserError } from '../common/notes.ts'
import { element } from './xml.ts'

type Tool = 'Translate' | 'Warp' | 'VectorTranslate'
type Argument = number | string | null

/** The part of Emscripten's module that we use. gdal3.js's own wrappers cannot limit the drivers that read a file. */
interface Runtime {
  ccall(name: string, returns: 'number' | 'string', types: string[], values: Argument[]): unknown

  stringToUTF8(text: string, pointer: number, bytes: number): void
  UTF8ToString(pointer: number): string
  HEAPU32: Uint32Array
  FS: {
    mkdir(path: string): void
    rmdir(path: string): void
    unlink(path: string): void
    readdir(path: string): string[]
    readFile(path: string): Uint8Array
    writeFile(path: string, bytes: Uint8Array | string, options: { canOwn: boolean }): void
  }
}

let namesMade = 0
const require = createRequire(import.meta.url)

/** In GDAL's own words. */
export class GdalError extends UserError {}

/** One piece of work, in a folder of its own. Whatever it opens or allocates is freed at its end. */
export class Gdal {
  readonly #runtime: Runtime
  readonly #folder = `/work-${++namesMade}`
  readonly #cleanUps: (() => void)[] = []

  constructor(runtime: Runtime) {
    this.#runtime = runtime
    const { FS } = runtime
    FS.mkdir(this.#folder)
    this.#cleanUps.push(() => {
      for (const name of FS.readdir(this.#folder).slice(2)) FS.unlink(`${this.#folder}/${name}`)
      FS.rmdir(this.#folder)
    })
  }

  /** Calls a function of GDAL's C API. */
  call(name: string, ...values: (Argument | string[])[]): number {
    const passed = values.map((value) =>
      Array.isArray(value) ? this.#list(value.map((text) => this.#text(text))) : value,
    )
    // Emscripten would put text on the stack, which a long WKT overflows.
    const numbers = passed.map((value) => (typeof value === 'string' ? this.#text(value) : value))
    return this.#runtime.ccall(
      name,
      'number',
      numbers.map(() => 'number'),
      numbers,
    ) as number
  }

  /** Calls a function that makes an object, and fails in GDAL's words if it cannot. */
  make(name: string, destroy: string, ...values: (Argument | string[])[]): number {
    this.call('CPLErrorReset')
    const handle = this.call(name, ...values)
    if (!handle) throw this.#failure()
    this.#cleanUps.push(() => this.call(destroy, handle))
    return handle
  }

  freshName(extension: string): string {
    return `file-${++namesMade}.${extension}`
  }

  write(name: string, bytes: Uint8Array | string): void {
    this.#runtime.FS.writeFile(`${this.#folder}/${name}`, bytes, { canOwn: true })
  }

  read(name: string): Uint8Array {
    return this.#runtime.FS.readFile(`${this.#folder}/${name}`)
  }

  /** One of the files that come with GDAL and PROJ, such as `proj/proj.db`. */
  readShipped(name: string): Uint8Array {
    return this.#runtime.FS.readFile(`/usr/share/${name}`)
  }

  open(name: string, driver: Driver | 'VRT', options: string[] = []): number {
    const VERBOSE_ERROR = 0x40
    return this.make('GDALOpenEx', 'GDALClose', `${this.#folder}/${name}`, VERBOSE_ERROR, [driver], options, null)
  }

  /** A raster made of `bands`, which are VRT and must be ours: a user's VRT could name any file. */
  openVirtual([rasterXSize, rasterYSize]: number[], transform: number[], bands: string): number {
    const name = this.freshName('vrt')
    this.write(
      name,
      element('VRTDataset', { rasterXSize, rasterYSize }, element('GeoTransform', {}, transform.join(',')), bands),
    )
    return this.open(name, 'VRT')
  }

  /** `gdalinfo -json` or `ogrinfo -json`. */
  info<Info>(tool: 'Info' | 'VectorInfo', dataset: number, options: string[] = []): Info {
    const settings = this.#options(tool, ['-json', ...options])
    return JSON.parse(this.#runtime.UTF8ToString(this.make(`GDAL${tool}`, 'free', dataset, settings))) as Info
  }

  /** Runs `gdal_translate`, `gdalwarp` or `ogr2ogr` to the file `name`. */
  convert(tool: Tool, dataset: number, name: string, options: string[]): void {
    this.call('GDALClose', this.#run(tool, dataset, `${this.#folder}/${name}`, options))
    this.#assertNoFailure()
  }

  /** The same to an open dataset with no file: the format must be VRT or MEM. */
  derive(tool: Tool, dataset: number, options: string[]): number {
    const derived = this.#run(tool, dataset, '', options)
    this.#cleanUps.push(() => this.call('GDALClose', derived))
    this.#assertNoFailure()
    return derived
  }

  /** The text that a function leaves behind a `char **`. */
  textFrom(fill: (pointer: number) => void): string {
    const pointer = this.#list([])
    fill(pointer)
    const text = this.#runtime.HEAPU32[pointer >>> 2]
    this.#cleanUps.push(() => this.call('free', text))
    return this.#runtime.UTF8ToString(text)
  }

  close(): void {
    for (const cleanUp of this.#cleanUps.splice(0).reverse()) cleanUp()
  }

  #run(tool: Tool, dataset: number, path: string, options: string[]): number {
    const settings = this.#options(tool === 'Warp' ? 'WarpApp' : tool, options)
    const sources = tool === 'Translate' ? [dataset] : [null, 1, this.#list([dataset])]
    const result = this.call(`GDAL${tool}`, path, ...sources, settings, null)
    if (!result) throw this.#failure()
    return result
  }

  #assertNoFailure(): void {
    const FAILURE = 3
    if (this.call('CPLGetLastErrorType') >= FAILURE) throw this.#failure()
  }

  #options(tool: string, options: string[]): number {
    return this.make(`GDAL${tool}OptionsNew`, `GDAL${tool}OptionsFree`, options, null)
  }

  #failure(): GdalError {
    return new GdalError(
      'gdal',
      this.#runtime.UTF8ToString(this.call('CPLGetLastErrorMsg')).replace(/(\/work-\d+\/)?file-\d+/g, 'file'),
    )
  }

  #allocate(bytes: number): number {
    const pointer = this.call('malloc', bytes)
    this.#cleanUps.push(() => this.call('free', pointer))
    return pointer
  }

  #text(text: string): number {
    const bytes = Buffer.byteLength(text) + 1
    const pointer = this.#allocate(bytes)
    this.#runtime.stringToUTF8(text, pointer, bytes)
    return pointer
  }

  #list(pointers: number[]): number {
    const start = this.#allocate(4 * pointers.length + 4)
    this.#runtime.HEAPU32.set([...pointers, 0], start >>> 2)
    return start
  }
}

/** The package's own entry finds its data only by a relative path, and on Windows none leads to another drive. */
async function start(): Promise<Runtime> {
  const create = require('gdal3.js/build/package/gdal3WebAssembly.js') as (config: object) => Promise<Runtime>
  const settings = {
    PROJ_LIB: '/usr/share/proj',
    GDAL_DATA: '/usr/share/gdal',
    // This build has no threads.
    GDAL_NUM_THREADS: '0',
    OGR2OGR_USE_ARROW_API: 'NO',
    OSR_ADD_TOWGS84_ON_EXPORT_TO_PROJ4: 'NO',
    GDAL_PAM_ENABLED: 'NO',
    DXF_FEATURE_LIMIT_PER_BLOCK: '100000',
    SHAPE_RESTORE_SHX: 'YES',
  }
  const runtime = await create({
    locateFile: (name: string) => join(dirname(require.resolve('gdal3.js')), name),
    preRun: [({ ENV }: { ENV: object }) => Object.assign(ENV, settings)],
    printErr: () => {},
  })
  runtime.ccall('GDALAllRegister', 'number', [], [])
  return runtime
}

let loaded: Promise<Runtime> | undefined

/** Loads GDAL on first use, which takes half a second. */
export async function withGdal<Result>(work: (gdal: Gdal) => Result | Promise<Result>): Promise<Result> {
  const gdal = new Gdal(await (loaded ??= start()))
  try {
    return await work(gdal)
  } finally {
    gdal.close()
  }
}
