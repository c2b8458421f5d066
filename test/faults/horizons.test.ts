import { picksOf } from '../../src/faults/picks.ts'
import { expect, test } from 'vitest'
import { assembleHoles } from '../../src/boreholes/holes.ts'
import { gatherHorizons } from '../../src/faults/horizons.ts'
import { generateSlope, TABLE_2 } from '../../src/faults/published/slopes.ts'
import { scratchProject } from '../support/scratch.ts'

test('logs give a pick only where they show the contact', () => {
  const logs = { full: 'AABC', outcrop: 'BC', short: 'A', blank: 'A?B', gap: 'A B', repeat: 'ABAB' }
  const intervals = Object.entries(logs).flatMap(([holeId, log]) =>
    log
      .split('')
      .flatMap((stratum, from) =>
        stratum === ' '
          ? []
          : [{ holeId, from, to: from + 1, stratum: stratum === '?' ? null : stratum, lithology: null }],
      ),
  )
  const collars = Object.keys(logs).map((holeId, x) => ({ holeId, x, y: 0, z: 10, ground: null }))
  const horizons = gatherHorizons(new Map(), assembleHoles({ collars, intervals, samples: [], surveys: [] }, 1))
  expect(
    Object.fromEntries(
      horizons.map(({ name, picks }) => [name, picks.holeIds.map((hole, at) => `${hole} ${picks.z[at]}`)]),
    ),
  ).toEqual({
    'Top of B': ['full 8', 'repeat 9'],
    'Top of C': ['full 7', 'outcrop 9'],
    'A over B': ['full 8', 'repeat 9'],
    'B over C': ['full 7', 'outcrop 9'],
    'B over A': ['repeat 8'],
  })
})

test('imported picks join the horizon that the logs give', () => {
  const intervals = ['a', 'b'].flatMap((holeId) =>
    ['Soil', 'Rock'].map((stratum, from) => ({ holeId, from, to: from + 1, stratum, lithology: null })),
  )
  const collars = ['a', 'b'].map((holeId, x) => ({ holeId, x, y: 0, z: 10, ground: null }))
  const imported = new Map([['Top of Rock', picksOf([{ x: 5, y: 5, z: 7, holeId: null }])]])
  const [rock] = gatherHorizons(imported, assembleHoles({ collars, intervals, samples: [], surveys: [] }, 1))
  expect([rock.name, rock.stratum, [...rock.picks.z]]).toEqual(['Top of Rock', 'Rock', [9, 9, 7]])
})

async function classify(picks: number[][]) {
  const site = await scratchProject()
  const bytes = Buffer.from(['x,y,z,horizon', ...picks.map((pick) => `${pick.join()},H`)].join('\n'))
  await site.call('import', { files: [{ name: 'picks.csv', bytes }] })
  return (await site.call('faults', { method: 'svm' })).horizons[0]
}

const slope = generateSlope(
  { ...TABLE_2, size: [1000, 1000], points: [200, 200], dipDirection: [200, 200], throw: [0.2, 0.2] },
  1,
  2,
)
const faulted = [...slope.picks.x].map((x, at) => [x + 5e5, slope.picks.y[at] + 6e6, slope.picks.z[at]])

test('the SVM finds a fault on a slope that dips another way than the paper’s, and none on a plane or a flat', async () => {
  const { flagged, classified } = await classify(faulted)
  expect(flagged).toBeGreaterThan(5)
  expect(flagged / classified).toBeLessThan(0.2)
  expect(await classify(faulted.map(([x, y]) => [x, y, (x - 5e5) / 50]))).toMatchObject({ flagged: 0 })
  expect(await classify(faulted.map(([x, y]) => [x, y, 12]))).toMatchObject({
    flagged: 0,
    triangles: expect.any(Number),
  })
})

test('coincident picks merge where they agree, and are left out where they do not', async () => {
  const [[x1, y1, z1], [x2, y2, z2]] = faulted
  expect(await classify([...faulted, [x1, y1, z1 + 0.001], [x2, y2, z2 + 20]])).toMatchObject({
    picks: 199,
    conflicting: 2,
  })
})

test('collinear picks and too few picks are refused by name', async () => {
  await expect(classify(faulted.map((_, at) => [5e5 + at, 6e6 + 2 * at, at % 7]))).rejects.toThrow('collinear')
  await expect(classify(faulted.slice(0, 4))).rejects.toThrow('too few picks: it has 4 picks')
})
