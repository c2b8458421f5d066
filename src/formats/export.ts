import type { Note } from '../common/notes.ts'
import type { Progress } from '../common/progress.ts'
import type { LengthUnit } from '../common/units.ts'
import type { Point2 } from '../geometry/points.ts'
import { crsLabel, type Crs } from '../layers/crs.ts'
import type { LogLayer, SolidLayer } from '../layers/ground.ts'
import type { FeatureLayer, ImageLayer, RasterLayer } from '../layers/layer.ts'
import type { Voxels } from '../layers/voxels.ts'
import type { ShapedLayer } from './paths.ts'
import { TextWriter } from './text-writer.ts'

/** A file's content, made as it is read. */
export type Chunks = Iterable<Uint8Array | string>

/** What every format is told besides the layer. */
/** In a raster: the lowest 32-bit float. The usual -9999 is a real level in a well logged in feet. */
export const NO_LEVEL = -3.4028234663852886e38

export interface ExportSetting {
  /** The layer's name inside the file. */
  name: string
  /** Of the coordinates as they are written; null on a local grid. */
  crs: Crs | null
  /** Of x and y, where they are lengths. */
  unit: LengthUnit | null
  /** Of elevations and depths. */
  levelUnit?: LengthUnit | null
  synthetic: boolean
  progress: Progress
  /** Only where the CRS changes. Shapes arrive converted, but a grid is the writer's to convert. */
  conversion?: { from: Crs; transform: (x: number, y: number) => Point2 }
}

/** One file or, for a format of several, each by its extension; and what the format could not hold. */
export type Written = Chunks | { files: Record<string, Chunks>; notes: Note[] }

type Writer<Content> = (content: Content, setting: ExportSetting) => Written | Promise<Written>

/** What the file of an export format provides. Without a writer of its own, a raster is written as shapes. */
export interface Writers {
  shapes?: Writer<ShapedLayer>
  table?: Writer<FeatureLayer>
  raster?: Writer<RasterLayer>
  image?: Writer<ImageLayer>
  voxels?: Writer<Voxels>
  solids?: Writer<SolidLayer>
  logs?: Writer<LogLayer>
}

export const SYNTHETIC_NOTE = 'Synthetic data made by Lithoscope: not a real site'
export const SYNTHETIC_COLUMN = { name: 'data_origin', value: 'synthetic' }

/** One line for the head of a file whose format has no place for a CRS. */
export function captionOf({ name, crs, unit, synthetic }: ExportSetting): string {
  const parts = [synthetic && SYNTHETIC_NOTE, name, crs ? crsLabel(crs) : 'local grid', unit && `in ${unit}`]
  return parts
    .filter(Boolean)
    .join('; ')
    .replace(/[^ -~]/g, '?')
    .slice(0, 250)
}

/** Calls `write` for each of `count` records, and yields the text in chunks. */
export function* records(
  count: number,
  progress: Progress,
  write: (out: TextWriter, index: number) => void,
): Generator<Uint8Array> {
  const out = new TextWriter()
  for (let index = 0; index < count; index++) {
    write(out, index)
    if (!out.full) continue
    progress(index / count)
    yield out.take()
  }
  yield out.take()
}

/** `convert` with a memory, as a column repeats a few labels many times. */
export function remembering(convert: (text: string) => string): (text: string) => string {
  const known = new Map<string, string>()
  return (text) => {
    let converted = known.get(text)
    if (converted === undefined) {
      if (known.size > 10_000) known.clear()
      known.set(text, (converted = convert(text)))
    }
    return converted
  }
}

/** To a tenth of a millimetre, which keeps a mesh's file small. */
export function tidyCoordinate(value: number): number {
  return Math.round(value * 1e4) / 1e4
}
