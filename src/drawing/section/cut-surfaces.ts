import { pairs, quantile, bisector } from 'd3-array'
import type { Point2 } from '../../geometry/points.ts'
import type { Bed } from '../../model/beds.ts'
import type { GroundModel } from '../../model/ground-model.ts'
import { propertyShare, type PropertyValues } from '../cell-column.ts'
import {
  bedStations,
  bedStrips,
  bedsWithin,
  runsWhere,
  stripOutline,
  type BedStation,
  type BedStrip,
} from './bed-strips.ts'
import type { ContactCut, ModelCut } from './section.ts'
import { StripContents } from './strip-contents.ts'

const STEPS = 240

/** Ranges change slowly along a line, and cost more than levels. */
const RANGE_STEPS = 90
const TAILS = [0.05, 0.95]

export interface CutOptions {
  levels: [base: number, top: number]
  /** The distances of the logs, at which the contacts are found exactly. */
  logs: number[]
  realisation?: number
  /** What to work out, as each takes a while. */
  withLithologies: boolean
  withRanges: boolean
  /** The one stratum whose top is to have a range. */
  rangeOf?: string
  /** The entropy in bits that counts as the least sure. */
  maxEntropy?: number
  property?: PropertyValues
}

/** The level at which a stratum, or an older one, starts in one fault block. Where a fault has cut that out, there is none. */
function startOf(beds: Bed[], isAsOld: (bed: Bed) => boolean, block: number): number | undefined {
  const layered = beds.filter(({ isBody }) => !isBody)
  const first = layered.findIndex((bed) => bed.block === block && isAsOld(bed))
  return first === 0 || layered[first - 1]?.block === block ? layered[first].top : undefined
}

/** How far below and above its best level a contact's 90% range reaches, at some of the stations. */
function rangeSampler(
  model: GroundModel,
  stations: BedStation[],
  logs: number[],
): (strip: BedStrip) => [along: number, down: number, up: number][] {
  const step = stations[stations.length - 1].along / RANGE_STEPS
  // A range closes quickly towards a log on the line.
  const isByLog = (along: number): boolean => logs.some((log) => Math.abs(log - along) < step / 2)
  const ensembles = stations.map(({ along, at }, index) => {
    const before = stations[index - 1]?.along ?? -step
    const isSampled = along > before && (Math.floor(along / step) > Math.floor(before / step) || isByLog(along))
    return isSampled ? model.ensemble(...at) : undefined
  })
  const ranks = new Map<string | null, number>(model.strata.map((stratum, rank) => [stratum, rank]))
  return ({ stratum, first, beds }) =>
    beds.flatMap(({ top, block }, at) => {
      const isAsOld = (bed: Bed): boolean => Number(ranks.get(bed.stratum)) >= Number(ranks.get(stratum))
      const levels = ensembles[first + at]?.map((drawn) => startOf(drawn, isAsOld, block))
      if (!levels) return []
      const [low, high] = TAILS.map((tail) => quantile(levels, tail) ?? top)
      return [[stations[first + at].along, Math.max(0, top - low), Math.max(0, high - top)]]
    })
}

function interpolated(samples: number[][], along: number, column: number): number {
  const next = bisector(([place]: number[]) => place).left(samples, along)
  const [from, to] = [samples[next - 1] ?? samples[next], samples[next] ?? samples[next - 1]]
  return from[column] + (to[column] - from[column]) * ((along - from[0]) / (to[0] - from[0] || Infinity))
}

/** The top of the first bed is the ground, and that of a block a fault. */
function isContact(bed: Bed, { beds }: BedStation): boolean {
  const above = beds[beds.indexOf(bed) - 1]
  return above !== undefined && above.block === bed.block && above.stratum !== bed.stratum
}

function contactOf({ stratum, first, beds }: BedStrip, stations: BedStation[], floors: number[]): ContactCut {
  const points = beds.map((bed, at) => ({ bed, station: stations[first + at], isKnown: bed.top >= floors[first + at] }))
  const runs = runsWhere(points, ({ bed, station }) => isContact(bed, station))
  const pathsWhere = (isKnown: boolean): Point2[][] =>
    runs
      .flatMap((run) => runsWhere(run, (point, at) => point.isKnown === isKnown || run[at - 1]?.isKnown === isKnown))
      .map((run) => run.map(({ bed, station }) => [station.along, bed.top]))
  return { stratum: stratum as string, known: pathsWhere(true), extrapolated: pathsWhere(false) }
}

/** Outlines that together cover every contact's range once, so that where ranges overlap the rocks keep their colours. */
function rangeRings(
  strips: BedStrip[],
  stations: BedStation[],
  base: number,
  rangesOf: ReturnType<typeof rangeSampler>,
): Point2[][] {
  type Span = { along: number; level: number; low: number; high: number }
  const columns = stations.map((): Span[] => [])
  const runs = strips
    .filter(({ isBody }) => !isBody)
    .flatMap((strip) => {
      const ranges = rangesOf(strip)
      const points = ranges.length > 0 ? strip.beds.map((bed, at) => ({ bed, index: strip.first + at })) : []
      return runsWhere(points, ({ bed, index }) => isContact(bed, stations[index])).map((run) =>
        run.map(({ bed: { top: level }, index }) => {
          const { along, beds } = stations[index]
          const span = {
            along,
            level,
            low: Math.max(base, level - interpolated(ranges, along, 1)),
            high: Math.min(beds[0].top, level + interpolated(ranges, along, 2)),
          }
          columns[index].push(span)
          return span
        }),
      )
    })
  for (const spans of columns) {
    spans.sort((a, b) => b.level - a.level)
    for (let at = spans.length - 2; at >= 0; at--) spans[at].high = Math.max(spans[at].high, spans[at + 1].high)
    for (const [above, span] of pairs(spans)) {
      span.high = Math.min(span.high, above.low)
      span.low = Math.min(span.low, span.high)
    }
  }
  return runs.map((run) => [
    ...run.map(({ along, high }): Point2 => [along, high]),
    ...run.map(({ along, low }): Point2 => [along, low]).reverse(),
  ])
}

/** The ground that is far from any hole, or below them all. */
function extrapolatedRings(stations: BedStation[], floors: number[], base: number): Point2[][] {
  const tops = stations.map(({ along, beds }, at): Point2 => [
    along,
    Math.max(base, Math.min(floors[at], beds[0]?.top ?? base)),
  ])
  return runsWhere(tops, ([, top], at) => top > base || tops[at - 1]?.[1] > base || tops[at + 1]?.[1] > base).map(
    (run) => [...run, [run[run.length - 1][0], base], [run[0][0], base]],
  )
}

/** The model along a line as smooth outlines, down to a level base. It needs surfaces, or else no strata at all. */
export function cutSurfaces(model: GroundModel, line: Point2[], options: CutOptions): ModelCut {
  const {
    levels: [base, top],
    logs,
    realisation,
    maxEntropy,
    property,
  } = options
  const columnAt = (x: number, y: number): Bed[] =>
    model.hasSurfaces
      ? model.beds(x, y, { realisation })
      : [{ stratum: null, top: model.ground(x, y), base, block: 0, isBody: false }]
  const stations = bedStations(line, (x, y) => bedsWithin(columnAt(x, y), base), STEPS, logs)
  const strips = bedStrips(stations)
  const floors = stations.map(({ at }) => model.floor(...at))
  const rangesOf = options.withRanges && model.hasSurfaces ? rangeSampler(model, stations, logs) : undefined
  const contents = new StripContents(stations, strips, model.predictor, top - base)
  const strata = Array.from(
    Map.groupBy(strips, ({ stratum }) => stratum),
    ([stratum, own]) => ({
      rock: { stratum, lithology: null },
      rings: own.map((strip) => stripOutline(strip, stations)),
    }),
  )
  return {
    rocks: options.withLithologies ? contents.rocks() : strata,
    entropy: maxEntropy === undefined ? [] : contents.entropy(maxEntropy),
    property: property && {
      name: property.name,
      range: property.range,
      bands: contents.bandsOf(propertyShare(property)),
    },
    extrapolated: extrapolatedRings(stations, floors, base),
    surfaces: {
      realisation,
      rangeOf: options.rangeOf,
      strata,
      ranges: rangesOf
        ? rangeRings(
            strips.filter(({ stratum }) => stratum === (options.rangeOf ?? stratum)),
            stations,
            base,
            rangesOf,
          )
        : [],
      contacts: strips
        .map((strip) => contactOf(strip, stations, floors))
        .filter(({ known, extrapolated }) => known.length + extrapolated.length > 0),
    },
  }
}
