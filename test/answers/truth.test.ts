// The answers, against the example's true geology.
import { mean, range } from 'd3-array'
import { expect, test } from 'vitest'
import { noProgress } from '../../src/common/progress.ts'
import { Random } from '../../src/common/random.ts'
import { exampleSite, type ExampleSite } from '../../src/example/site.ts'
import type { Point2 } from '../../src/geometry/points.ts'
import { marginFor } from '../../src/model/analysis/margins.ts'
import { mainUnits } from '../../src/model/answers/map-units.ts'
import { suggestDrillSites, usualDepth } from '../../src/model/answers/drill-sites.ts'
import { mapped, measurer, QUANTITIES, widened } from '../../src/model/answers/measures.ts'
import { GroundModel } from '../../src/model/ground-model.ts'
import { modelGrid } from '../../src/model/model-grid.ts'
import type { FittedModel } from '../../src/model/method.ts'
import { strataOnly } from '../../src/model/model.ts'
import { Predictor } from '../../src/model/predictor.ts'
import { fitted, inputsOf, QUICK, validated, voxelsOf } from './sites.ts'

function anywhere({ origin, extent }: ExampleSite, count: number, seed: number) {
  const random = new Random(seed)
  return range(count).map(() => origin.map((corner, axis) => corner + random.next() * extent[axis]) as Point2)
}

function shareWrong(site: ExampleSite, model: FittedModel) {
  const predictor = new Predictor(model)
  return mean(anywhere(site, 300, 0), ([x, y]) => {
    const beds = site.bedsAt(x, y)
    const levels = range(-59, 0, 2).map((height) => beds[0].top + height)
    const { classes } = predictor.column(x, y, levels, beds[0].top)
    return mean(levels, (level, at) => {
      const [truth, rock] = [beds.find(({ base }) => level > base)!, model.classes[classes[at] - 1]]
      return Number(rock.stratum !== truth.stratum || rock.lithology !== truth.lithology)
    })
  })!
}

test('ten suggested holes are spread out, and remove more error than ten random ones', () => {
  const trials = [1, 2, 3, 4].map((seed) => {
    const site = exampleSite({ holes: 35, seed })
    const inputs = inputsOf(site.records)
    const model = fitted(inputs)
    const depth = usualDepth(model)
    const suggested = suggestDrillSites(model, voxelsOf(model, modelGrid(inputs, [15, 15, 2])), 10, depth, noProgress)
    const gaps = suggested.flatMap((one, at) =>
      suggested.slice(0, at).map(({ x, y }) => Math.hypot(x - one.x, y - one.y)),
    )
    expect(gaps).toHaveLength(45)
    expect(Math.min(...gaps)).toBeGreaterThan(25)
    const before = shareWrong(site, model)
    const removedBy = (positions: Point2[]) =>
      before -
      shareWrong(site, fitted(inputsOf(site.records, site.drill(positions.map((position) => ({ position, depth }))))))
    return { suggested: removedBy(suggested.map(({ x, y }) => [x, y])), random: removedBy(anywhere(site, 10, seed)) }
  })
  expect(mean(trials, ({ suggested }) => suggested)).toBeGreaterThan(1.2 * mean(trials, ({ random }) => random)!)
})

test('the 90% ranges of neighbours hold the true tops, bases, depths and thicknesses, and are narrow enough to use', () => {
  const site = exampleSite({ holes: 120 })
  const inputs = inputsOf(site.records)
  const [model, { margins }] = [fitted(inputs), validated(inputs)]
  const bodies = mainUnits(model.classes)
  const measure = measurer(new GroundModel(model), bodies)
  const checks = anywhere(site, 300, 0).flatMap(([x, y]) => {
    const beds = site.bedsAt(x, y)
    return measure(x, y).flatMap((measures, at) => {
      const own = beds.filter(({ stratum }) => stratum === bodies[at].name)
      const [top, base] = [own[0]?.top, own.at(-1)?.base ?? NaN]
      const truths = { top, base, depth: beds[0].top - top, thickness: top - base }
      return QUANTITIES.map((quantity) => {
        const [low, , high] = widened(quantity, mapped(measures, quantity), marginFor(margins, quantity, bodies[at])!)
        return { quantity, truth: truths[quantity], low, high }
      }).filter(({ truth, low }) => Number.isFinite(truth + low))
    })
  })
  for (const own of Map.groupBy(checks, ({ quantity }) => quantity).values()) {
    expect(own.length).toBeGreaterThan(1000)
    expect(mean(own, ({ truth, low, high }) => Number(truth >= low && truth <= high))).toBeGreaterThan(0.87)
    expect(mean(own, ({ low, high }) => high - low)).toBeLessThan(10)
  }
})

test.each(['surfaces', 'neighbours', 'coordinates'] as const)(
  '%s measures strata alike without its second stage',
  (method) => {
    const inputs = inputsOf(exampleSite({ seed: 3, holes: 30 }).records)
    const model = fitted(inputs, { ...QUICK, trees: 5, method, properties: true })
    const [whole, quick] = [model, strataOnly(model)].map((each) => {
      const measure = measurer(new GroundModel(each), mainUnits(model.classes))
      const measures = inputs.holes.flatMap(({ path: { collar } }) => measure(collar[0] + 20, collar[1]))
      return measures.flatMap((unit) => QUANTITIES.flatMap((quantity) => mapped(unit, quantity)))
    })
    expect(whole.filter(Number.isFinite).length).toBeGreaterThan(500)
    expect(quick).toEqual(whole.map((value) => (Number.isNaN(value) ? NaN : expect.closeTo(value, 2))))
  },
)
