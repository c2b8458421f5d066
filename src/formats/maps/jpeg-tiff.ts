// Aerial photographs mostly come as TIFFs of JPEG tiles. This build of GDAL reads JPEG files but not such TIFFs,
// so it is given each tile as a JPEG file, and a mosaic of them.
// geotiff.js would be a third slower (3.5 s for 36 million pixels), and GDAL would still need the tags rewritten.
import { UserError } from '../../common/notes.ts'
import type { Gdal } from '../gdal.ts'
import { element } from '../xml.ts'

const TAGS = {
  width: 256,
  height: 257,
  compression: 259,
  photometric: 262,
  stripOffsets: 273,
  bands: 277,
  stripRows: 278,
  stripBytes: 279,
  planes: 284,
  tileWidth: 322,
  tileHeight: 323,
  tileOffsets: 324,
  tileBytes: 325,
  jpegTables: 347,
}
/** By the number of a type: SHORT, LONG and LONG8. The others that we read are bytes. */
const TYPE_BYTES: Record<number, number> = { 3: 2, 4: 4, 16: 8 }
const [UNCOMPRESSED, JPEG, RGB, YCBCR] = [1, 7, 2, 6]
const MOST_TILES = 100_000

/** The tags of a TIFF's first image. */
class Directory {
  readonly #view: DataView
  readonly #isLittle: boolean
  readonly #entries = new Map<number, { start: number; count: number; width: number }>()

  constructor({ buffer, byteOffset, byteLength }: Uint8Array) {
    this.#view = new DataView(buffer, byteOffset, byteLength)
    this.#isLittle = this.#view.getUint8(0) === 0x49
    const isBig = this.#number(2, 2) === 43
    const [word, countBytes] = isBig ? [8, 8] : [4, 2]
    const first = this.#number(word, word)
    for (let entry = 0; entry < this.#number(first, countBytes); entry++) {
      const at = first + countBytes + entry * (4 + 2 * word)
      const [width, count] = [TYPE_BYTES[this.#number(at + 2, 2)] ?? 1, this.#number(at + 4, word)]
      const start = width * count <= word ? at + 4 + word : this.#number(at + 4 + word, word)
      this.#entries.set(this.#number(at, 2), { start, count, width })
    }
  }

  values(tag: keyof typeof TAGS): number[] {
    const { start, count, width } = this.#entries.get(TAGS[tag]) ?? { start: 0, count: 0, width: 1 }
    if (count > MOST_TILES) throw new UserError('unreadable-tiff', 'it has too many tiles. Clip it to the site.')
    return Array.from({ length: count }, (_, index) => this.#number(start + index * width, width))
  }

  setShort(tag: keyof typeof TAGS, value: number): void {
    this.#view.setUint16(Number(this.#entries.get(TAGS[tag])?.start), value, this.#isLittle)
  }

  #number(at: number, bytes: number): number {
    if (at + bytes > this.#view.byteLength)
      throw new UserError('unreadable-tiff', 'it is damaged, or is not what its name says.')
    if (bytes === 8) return Number(this.#view.getBigUint64(at, this.#isLittle))
    return bytes === 1
      ? this.#view.getUint8(at)
      : this.#view[bytes === 2 ? 'getUint16' : 'getUint32'](at, this.#isLittle)
  }
}

export function holdsJpeg(tiff: Uint8Array): boolean {
  return new Directory(tiff).values('compression')[0] === JPEG
}

/** A copy that GDAL can open to learn where it lies, though not to read its pixels. */
export function withoutCodec(tiff: Uint8Array): Uint8Array {
  const copy = new Uint8Array(tiff)
  const directory = new Directory(copy)
  directory.setShort('compression', UNCOMPRESSED)
  if (directory.values('photometric')[0] === YCBCR) directory.setShort('photometric', RGB)
  return copy
}

/** The pixels, placed by an affine transform. */
export function openJpegMosaic(gdal: Gdal, tiff: Uint8Array, transform: number[]): number {
  const tags = new Directory(tiff)
  const [[width], [height], [bands]] = (['width', 'height', 'bands'] as const).map((tag) => tags.values(tag))
  if (![1, 3].includes(bands) || (bands > 1 && tags.values('planes')[0] === 2)) {
    throw new UserError('unreadable-tiff', 'its kind of JPEG compression cannot be read. Save it with DEFLATE or LZW.')
  }
  const isTiled = tags.values('tileOffsets').length > 0
  const [xSize = width] = tags.values('tileWidth')
  const [ySize = height] = tags.values(isTiled ? 'tileHeight' : 'stripRows')
  const lengths = tags.values(isTiled ? 'tileBytes' : 'stripBytes')
  // Each begins and ends with a marker of two bytes, and a whole file has one of each.
  const shared = Uint8Array.of(0xff, 0xd8, ...tags.values('jpegTables').slice(2, -2))
  if (lengths.reduce((sum, length) => sum + length, 0) > tiff.length)
    throw new UserError('unreadable-tiff', 'it is damaged: part of it is missing.')
  const tiles = tags.values(isTiled ? 'tileOffsets' : 'stripOffsets').flatMap((start, tile) => {
    if (!lengths[tile]) return []
    const file = gdal.freshName('jpg')
    gdal.write(file, Buffer.concat([shared, tiff.subarray(start + 2, start + lengths[tile])]))
    const across = Math.ceil(width / xSize)
    const [xOff, yOff] = [xSize * (tile % across), ySize * Math.floor(tile / across)]
    const size = { xSize: Math.min(xSize, width - xOff), ySize: Math.min(ySize, height - yOff) }
    const rectangles = element('SrcRect', { xOff: 0, yOff: 0, ...size }) + element('DstRect', { xOff, yOff, ...size })
    return element('SourceFilename', { relativeToVRT: 1 }, file) + rectangles
  })
  const band = (number: number): string => {
    const sources = tiles.map((tile) => element('SimpleSource', {}, tile, element('SourceBand', {}, String(number))))
    return element('VRTRasterBand', { dataType: 'Byte', band: number }, sources.join(''))
  }
  return gdal.openVirtual([width, height], transform, [1, 2, 3].slice(0, bands).map(band).join(''))
}
