import { pathShapes, pointShapes } from '../../src/layers/shapes.ts'
import type { FeatureLayer, RasterLayer } from '../../src/layers/layer.ts'
import { readMapLayer, writeMapLayer, type MapLayer } from '../../src/project/map-layers.ts'
import type { Project } from '../../src/project/project.ts'
import { updateSite } from '../../src/project/site.ts'
import type { InputOf } from '../../src/commands/table.ts'
import { madeBy } from '../support/gdal.ts'
import { scratchFile, scratchProject } from '../support/scratch.ts'

export const [X, Y] = [312_000, 679_000]

export const LABELS = ['=1+1', '<b>Łódź & "co"</b>', '007']

const columns: FeatureLayer['columns'] = [
  { name: 'label', type: 'text', values: LABELS },
  { name: 'throw', type: 'real', values: Float64Array.of(-1.25, 3e-9, NaN) },
  { name: 'fault', type: 'integer', values: Float64Array.of(1, NaN, 0) },
]

const square = (x: number, y: number, side: number): [number, number, number][] => [
  [x, y, 5],
  [x, y + side, 6],
  [x + side, y + side, 7],
  [x + side, y, 8],
]

const paths = [
  square(X, Y, 100),
  square(X + 20, Y + 20, 10),
  square(X + 200.125, Y, 50).slice(0, 3),
  square(X + 400, Y, 50),
]

const common = {
  kind: 'features',
  count: 3,
  columns,
  style: {
    colouring: { kind: 'classes', column: 'fault', classes: [{ value: 1, label: 'Fault', colour: '#d02020' }] },
    labelColumn: 'label',
  },
} satisfies FeatureLayer

export const SHAPES = {
  points: { ...common, shapes: pointShapes([paths[0][0], paths[2][0], paths[3][0]]) },
  lines: { ...common, shapes: pathShapes('line', [paths[0], paths[2], paths[3]]) },
  // The first has a hole.
  polygons: { ...common, shapes: { ...pathShapes('polygon', paths), ringStarts: Uint32Array.of(0, 2, 3, 4) } },
} satisfies Record<string, FeatureLayer>

/** Three cells of 100 m by two, with no data in the north-east. */
export const SURFACE: RasterLayer = {
  kind: 'raster',
  grid: { origin: [X, Y], cell: [100, 100], size: [3, 2] },
  values: Float32Array.of(1.5, 2, -9999, 4, 5, NaN),
  style: { colouring: { kind: 'ramp', range: [1, 5], stops: ['#000000', '#ffffff'], unit: 'm' } },
}

export const CLASSES: RasterLayer = {
  ...SURFACE,
  values: Float32Array.of(0, 0, 1, 1, 1, NaN),
  style: {
    colouring: {
      kind: 'classes',
      classes: [
        { value: 0, label: 'Clay', colour: '#102030' },
        { value: 1, label: '<Sand>', colour: '#f0e0d0' },
      ],
    },
  },
}

export async function siteWith(layers: Record<string, MapLayer>, crs = 'EPSG:27700', synthetic = false) {
  const site = await scratchProject()
  await site.call('set-crs', { crs })
  site.open((project) => {
    updateSite(project, { synthetic })
    for (const [name, layer] of Object.entries(layers)) writeMapLayer(project, name, layer)
  })
  return {
    ...site,
    open: <Result>(work: (project: Project) => Result) => site.open(work),
    exported: async (name: string, extension: string, target?: string) => {
      const file = scratchFile(`out.${extension}`)
      await site.call('export', { layer: layers[name].kind === 'raster' ? 'grid' : 'shapes', name, file, crs: target })
      return file
    },
  }
}

export type Files = InputOf<'import'>['files']

export const textFile = (name: string, text: string) => ({ name, bytes: Buffer.from(text) })
export const ring = (x: number, y: number, side: number) =>
  `(${x} ${y},${x + side} ${y},${x + side} ${y + side},${x} ${y + side},${x} ${y})`
export const PARCELS = `WKT,name,area\n"MULTIPOLYGON((${ring(X, Y, 100)},${ring(X + 10, Y + 10, 20)}),(${ring(X + 500, Y, 50)}))",Café,12.5\n`
export const HOLES = textFile('holes.csv', `hole_id,x,y,z\nA,${X + 50},${Y + 50},31\nB,${X + 150},${Y + 150},12\n`)

export function converted(name: string, csv: string, ...options: string[]) {
  const source = [scratchFile('in.csv', csv), '-oo', 'AUTODETECT_TYPE=YES', '-oo', 'KEEP_GEOM_COLUMNS=NO']
  return madeBy('ogr2ogr', name, (path) => [path, ...source, ...options])
}

export function asciiGrid(west: number, rows: string) {
  return `ncols 2\nnrows 2\nxllcorner ${west}\nyllcorner ${Y}\ncellsize 100\nNODATA_value -9999\n${rows}\n`
}

export async function imported(files: Files, options: Partial<InputOf<'import'>> = {}, crs?: string) {
  const site = await siteWith({}, crs)
  const report = await site.call('import', { files, ...options })
  return {
    ...site,
    report,
    layer: (name: string) => site.open((project) => readMapLayer(project, name)) as FeatureLayer,
  }
}
