import { pairs } from 'd3-array'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { FaultSurface, type Fault } from '../../src/faults/fault-surface.ts'
import { drawnFaults } from '../support/faults.ts'
import { assembleHoles } from '../../src/boreholes/holes.ts'
import { Random } from '../../src/common/random.ts'
import { makeLegend } from '../../src/drawing/legend/legend.ts'
import { drawLog } from '../../src/drawing/log.ts'
import { cutFault } from '../../src/drawing/section/cut-faults.ts'
import { undecidedNote } from '../../src/drawing/section/undecided.ts'
import { cutModel } from '../../src/drawing/section/cut-model.ts'
import { projectLogs } from '../../src/drawing/section/project-logs.ts'
import { spread } from '../../src/drawing/spread.ts'
import { cellAt } from '../../src/geometry/grid.ts'
import type { Point2 } from '../../src/geometry/points.ts'
import { crossingsOf, lineLength, pointAlong } from '../../src/geometry/polyline.ts'
import { randomVoxels } from './random-voxels.ts'

function holds(rings: Point2[][], [x, y]: Point2) {
  const edges = rings.flatMap((ring) => pairs([...ring, ring[0]]))
  return edges.filter(([a, b]) => a[1] > y !== b[1] > y && a[0] > x).length % 2 === 1
}

test('every point of a section shows the cell that lies there, along any line in and out of the grid', () => {
  fc.assert(
    fc.property(randomVoxels, fc.nat(), fc.boolean(), ({ voxels, cellAt: recordAt }, seed, extrapolated) => {
      const { grid } = voxels
      const random = new Random(seed)
      const within = (axis: number) => grid.origin[axis] + random.between(-0.3, 1.3) * grid.size[axis] * grid.cell[axis]
      const line = [0, 1, 2, 3].map((): Point2 => [within(0), within(1)])
      const cut = cutModel(voxels, line, extrapolated)
      for (let probe = 0; probe < 60; probe++) {
        const point: Point2 = [random.between(0, lineLength(line)), within(2)]
        const [i, j, k] = [...pointAlong(line, point[0]), point[1]].map((value, axis) => cellAt(grid, axis, value))
        const cell = [i, j, k].every((index, axis) => index >= 0 && index < grid.size[axis])
          ? recordAt(i, j, k)
          : undefined
        const shown = cell && cell.rock > 0 && (extrapolated || !cell.extrapolated) ? [cell] : []
        const found = <Region extends { rings: Point2[][] }>(regions: Region[]) =>
          regions.filter(({ rings }) => holds(rings, point))
        expect(found(cut.rocks).map(({ rock }) => rock)).toEqual(shown.map(({ rock }) => voxels.classes[rock - 1]))
        expect(found(cut.entropy).map(({ share }, at) => Math.abs(share - shown[at].entropy / 256) < 0.051)).toEqual(
          shown.map(() => true),
        )
        expect(holds(cut.extrapolated, point)).toBe(shown[0]?.extrapolated === 1)
      }
    }),
  )
})

test('logs within the buffer move square onto the line, and an inclined one shows only while it is within', () => {
  const collars = [
    { holeId: 'north', x: 30, y: 8, z: 50, ground: null },
    { holeId: 'east', x: 103, y: 40, z: 50, ground: null },
    { holeId: 'far', x: 30, y: -11, z: 50, ground: null },
    { holeId: 'leaving', x: 60, y: 0, z: 50, ground: null },
  ]
  const intervals = collars.flatMap(({ holeId }) =>
    [0, 20].map((from) => ({ holeId, from, to: from + 20, stratum: `S${from}`, lithology: null })),
  )
  const holes = assembleHoles(
    { collars, intervals, samples: [], surveys: [{ holeId: 'leaving', depth: 0, azimuth: 180, dip: 45 }] },
    1,
  )
  const logs = projectLogs(
    holes,
    () => [4],
    [
      [0, 0],
      [100, 0],
      [100, 100],
    ],
    10,
  )
  expect(logs).toMatchObject([
    { holeId: 'leaving', offset: 0, intervals: [{ stratum: 'S0' }] },
    { holeId: 'east', offset: 3, side: 'E', head: [140, 50] },
    { holeId: 'north', offset: 8, side: 'N', head: [30, 50], strikes: [{ depth: 4, at: [30, 46] }] },
  ])
})

test('a crossing knows its distance and which way it goes, and one at a vertex counts once', () => {
  const northward: Point2[] = [
    [40, -10],
    [40, 0],
    [40, 50],
  ]
  expect(
    crossingsOf(
      [
        [0, 0],
        [100, 0],
        [100, 20],
        [0, 20],
      ],
      northward,
    ),
  ).toEqual([
    { along: 40, rightward: true },
    { along: 180, rightward: false },
  ])
})

describe('a fault on a section', () => {
  const throws = [3, 8].map((drop) => ({
    horizon: `H${drop}`,
    stratum: null,
    throw: drop,
    uncertainty: 0.1,
    source: 'measured' as const,
    measured: null,
  }))
  const [dropsEast] = drawnFaults([
    {
      name: 'F',
      line: [
        [40, -10],
        [40, 10],
      ],
    },
  ])
  const eastward: Point2[] = [
    [0, 0],
    [100, 0],
  ]
  const cut = (changes: Partial<Fault>, line = eastward) =>
    cutFault(FaultSurface.of([{ ...dropsEast, throws, ...changes }])[0], line, [-30, 10], [], () => 0)

  test('drops the same ground whichever way the section runs', () => {
    expect(cut({})).toMatchObject([{ name: 'F', along: 40, top: 0, drop: 8 }])
    expect(cut({}, eastward.toReversed())).toMatchObject([{ name: 'F', along: 60, top: 0, drop: -8 }])
  })

  test('has the throw of that place, with an error only where it was measured', () => {
    const profile = (isMeasured: boolean) =>
      [0.25, 1].map((share, at) => ({ along: 20 * at, share, uncertainty: 0.05, isMeasured }))
    expect(cut({ profile: profile(true) })).toMatchObject([{ drop: 5, uncertainty: 0.4 }])
    expect(cut({ profile: profile(false) })).toMatchObject([{ drop: 5, uncertainty: undefined }])
  })

  test('has its apparent dip, from the ground to the base', () => {
    const near = (path: number[][]) => path.map((point) => point.map((value) => expect.closeTo(value, 3)))
    expect(cut({ dip: 45, side: 1, level: -10 })[0].path).toEqual(
      near([
        [30, 0],
        [60, -30],
      ]),
    )
    expect(cut({ dip: 45, side: -1, level: 0 })[0].path).toEqual(
      near([
        [40, 0],
        [10, -30],
      ]),
    )
    expect(
      cut({ dip: 45, side: 1, level: 0 }, [
        [0, -30],
        [80, 30],
      ])[0].path,
    ).toEqual(
      near([
        [50, 0],
        [87.5, -30],
      ]),
    )
  })
})

test('spread labels keep their order, their gaps and their bounds', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -50, max: 250 }), { maxLength: 20 }), (wanted) => {
      const placed = spread(
        wanted.sort((a, b) => a - b),
        10,
        0,
        200,
      )
      expect(placed).toHaveLength(wanted.length)
      for (const [a, b] of pairs([-10, ...placed, 210])) expect(b - a).toBeGreaterThan(10 - 1e-9)
    }),
  )
  expect(spread([20, 100, 100], 10, 0, 200)).toEqual([20, 95, 105])
})

test('a log with no room for every name keeps all its beds and names the thickest', () => {
  const intervals = Array.from({ length: 2000 }, (_, bed) => ({
    from: bed,
    to: bed === 1999 ? 2500 : bed + 1,
    stratum: null,
    lithology: `L${bed}`,
  }))
  const { marks } = drawLog({ intervals, strikes: [], unit: 'm' }, makeLegend([], []), 260, 300)
  const inGroup = (name: string) =>
    marks.flatMap((mark) => (mark.kind === 'group' && mark.name === name ? mark.marks : []))
  const names = inGroup('Labels').flatMap((mark) =>
    mark.kind === 'text' && mark.text.startsWith('L') ? mark.text : [],
  )
  expect(inGroup('Logs')).toHaveLength(2000)
  expect(names).toHaveLength(20)
  expect(names).toContain('L1999')
})

test('a section owns up to the proposed traces that it crosses', () => {
  const trace = (x: number, status: string) => ({
    status,
    horizon: 'Coal',
    line: [
      [x, -5],
      [x, 5],
    ] as Point2[],
  })
  const line: Point2[] = [
    [0, 0],
    [100, 0],
  ]
  const decided = [trace(10, 'accepted'), trace(20, 'rejected'), trace(200, 'proposed')]
  expect(undecidedNote(line, decided)).toBeUndefined()
  expect(undecidedNote(line, [...decided, trace(30, 'proposed')])).toContain(
    '1 trace not yet accepted or rejected, on Coal.',
  )
})
