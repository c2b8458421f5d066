import fc from 'fast-check'
import { expect, test } from 'vitest'
import { makeLegend, rockColour, rockPattern } from '../../src/drawing/legend/legend.ts'
import { colourDifference } from '../../src/drawing/legend/palette.ts'
import { insertRecords } from '../../src/project/boreholes.ts'
import { scratchProject } from '../support/scratch.ts'

test.each([
  ['Firm brown CLAY', 'clay'],
  ['Sandstone', 'sandstone'],
  ['sandy gravelly clay', 'gravelly clay'],
  ['arenas', 'sand'],
  ['MADE GROUND', 'made ground'],
  ['Coal', 'coal'],
])('%s is drawn as %s', (lithology, pattern) => {
  expect(rockPattern(makeLegend([{ stratum: null, lithology }], []), { lithology })).toBe(pattern)
})

test('a lithology whose usual colour is taken keeps near it, and leaves sand its yellow', () => {
  const legendOf = (...names: string[]) =>
    makeLegend(
      names.map((lithology) => ({ stratum: null, lithology })),
      [],
    )
  const [, siltstone, sand] = legendOf('Clay', 'Siltstone', 'Sand').lithologies
  expect(colourDifference(siltstone.colour, legendOf('Siltstone').lithologies[0].colour)).toBeLessThan(13)
  expect(sand).toEqual(legendOf('Sand').lithologies[0])
})

test('thirty strata get colours that can be told apart', () => {
  const classes = Array.from({ length: 30 }, (_, index) => ({ stratum: `S${index}`, lithology: null }))
  const colours = makeLegend(classes, []).strata.map(({ colour }) => colour)
  const differences = colours.flatMap((a, index) => colours.slice(0, index).map((b) => colourDifference(a, b)))
  expect(Math.min(...differences)).toBeGreaterThan(11)
})

test('new data leaves the look of old classes alone', () => {
  const name = fc.oneof(fc.constantFrom('Clay', 'Till', 'Alluvium', '__proto__', null), fc.string())
  const classes = fc.array(fc.record({ stratum: name, lithology: name }), { maxLength: 50 })
  fc.assert(
    fc.property(classes, classes, (old, added) => {
      const [before, after] = [makeLegend(old, []), makeLegend([...old, ...added], [])]
      expect(old.map((rock) => rockColour(after, rock))).toEqual(old.map((rock) => rockColour(before, rock)))
      expect(after.lithologies.slice(0, before.lithologies.length)).toEqual(before.lithologies)
    }),
  )
})

test('the lithologies of a stratum are shades of its colour', () => {
  const classes = ['Clay', 'Sand', 'Gravel', 'Silt', 'Peat', 'Coal'].map((lithology) => ({ stratum: 'A', lithology }))
  const legend = makeLegend(classes, [])
  const shades = classes.map((rock) => rockColour(legend, rock))
  shades.forEach((shade, index) => {
    expect(colourDifference(shade, legend.strata[0].colour)).toBeLessThan(20)
    for (const other of shades.slice(0, index)) expect(colourDifference(shade, other)).toBeGreaterThan(7)
  })
})

test('edits are kept, reset and undone', async () => {
  const site = await scratchProject()
  const { call } = site
  const intervals = [{ holeId: 'A', from: 0, to: 1, stratum: 'Drift', lithology: 'Clay' }]
  site.open((project) => project.edit('import', () => insertRecords(project, { intervals })))
  const original = await call('legend', {})
  await call('set-legend', { kind: 'lithology', name: 'Clay', pattern: 'grid' })
  const edited = await call('set-legend', { kind: 'lithology', name: 'Clay', colour: '#FF0000' })
  expect(edited.lithologies[0]).toMatchObject({ pattern: 'grid', colour: '#ff0000' })
  expect(await call('set-legend', { kind: 'lithology', name: 'Clay', reset: true })).toEqual(original)
  await call('undo', {})
  expect(await call('legend', {})).toEqual(edited)
  await expect(call('set-legend', { kind: 'stratum', name: 'Clay', reset: true })).rejects.toThrow('no stratum "Clay"')
})

test('no edit, merge or rename of the logs recolours another label, and a new name keeps the look', async () => {
  const site = await scratchProject()
  const { call } = site
  const rocks = ['P', 'Q', 'R', 'S', 'T'].flatMap((stratum) =>
    ['u', 'v', 'w'].map((lithology) => ({ stratum, lithology })),
  )
  const intervals = rocks.map((rock, from) => ({ holeId: 'A', from, to: from + 1, ...rock }))
  site.open((project) => project.edit('import', () => insertRecords(project, { intervals })))
  const looks = async (shown) => {
    const legend = await call('legend', {})
    return shown.map((rock) => [rockColour(legend, rock), rockPattern(legend, rock)])
  }
  const before = await looks(rocks)
  await call('edit', { table: 'intervals', row: [1], set: { stratum: 'T', lithology: 'w' } })
  expect(await looks(rocks)).toEqual(before)
  await call('merge-labels', { kind: 'stratum', labels: ['P'], into: 'S' })
  await call('merge-labels', { kind: 'stratum', labels: ['Q'], into: 'Alluvium' })
  await call('merge-labels', { kind: 'lithology', labels: ['u'], into: 'Clay' })
  const renamed = rocks.map(({ stratum, lithology }) => ({
    stratum: stratum.replace('Q', 'Alluvium'),
    lithology: lithology.replace('u', 'Clay'),
  }))
  expect(await looks(renamed.slice(3))).toEqual(before.slice(3))
  for (let step = 0; step < 4; step++) await call('undo', {})
  expect(await looks(rocks)).toEqual(before)
})
