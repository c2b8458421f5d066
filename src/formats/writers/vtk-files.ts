// VTK's arrays, and its XML formats with raw data appended.
import { stageOf, type Progress } from '../../common/progress.ts'
import { captionOf, type ExportSetting, type Chunks } from '../export.ts'
import { element } from '../xml.ts'

export const ARRAY_TYPES = {
  UInt8: Uint8Array,
  UInt16: Uint16Array,
  Int32: Int32Array,
  Float32: Float32Array,
  Float64: Float64Array,
}

export interface DataArray {
  name: string
  type: keyof typeof ARRAY_TYPES
  /** In single numbers. */
  length: number
  components?: number
  /** What each value stands for, where they are classes. */
  labels?: string[]
  /** Fresh arrays of `type`, which the writer may change. */
  chunks(): Iterable<ArrayBufferView>
}

/** One kind of data set: its own attributes, those of its one piece, and the piece's arrays by section. */
export interface DataSet {
  type: 'ImageData' | 'UnstructuredGrid'
  attributes: Record<string, string>
  piece: Record<string, string | number>
  sections: Record<string, DataArray[]>
}

function bytesOf({ type, length }: DataArray): number {
  return length * ARRAY_TYPES[type].BYTES_PER_ELEMENT
}

export function* contentOf(array: DataArray, progress: Progress): Generator<Buffer> {
  let written = 0
  for (const { buffer, byteOffset, byteLength } of array.chunks()) {
    progress((written += byteLength) / bytesOf(array) || 0)
    yield Buffer.from(buffer, byteOffset, byteLength)
  }
}

function textArray(name: string, texts: string[]): string {
  const codes = texts.map((text) => [...new Int8Array(Buffer.from(text.replaceAll('\0', ' '))), 0].join(' '))
  return element(
    'Array',
    { type: 'String', Name: name, NumberOfTuples: texts.length, format: 'ascii' },
    codes.join(' '),
  )
}

export function* writeVtkXml({ type, attributes, piece, sections }: DataSet, setting: ExportSetting): Chunks {
  const arrays = Object.values(sections).flat()
  let offset = 0
  const declare = (array: DataArray): string => {
    const declared = {
      type: array.type,
      Name: array.name,
      NumberOfComponents: array.components ?? 1,
      format: 'appended',
      offset,
    }
    offset += 8 + bytesOf(array)
    return `\n${element('DataArray', declared)}`
  }
  const names = arrays.flatMap(({ name, labels }) => (labels ? textArray(`${name}_names`, labels) : []))
  const fields = element('FieldData', {}, textArray('about', [captionOf(setting)]), ...names)
  const parts = Object.entries(sections).map(([section, held]) => element(section, {}, ...held.map(declare)))
  yield `<?xml version="1.0"?>\n<VTKFile type="${type}" version="1.0" byte_order="LittleEndian" header_type="UInt64">\n`
  yield `${element(type, attributes, fields, element('Piece', piece, ...parts))}\n<AppendedData encoding="raw">_`
  for (const [at, array] of arrays.entries()) {
    yield new Uint8Array(BigUint64Array.of(BigInt(bytesOf(array))).buffer)
    yield* contentOf(array, stageOf(setting.progress, at / arrays.length, (at + 1) / arrays.length))
  }
  yield '\n</AppendedData>\n</VTKFile>\n'
}
