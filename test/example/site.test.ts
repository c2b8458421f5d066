import fc from 'fast-check'
import { expect, test } from 'vitest'
import { execute } from '../../src/commands/execute.ts'
import { EXAMPLE_STRATA, exampleSite } from '../../src/example/site.ts'
import { readRecords } from '../../src/project/boreholes.ts'
import { Project } from '../../src/project/project.ts'
import { readSite } from '../../src/project/site.ts'
import { scratchFile } from '../support/scratch.ts'

test('every log is unbroken, keeps the order of the strata and tells the truth', () => {
  fc.assert(
    fc.property(fc.nat(1000), fc.integer({ min: 10, max: 60 }), (seed, holes) => {
      const site = exampleSite({ seed, holes })
      const logs = Map.groupBy(site.records.intervals, ({ holeId }) => holeId)
      expect(logs.size).toBe(holes)
      for (const { holeId, x, y, z } of site.records.collars) {
        const log = logs.get(holeId)!
        const ages = log.map(({ stratum }) => EXAMPLE_STRATA.indexOf(stratum!))
        expect(log.map(({ from }) => from)).toEqual([0, ...log.slice(0, -1).map(({ to }) => to)])
        expect(ages).toEqual(ages.toSorted((a, b) => a - b))
        expect(log.map(({ from }) => site.bedAt(x, y, z! - from - 0.05)?.lithology)).toEqual(
          log.map(({ lithology }) => lithology),
        )
      }
    }),
    { numRuns: 15 },
  )
})

test('each fault drops the bedrock by its stated throw, and leaves the cover whole', () => {
  const site = exampleSite()
  expect(site.faults).toHaveLength(3)
  for (const { line, throws } of site.faults) {
    const [[x, y], [aheadX, aheadY]] = line.slice(20)
    const [left, right] = [-0.01, 0.01].map((side) => site.bedsAt(x + side * (aheadY - y), y - side * (aheadX - x)))
    const step = (name: string) =>
      left.find(({ stratum }) => stratum === name)!.top - right.find(({ stratum }) => stratum === name)!.top
    for (const horizon of throws) expect(step(horizon.stratum!)).toBeCloseTo(horizon.throw, 0)
    expect(step('Upper Sandstone')).toBeCloseTo(0, 0)
  }
})

test('a dipping fault cuts each deeper horizon further towards the side that drops', () => {
  const site = exampleSite({ faultDip: 45 })
  const [x, y] = site.faults[0].line[36]
  const cutOffs = ['Grey Limestone', 'Lower Siltstone'].map((name) => {
    const top = (east: number) => site.bedsAt(x + east, y).find(({ stratum }) => stratum === name).top
    let east = -60
    while (top(east) - top(east + 1) < 0.5) east++
    return { east, level: top(east) }
  })
  const [upper, lower] = cutOffs
  expect((upper.level - lower.level) / (lower.east - upper.east)).toBeCloseTo(1, 0)
})

test('with its results, it has faults, a current model, groundwater, mapping, a section and works', async () => {
  const where = { projectPath: scratchFile('worked.litho') }
  await execute('example', { holes: 120, results: true }, where)
  const { runs } = await execute('runs', {}, where)
  expect(Object.fromEntries(runs.map(({ kind, outOfDate }) => [kind, outOfDate]))).toEqual({
    faults: false,
    model: false,
  })
  const { sections } = await execute('sections', {}, where)
  expect(sections.map(({ name }) => name)).toEqual(['Tunnel', 'Section A'])
  expect(JSON.stringify(await execute('quantities', { works: 'Tunnel' }, where))).toContain('Upper Sandstone')
  const { layers } = await execute('layers', {}, where)
  expect(layers.map(({ title }) => title)).toEqual(expect.arrayContaining(['Accepted faults', 'Top of Red Mudstone']))
  expect(layers.map(({ request }) => request.layer)).toEqual(
    expect.arrayContaining(['water-surface', 'fault-polygons']),
  )
  const { pieces } = await execute('list-interpretation', {}, where)
  expect(new Set(pieces.map(({ kind }) => kind))).toEqual(new Set(['control', 'contact', 'dip']))
  expect(pieces.filter(({ flag }) => flag)).toEqual([])
})

test('the command saves the seeded site, labelled as synthetic', async () => {
  const projectPath = scratchFile('example.litho')
  await execute('example', { holes: 20, seed: 4 }, { projectPath })
  const project = Project.open(projectPath)
  expect(readSite(project)).toMatchObject({ synthetic: true })
  const { records } = exampleSite({ holes: 20, seed: 4 })
  expect(readRecords(project)).toEqual({
    ...records,
    samples: records.samples.map((sample) => ({ ...sample, bound: null })),
  })
  project.close()
})
