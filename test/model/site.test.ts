import { range } from 'd3-array'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { EXAMPLE_STRATA, exampleSite } from '../../src/example/site.ts'
import { NearestSweep } from '../../src/geometry/nearest-sweep.ts'
import { fitGround, groundSurface } from '../../src/model/ground.ts'
import type { ModelInputs } from '../../src/model/inputs.ts'
import { modelGrid } from '../../src/model/model-grid.ts'
import { stratigraphicOrder } from '../../src/model/order.ts'
import { outlyingCollars } from '../../src/model/outlying-collars.ts'
import { fitProperties, measuredValue, propertiesAt } from '../../src/model/properties.ts'
import { fitted, flatSite, inputsOf, QUICK, type Layers } from '../answers/sites.ts'
import { addHole, probe } from './support.ts'

test('a sweep finds the nearest points, whatever came before', () => {
  const point = fc.tuple(fc.nat(30), fc.nat(30))
  fc.assert(
    fc.property(fc.array(point, { minLength: 1, maxLength: 80, size: 'max' }), fc.array(point), (points, places) => {
      const [x, y] = [0, 1].map((axis) => Float64Array.from(points, (at) => at[axis]))
      const sweep = new NearestSweep(x, y, 4)
      for (const [east, north] of places.flatMap(([east, north]) => [
        [east, north],
        [east + 0.5, north],
      ])) {
        const all = x.map((_, at) => Math.sqrt((x[at] - east) ** 2 + (y[at] - north) ** 2)).sort()
        expect(sweep.distances.subarray(0, sweep.find(east, north))).toEqual(all.subarray(0, 4))
      }
    }),
  )
})

describe('the order', () => {
  test("is the example's own", () => {
    const order = stratigraphicOrder(inputsOf(exampleSite().records).holes, [])
    expect(order).toEqual(EXAMPLE_STRATA.map((stratum) => ({ stratum, intrusion: false })))
  })

  test('follows superposition and not depth, and sets a sill apart', () => {
    const logs = [
      ['Old'],
      ['Old'],
      ['Young', 'Sill', 'Young', 'Old'],
      ['Young', 'Old', 'Sill', 'Old'],
      ['Fill', 'Young'],
    ]
    const { holes } = inputsOf(
      flatSite(5, (x) => logs[x / 20].map((name, at) => [name === 'Fill' ? 90 : 100 + at, name, null])),
    )
    const order = stratigraphicOrder(holes, [])
    expect(order.filter(({ intrusion }) => !intrusion).map(({ stratum }) => stratum)).toEqual(['Fill', 'Young', 'Old'])
  })
})

describe('the ground', () => {
  const groundOf = (inputs: ModelInputs) => groundSurface(fitGround(inputs, outlyingCollars(inputs)))
  const hillside = () => {
    const records = flatSite(7, () => [[30, 'Rock', null]])
    for (const collar of records.collars) collar.z = 100 + 0.2 * collar.x
    return records
  }

  test('follows the collars, but not a mistyped level or a drill floor', () => {
    const records = hillside()
    records.collars[24].z = 1120
    records.collars[8] = { ...records.collars[8], z: 110, ground: 104 }
    const inputs = inputsOf(records)
    expect([...outlyingCollars(inputs)].map(({ id }) => id)).toEqual(['H24'])
    for (const x of [0, 20, 27, 60, 95]) expect(Math.abs(groundOf(inputs)(x, x) - 100 - 0.2 * x)).toBeLessThan(0.2)
    expect(modelGrid(inputs, [10, 10, 1]).size[2]).toBeLessThan(60)
  })

  test('comes from the terrain where that has a value', () => {
    const terrain = { grid: { origin: [0, 0], cell: [60, 120], size: [2, 1] }, values: Float32Array.of(150, NaN) }
    const inputs = { ...inputsOf(hillside()), terrain } as ModelInputs
    expect([groundOf(inputs)(20, 20), groundOf(inputs)(100, 20)].map(Math.round)).toEqual([150, 120])
    const { origin, size } = modelGrid(inputs, [10, 10, 1])
    expect(origin[2] + size[2]).toBeGreaterThanOrEqual(150)
  })
})

test('properties keep their measured values, zeros and negatives among them', () => {
  const value = fc.oneof(fc.constant(0), fc.integer({ min: -50, max: 5000 }))
  fc.assert(
    fc.property(fc.array(value, { minLength: 1, maxLength: 27 }), (values) => {
      const records = flatSite(3, () => [[10, 'Till', 'Clay']])
      records.samples = values.map((value, at) => ({ holeId: `H${at % 9}`, depth: at / 3, property: 'N', value }))
      const fields = fitProperties(inputsOf(records))
      const at = propertiesAt(fields, 1)
      values.forEach((value, sample) => {
        const { x, y } = records.collars[sample % 9]
        expect(measuredValue(fields[0], at(x, y, 100 - sample / 3)[0])).toBeCloseTo(value, 1)
      })
      const between = measuredValue(fields[0], at(13, 500, 50)[0])
      expect(between >= Math.min(...values) - 0.01 && between <= Math.max(...values) + 0.01).toBe(true)
    }),
  )
})

describe.for(['neighbours', 'coordinates'] as const)('%s', (method) => {
  const settings = { ...QUICK, method, properties: true }

  test.for<[string, number, Layers, string[]]>([
    [
      'strata only',
      3,
      [
        [5, 'A', null],
        [10, 'B', null],
      ],
      ['A/', 'B/'],
    ],
    [
      'lithology only',
      3,
      [
        [5, null, 'Clay'],
        [10, null, 'Sand'],
      ],
      ['/Clay', '/Sand'],
    ],
    ['one class', 2, [[10, 'A', 'Clay']], ['A/Clay', 'A/Clay']],
    [
      'one hole',
      1,
      [
        [5, 'A', 'Clay'],
        [10, 'A', 'Sand'],
      ],
      ['A/Clay', 'A/Sand'],
    ],
    [
      'a stratum with no lithology',
      3,
      [
        [5, '__proto__', 'Clay'],
        [10, 'B', null],
      ],
      ['__proto__/Clay', 'B/'],
    ],
    [
      'rock that never has a stratum',
      3,
      [
        [5, 'A', 'Clay'],
        [10, null, 'Granite'],
      ],
      ['A/Clay', '/Granite'],
    ],
    [
      'blank stretches',
      3,
      [
        [1, null, 'Clay'],
        [4, 'A', 'Clay'],
        [6, null, null],
        [7, 'B', null],
        [10, 'B', 'Sand'],
      ],
      ['A/Clay', 'B/Sand'],
    ],
  ])('models %s', ([, across, log, expected]) => {
    const at = probe(fitted(inputsOf(flatSite(across, () => log)), settings))
    expect([98, 92, 101].map((z) => at(7, 4, z).name)).toEqual([...expected, undefined])
  })

  test('learns a lithology from an imported grid of a property', () => {
    const isSand = (x: number, y: number) => Math.sin(x * 1.7 + y * y) > 0
    const records = flatSite(9, (x, y) => [[6, 'Drift', isSand(x, y) ? 'Sand' : 'Clay']])
    const nodes = range(17 ** 2).map((node) => [10 * (node % 17), 10 * Math.floor(node / 17)])
    const [x, y] = [0, 1].map((axis) => Float64Array.from(nodes, (node) => node[axis]))
    const grid = {
      property: 'cone',
      x,
      y,
      z: x.map(() => 97),
      value: x.map((_, at) => (isSand(x[at], y[at]) ? 20 : 0)),
    }
    const at = probe(fitted({ ...inputsOf(records), propertyGrids: [grid] }, settings))
    const between = nodes.filter(([x, y]) => x % 20 > 0 && y % 20 > 0)
    const right = between.filter(([x, y]) => (at(x, y, 97).name === 'Drift/Sand') === isSand(x, y))
    expect(right.length / between.length).toBeGreaterThan(0.8)
  })

  test('a stray lithology with no stratum claims no ground', () => {
    const records = addHole(
      flatSite(4, () => [[10, 'A', 'Clay']]),
      'Deep',
      [30, 30, 100],
      [
        [10, 'A', 'Clay'],
        [12, null, 'Shells'],
      ],
    )
    expect(probe(fitted(inputsOf(records), settings))(5, 5, 89).name).toBe('A/Clay')
  })
})
