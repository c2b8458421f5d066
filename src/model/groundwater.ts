// Where the water stands in each hole, and a surface through those levels.
import { mean, sort } from 'd3-array'
import { positionAt, type HolePath } from '../boreholes/path.ts'
import type { Piezometer, WaterReading, WaterStrike, WaterStatistic } from '../boreholes/records.ts'
import { honouredSurface, krigeThrough } from '../geostatistics/honoured-field.ts'
import { samplingOf, sweepOf } from '../geostatistics/places.ts'

/** One standpipe or piezometer. */
export interface Instrument {
  holeId: string
  name: string
  zone?: [from: number, to: number]
  /** In order of time. */
  readings: WaterReading[]
}

export function instrumentsOf(zones: Piezometer[], readings: WaterReading[]): Instrument[] {
  const keyOf = ({ holeId, piezometer }: Piezometer | WaterReading): string => `${holeId}\n${piezometer ?? ''}`
  const zonesOf = Map.groupBy(zones, ({ holeId }) => holeId)
  // Readings that name no instrument are of the hole's only one.
  const named = readings.map((reading) => {
    const [only, other] = zonesOf.get(reading.holeId) ?? []
    return reading.piezometer === null && only && !other ? { ...reading, piezometer: only.piezometer } : reading
  })
  return Array.from(Map.groupBy([...zones, ...named], keyOf).values(), (own) => {
    const [{ holeId, piezometer }, zone] = [own[0], own.find((row) => 'from' in row)]
    return {
      holeId,
      name: `${holeId} ${piezometer ?? ''}`.trim(),
      zone: zone && [zone.from, zone.to],
      readings: sort(
        own.filter((row) => 'time' in row),
        ({ time }) => time,
      ),
    }
  })
}

/** A dry reading lies below all others. Infinity where that decides the statistic, and NaN with no readings. */
export function waterDepth({ readings }: Instrument, statistic: WaterStatistic): number {
  const depths = readings.map(({ depth }) => depth ?? Infinity)
  if (statistic === 'latest') return depths.at(-1) ?? NaN
  const place = { highest: 0, median: 0.5, lowest: 1 }[statistic] * (depths.length - 1)
  const ordered = Float64Array.from(depths).sort()
  return (ordered[Math.floor(place)] + ordered[Math.ceil(place)]) / 2
}

export interface WaterLevel {
  holeId: string
  x: number
  y: number
  level: number
  /** The water is somewhere below `level`, the base of the response zone. */
  isDry: boolean
}

/** From each hole's shallowest instrument or, on a site with no readings, from its shallowest strike. */
export function waterLevels(
  instruments: Instrument[],
  strikes: WaterStrike[],
  pathOf: (holeId: string) => HolePath | undefined,
  statistic: WaterStatistic,
): WaterLevel[] {
  const read = instruments.filter(({ readings }) => readings.length > 0)
  const found =
    read.length > 0
      ? read.map((one) => ({
          holeId: one.holeId,
          from: one.zone?.[0] ?? Number(/at ([\d.]+)$/.exec(one.name)?.[1] ?? 0),
          depth: waterDepth(one, statistic),
          base: one.zone?.[1],
        }))
      : strikes.map(({ holeId, depth, roseTo }) => ({ holeId, from: depth, depth: roseTo ?? depth, base: undefined }))
  return [...Map.groupBy(found, ({ holeId }) => holeId)].flatMap(([holeId, own]) => {
    const [{ depth, base = NaN }, path] = [sort(own, ({ from }) => from)[0], pathOf(holeId)]
    const isDry = depth === Infinity
    const [x, y, level] = path ? positionAt(path, isDry ? base : depth) : []
    return level !== undefined && Number.isFinite(level) ? { holeId, x: x as number, y: y as number, level, isDry } : []
  })
}

export interface WaterSurface {
  /** NaN further from every level than the surface reaches. */
  levelAt(x: number, y: number): number
  reach: number
  /** Whether depths below the ground were kriged, and not levels. */
  followsGround: boolean
  /** The mean error at holes left out in turn; NaN where there are too few. */
  error: number
}

/** `metre` is the length of one in the vertical unit, and `planMetre` in the horizontal. Undefined with under two levels. */
export function waterSurface(
  levels: WaterLevel[],
  groundAt: (x: number, y: number) => number,
  metre: number,
  planMetre: number,
): WaterSurface | undefined {
  const wet = levels.filter(({ isDry }) => !isDry)
  if (wet.length < 2) return undefined
  const sampling = samplingOf(levels, planMetre)
  const fits = [false, true].map((followsGround) => {
    const datum = (x: number, y: number): number => (followsGround ? groundAt(x, y) : 0)
    const observations = levels.map(({ x, y, level, isDry }) => ({
      x,
      y,
      low: isDry ? -Infinity : level - datum(x, y),
      high: level - datum(x, y),
    }))
    const { leftOut, ...kriged } = krigeThrough(observations, sampling, 0.3 * metre)
    const error =
      mean(observations, ({ low, high }, at) => (low === high ? Math.abs(leftOut[at] - low) : undefined)) ?? NaN
    return { followsGround, datum, kriged, error }
  })
  const { followsGround, datum, kriged, error } = fits[Number(fits[1].error < fits[0].error)]
  const [nearest, reach] = [sweepOf(levels, 1), 1.5 * sampling.spacing]
  const surface = honouredSurface(kriged)
  return {
    levelAt: (x, y) => (nearest.find(x, y) > 0 && nearest.distances[0] <= reach ? datum(x, y) + surface(x, y) : NaN),
    reach,
    followsGround,
    error: wet.length > 3 ? error : NaN,
  }
}
