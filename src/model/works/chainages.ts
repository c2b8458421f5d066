import { max, mean, range, sum, tickStep } from 'd3-array'
import { planOf } from '../../geometry/points.ts'
import { lineLength, pointAlong } from '../../geometry/polyline.ts'
import { membersOf, type MapUnit } from '../answers/map-units.ts'
import { chancesOf, isGeometric } from '../answers/measures.ts'
import { overlap } from '../answers/volumes.ts'
import type { Bed } from '../beds.ts'
import type { GroundModel } from '../ground-model.ts'
import { cutAcross, gradeOf, type Alignment, type DugSpan } from './works.ts'

const USUAL_STATIONS = 100

/** What the works meet on their centre line at one place. Both lists have an entry for each unit. */
export interface ChainageChances {
  chainage: number
  x: number
  y: number
  level: number
  /** That any of the unit lies in the cut. */
  chances: number[]
  /** The unit's expected share of the cut's height. */
  shares: number[]
}

/** How much of a unit lies between two levels. */
export function heightIn(beds: Bed[], { strata }: MapUnit, low: number, high: number): number {
  return sum(beds, ({ stratum, top, base }) => (strata.includes(stratum ?? '') ? overlap(top, base, high, low) : 0))
}

export function chancesAlong(
  model: GroundModel,
  alignment: Alignment,
  units: MapUnit[],
  spacing?: number,
): ChainageChances[] {
  const [plan, grade] = [planOf(alignment.line), gradeOf(alignment.line)]
  const [start, length] = [alignment.start, lineLength(plan)]
  const step = spacing ?? tickStep(0, length, USUAL_STATIONS)
  const round = range(Math.floor(start / step + 1e-9) + 1, (start + length) / step - 1e-9).map(
    (count) => count * step - start,
  )
  return [0, ...round, length].map((along) => {
    const [x, y] = pointAlong(plan, along)
    const [low, roof] = cutAcross(alignment, grade(along), 0, model.model.verticalScale) as DugSpan
    const high = Math.min(roof, model.ground(x, y))
    const ensemble = model.ensemble(x, y)
    const met = units.map((unit) => {
      if (high <= low) return [0, 0]
      if (isGeometric(model, unit)) {
        const heights = ensemble.map((beds) => heightIn(beds, unit, low, high))
        return [mean(heights, (height) => Number(height > 0)) as number, (mean(heights) as number) / (high - low)]
      }
      const log = model.log(x, y, low)
      const chances = chancesOf(log, membersOf(unit, model.model.classes))
      const inCut = (sample: number): number => overlap(log.edges[sample], log.edges[sample + 1], high, low)
      return [
        max(chances, (chance, sample) => (inCut(sample) > 0 ? chance : 0)) ?? 0,
        sum(chances, (chance, sample) => chance * inCut(sample)) / (high - low),
      ]
    })
    return {
      chainage: start + along,
      x,
      y,
      level: grade(along),
      chances: met.map(([chance]) => chance),
      shares: met.map(([, share]) => share),
    }
  })
}
