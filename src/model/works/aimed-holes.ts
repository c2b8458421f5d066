// Where to drill so as to narrow the range of one quantity. The realisations show how the unit's thickness in the cut
// varies together from place to place. A hole fixes it at one place, and so in part wherever it goes with that.
import { mean, sum, least } from 'd3-array'
import type { Progress } from '../../common/progress.ts'
import type { MapUnit } from '../answers/map-units.ts'
import type { VolumeColumn } from '../answers/volumes.ts'
import type { GroundModel } from '../ground-model.ts'
import { heightIn } from './chainages.ts'

const PLACES = 400
/** In the model's reaches. Places much further apart go together in 200 realisations mostly by chance. */
const TAPER_REACHES = 3
/** A hole must remove this share of the first variance to be worth naming. */
const LEAST_GAIN = 1e-3

export interface AimedHole {
  x: number
  y: number
  /** The lowest level of the cut there. */
  floor: number
  /** The width that the range is expected to have once this hole and those before it are drilled, as a share of today's. */
  remaining: number
}

/** Joins neighbouring columns, each group standing at its member nearest the middle. */
function gathered(columns: VolumeColumn[]): VolumeColumn[] {
  const side = Math.sqrt(sum(columns, ({ area }) => area) / PLACES)
  const groups = Map.groupBy(columns, ({ x, y }) => `${Math.floor(x / side)} ${Math.floor(y / side)}`)
  return Array.from(groups.values(), (group) => {
    const [x, y] = [mean(group, (column) => column.x) as number, mean(group, (column) => column.y) as number]
    const away = (column: VolumeColumn): number => Math.hypot(column.x - x, column.y - y)
    return {
      ...(least(group, away) as VolumeColumn),
      area: sum(group, ({ area }) => area),
    }
  })
}

/** The best first. Each is chosen as if those before it were drilled. */
export function aimHoles(
  model: GroundModel,
  columns: VolumeColumn[],
  unit: MapUnit,
  count: number,
  progress: Progress,
): AimedHole[] {
  const places = gathered(columns)
  const departures = places.map(({ x, y, low, high }, at) => {
    progress(at / places.length, 'Drawing realisations')
    const heights = model.realisations(x, y).map((beds) => heightIn(beds, unit, low, high))
    const middle = mean(heights) as number
    return Float64Array.from(heights, (height) => height - middle)
  })
  const reach = TAPER_REACHES * model.model.coverage.reach
  const covariance = places.map((place, row) =>
    Float64Array.from(places, (other, column) => {
      let product = 0
      for (let draw = 0; draw < departures[row].length; draw++)
        product += departures[row][draw] * departures[column][draw]
      return product * Math.exp(-((Math.hypot(place.x - other.x, place.y - other.y) / reach) ** 2))
    }),
  )
  const withTotal = covariance.map((row) => sum(row, (value, column) => value * places[column].area))
  const first = sum(withTotal, (value, row) => value * places[row].area)
  // A place where the unit is met in only a few realisations would seem to tell more than it can.
  const noise = 0.02 * (mean(covariance, (row, at) => row[at]) as number)
  const holes: AimedHole[] = []
  for (let left = first; holes.length < count && first > 0;) {
    const gains = withTotal.map((value, at) => value ** 2 / (covariance[at][at] + noise))
    const best = gains.indexOf(Math.max(...gains))
    if (!(gains[best] > LEAST_GAIN * first)) break
    left -= gains[best]
    holes.push({
      x: places[best].x,
      y: places[best].y,
      floor: places[best].low,
      remaining: Math.sqrt(Math.max(0, left) / first),
    })
    const [pivot, total] = [covariance[best].slice(), withTotal[best]]
    covariance.forEach((row, at) => {
      const weight = pivot[at] / (pivot[best] + noise)
      withTotal[at] -= weight * total
      for (let column = 0; column < row.length; column++) row[column] -= weight * pivot[column]
    })
  }
  return holes
}
