import fc from 'fast-check'
import { expect, test } from 'vitest'
import { noProgress } from '../../src/common/progress.ts'
import { csvCell, writeBlockModel } from '../../src/formats/writers/csv.ts'
import type { Chunks } from '../../src/formats/export.ts'
import { weld } from '../../src/formats/mesh.ts'
import { uniqueNamer } from '../../src/formats/writers/names.ts'
import { TextWriter } from '../../src/formats/text-writer.ts'
import { writeVti } from '../../src/formats/writers/vti.ts'
import { writeVtk } from '../../src/formats/writers/vtk.ts'
import { writeVtu } from '../../src/formats/writers/vtu.ts'
import { ENTROPY_STEPS, NO_DATA, tileExtent, type Voxels } from '../../src/layers/voxels.ts'
import { pathShapes } from '../../src/layers/shapes.ts'

const setting = { name: 'test', crs: null, unit: null, synthetic: false, progress: noProgress }
const joined = (pieces: Chunks) => Buffer.concat([...pieces].map((piece) => Buffer.from(piece)))
const written = (value: number) => new TextWriter().number(value).borrow().toString()

test('a number comes back as it was typed, and any other to 15 digits', () => {
  const typed = fc.tuple(fc.integer({ min: -1e15 + 1, max: 1e15 - 1 }), fc.integer({ min: -25, max: 3 }))
  fc.assert(
    fc.property(
      typed,
      ([digits, power]) => written(Number(`${digits}e${power}`)) === String(Number(`${digits}e${power}`)),
    ),
    { numRuns: 5000 },
  )
  const any = fc.double({ min: -1e16, max: 1e16, noNaN: true })
  fc.assert(
    fc.property(any, (value) => Math.abs(Number(written(value)) - value) <= 1e-14 * Math.abs(value)),
    { numRuns: 5000 },
  )
})

test('a CSV cell is one line and never a formula', () => {
  const risky = fc.string({ unit: fc.constantFrom(...'=+-@\t\r\n ",1A('.split('')) })
  const isSafe = (cell: string) => !/[\r\n\t]/.test(cell) && !/^"?\s*[=+\-@].*[A(]/.test(cell)
  fc.assert(
    fc.property(risky, (text) => isSafe(csvCell(text))),
    { numRuns: 2000 },
  )
})

test('dealt names fit, and differ in more than case', () => {
  fc.assert(
    fc.property(
      fc.array(fc.string({ unit: fc.constantFrom('a', 'A', 'ź', '_', '2'), maxLength: 12 }), { maxLength: 30 }),
      (wishes) => {
        const names = wishes.map(uniqueNamer([], 10))
        expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length)
        expect(names.filter((name) => name === '' || Buffer.byteLength(name) > 10)).toEqual([])
      },
    ),
  )
})

test('welding keeps every vertex, and each position once', () => {
  const coordinate = fc.constantFrom(0, 1, 452_000.5)
  fc.assert(
    fc.property(fc.array(fc.tuple(coordinate, coordinate, fc.constantFrom(1, NaN))), (vertices) => {
      const { points, corners } = weld(Float64Array.from(vertices.flat()))
      expect([...corners].map((corner) => [...points.subarray(3 * corner, 3 * corner + 3)])).toEqual(vertices)
      expect(points.length / 3).toBe(new Set(vertices.map(String)).size)
    }),
  )
})

/** Two tiles each way. The top level is above the ground, and every other value tells where its cell is. */
const voxels: Voxels = {
  grid: { origin: [1000, 2000, -10], cell: [5, 4, 2], size: [35, 33, 3] },
  classes: [
    { stratum: '=Till', lithology: 'Clay' },
    { stratum: 'Rock', lithology: null },
  ],
  maxEntropy: 9,
  tile(index) {
    const extent = tileExtent(this.grid, index)
    const cells = Array.from({ length: extent.columns * extent.rows * 3 }, (_, at) => {
      const column = Math.floor(at / 3)
      return [
        extent.firstColumn + (column % extent.columns),
        extent.firstRow + Math.floor(column / extent.columns),
        at % 3,
      ]
    })
    return {
      ...extent,
      classes: Uint16Array.from(cells, ([, , k]) => [2, 1, NO_DATA][k]),
      probability: Uint8Array.from(cells, () => 51),
      entropy: Uint16Array.from(cells, ([i, j]) => i + 35 * j),
      extrapolated: Uint8Array.from(cells, ([i]) => Number(i === 34)),
    }
  },
}
const ENTROPIES = Array.from({ length: 35 * 33 * 3 }, (_, cell) => (cell < 2310 ? (cell % 1155) / ENTROPY_STEPS : NaN))

function appended(file: Buffer, name: string) {
  const offset = Number(new RegExp(`Name="${name}"[^>]*offset="(\\d+)"`).exec(file.toString('latin1'))![1])
  const start = file.indexOf('"raw">_') + 7 + offset
  return new Uint8Array(file.subarray(start + 8, start + 8 + file.readUInt32LE(start))).buffer
}

test('a block model has a row for each cell in the ground, with extrapolated ones flagged', () => {
  const rows = joined(writeBlockModel(voxels, setting)).toString().trim().split('\n')
  expect(rows).toHaveLength(1 + 35 * 33 * 2)
  expect([rows[0], rows[1], rows.at(-1)]).toEqual([
    'x,y,z,dx,dy,dz,stratum,lithology,probability,entropy,extrapolated',
    '1002.5,2002,-9,5,4,2,Rock,,0.2,0,0',
    "1172.5,2130,-7,5,4,2,'=Till,Clay,0.2,4.508,1",
  ])
})

test('VTK grids run x first, and hide the cells above ground', () => {
  const image = joined(writeVti(voxels, setting))
  expect(image.toString()).toContain('WholeExtent="0 35 0 33 0 3" Origin="1000 2000 -10" Spacing="5 4 2"')
  expect([...new Float32Array(appended(image, 'entropy'))]).toEqual(ENTROPIES)
  expect([...new Uint8Array(appended(image, 'vtkGhostType'))]).toEqual(
    ENTROPIES.map((bits) => (Number.isNaN(bits) ? 32 : 0)),
  )
  expect([...new Uint8Array(appended(image, 'extrapolated').slice(33, 36))]).toEqual([0, 1, 0])
  const legacy = joined(writeVtk(voxels, setting))
  const start = legacy.indexOf('\n', legacy.indexOf('entropy 1 3465 float')) + 1
  expect(ENTROPIES.map((_, cell) => legacy.readFloatBE(start + 4 * cell))).toEqual(ENTROPIES)
})

test('triangles in a VTU share their corners and keep their values', () => {
  const shapes = pathShapes('polygon', [
    [
      [0, 0, 1],
      [1, 0, 2],
      [0, 1, 3],
    ],
    [
      [1, 0, 2],
      [1, 1, 4],
      [0, 1, 3],
    ],
  ])
  const file = joined(
    writeVtu(
      { kind: 'features', count: 2, shapes, columns: [{ name: 'dip', type: 'real', values: Float64Array.of(7, 8) }] },
      setting,
    ),
  )
  expect([...new Float64Array(appended(file, 'points'))]).toEqual([0, 0, 1, 1, 0, 2, 0, 1, 3, 1, 1, 4])
  expect([...new Int32Array(appended(file, 'connectivity'))]).toEqual([0, 1, 2, 1, 3, 2])
  expect([...new Uint8Array(appended(file, 'types'))]).toEqual([5, 5])
  expect([...new Float64Array(appended(file, 'dip'))]).toEqual([7, 8])
})
