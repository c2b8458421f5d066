import { greatest, group, range, sum } from 'd3-array'
import { collect } from '../../common/progress.ts'
import type { Grid3 } from '../../geometry/grid.ts'
import type { RockClass } from '../../layers/voxels.ts'
import type { Task, ThreadPool, Started } from '../../parallel/thread-pool.ts'
import { REALISATIONS, type Bed } from '../beds.ts'
import { GroundModel } from '../ground-model.ts'
import type { FittedModel, Work } from '../method.ts'
import type { ClassSpan, VirtualLog } from '../virtual-log.ts'
import { membersOf, type MapUnit } from './map-units.ts'
import { chancesOf, isGeometric, rangeAround, THRESHOLDS } from './measures.ts'
import type { Polygons } from './patches.ts'
import type { VolumePatch } from './volume-patches.ts'

const VOLUME_KINDS = ['mostProbable', 'weighted', 'extrapolatedMostProbable', 'extrapolatedWeighted'] as const

/** In the horizontal unit, cubed. The first two kinds leave out the extrapolated ground. */
export type ClassVolumes = RockClass & Record<(typeof VOLUME_KINDS)[number], number>

/** Extrapolated ground is included. `low` and `high` bound 90%. */
export interface UnitVolume {
  name: string
  volume: number
  low: number
  high: number
  /** In each realisation, in order; or, without surfaces, in equally likely cases that err the same way everywhere. */
  draws: number[]
}

/** The ground under a patch, between two levels. */
export interface VolumeColumn extends VolumePatch {
  low: number
  high: number
}

const COLUMNS_A_PART = 64

/** Realisations are drawn in about this many of the columns, and their departures from the best model scaled up. */
const DRAWN_COLUMNS = 600
const DRAWN_OF_SPLIT = 0.3
const GOLDEN = (Math.sqrt(5) - 1) / 2

interface Sums {
  /** At `kind * classes + class`. */
  classes: Float64Array
  /** For each unit, how far each draw departs from the best model. */
  departures: Float64Array[]
  drawnArea: number
}

export function overlap(top: number, base: number, high: number, low: number): number {
  return Math.max(0, Math.min(top, high) - Math.max(base, low))
}

/** Gives the beds near a log its lithologies, each stratum's stretched to fit as far down as the holes go. */
function classesNear(
  { model: { classes, shares }, bottom }: GroundModel,
  { spans }: VirtualLog,
): (bed: Bed) => ClassSpan[] {
  const ofStratum = group(
    spans.filter(({ top }) => top > bottom),
    ({ rock }) => classes[rock].stratum,
  )
  const thicknessOf = ({ top, base }: Pick<Bed, 'top' | 'base'>): number => overlap(top, base, Infinity, bottom)
  return (bed) => {
    const own = ofStratum.get(bed.stratum)
    if (!own) {
      const rocks = range(classes.length).filter((rock) => classes[rock].stratum === bed.stratum)
      return [{ rock: greatest(rocks, (rock) => shares[rock]) as number, top: bed.top, base: bed.base }]
    }
    const stretch = thicknessOf(bed) / sum(own, thicknessOf)
    let base = bed.top
    return own.map((span, at) => {
      const top = base
      base = at + 1 < own.length ? top - stretch * thicknessOf(span) : bed.base
      return { rock: span.rock, top, base }
    })
  }
}

/** Adds the volume of each class under a patch, and returns the log at its centre. */
function addClasses(model: GroundModel, column: VolumeColumn, sums: Float64Array): VirtualLog {
  const { x, y, area, low, high, places } = column
  const rocks = model.model.classes.length
  const log = model.log(x, y, places ? Math.min(low, model.bottom) : low, { isRough: places !== undefined })
  const { edges, joint } = log
  const [samples, scale] = [edges.length - 1, (area * model.model.verticalScale) / (places?.length ?? 1)]
  const classesOf = places && classesNear(model, log)
  // Of each sample: its volume in the known ground, then in the extrapolated.
  const sampled = new Float64Array(2 * samples)
  for (const place of places ?? [column]) {
    const spans = classesOf ? model.beds(place.x, place.y).flatMap(classesOf) : log.spans
    const [floor, lift] = [model.floor(place.x, place.y), spans[0].top - edges[0]]
    for (let kind = 0; kind < 2; kind++) {
      const top = kind === 0 ? high : Math.min(high, floor)
      const base = kind === 0 ? Math.max(low, floor) : low
      if (top <= base) continue
      for (const span of spans) sums[2 * kind * rocks + span.rock] += scale * overlap(span.top, span.base, top, base)
      for (let sample = 0; sample < samples; sample++) {
        const under = sample + 1 < samples ? edges[sample + 1] + lift : -Infinity
        sampled[kind * samples + sample] += scale * overlap(edges[sample] + lift, under, top, base)
      }
    }
  }
  sampled.forEach((volume, at) => {
    const [first, sample] = at < samples ? [rocks, at] : [3 * rocks, at - samples]
    for (let rock = 0; volume > 0 && rock < rocks; rock++) sums[first + rock] += volume * joint[sample * rocks + rock]
  })
  return log
}

export const sumVolumes: Task<{ model: FittedModel; columns: VolumeColumn[]; units: MapUnit[] }, Sums> = {
  name: 'analysis/volumes',
  keeps: 'model',
  prepare({ model: fitted, columns, units }) {
    const model = new GroundModel(fitted)
    const rocks = fitted.classes.length
    const members = units.map((unit) => membersOf(unit, fitted.classes))
    const unitsOf = new Map(
      fitted.classes.map(({ stratum }) => [
        stratum,
        range(units.length).filter((at) => isGeometric(model, units[at]) && units[at].strata.includes(stratum ?? '')),
      ]),
    )

    const drawnShare = Math.min(1, DRAWN_COLUMNS / columns.filter(({ isSplit }) => !isSplit).length)

    const addDraws = ({ x, y, low, high }: VolumeColumn, area: number, log: VirtualLog, sums: Sums): void => {
      const scale = area * fitted.verticalScale
      sums.drawnArea += area
      model.realisations(x, y).forEach((beds, draw) => {
        for (const { stratum, top, base } of beds) {
          for (const unit of unitsOf.get(stratum) ?? [])
            sums.departures[unit][draw] += scale * overlap(top, base, high, low)
        }
      })
      units.forEach((unit, at) => {
        const best =
          scale *
          sum(log.spans, ({ rock, top, base }) => (members[at].includes(rock) ? overlap(top, base, high, low) : 0))
        const chances = isGeometric(model, unit) ? [] : chancesOf(log, members[at])
        sums.departures[at].forEach((_, draw, all) => {
          const sampled = sum(chances, (chance, sample) =>
            chance > THRESHOLDS[draw] ? overlap(log.edges[sample], log.edges[sample + 1], high, low) : 0,
          )
          all[draw] += scale * sampled - best
        })
      })
    }

    return (part) => {
      const departures = units.map(
        (unit) => new Float64Array(isGeometric(model, unit) ? REALISATIONS : THRESHOLDS.length),
      )
      const sums = { classes: new Float64Array(VOLUME_KINDS.length * rocks), departures, drawnArea: 0 }
      for (let at = part * COLUMNS_A_PART; at < Math.min(columns.length, (part + 1) * COLUMNS_A_PART); at++) {
        const column = columns[at]
        const log = addClasses(model, column, sums.classes)
        const share = column.isSplit ? DRAWN_OF_SPLIT : drawnShare
        // Stepping by the golden ratio spreads the chosen columns evenly, whatever the length of a row.
        if ((at * GOLDEN) % 1 < share) addDraws(column, column.area / share, log, sums)
      }
      return sums
    }
  },
}

/** The model's whole ground: its boundary or else its grid, from the lowest level up. */
export function wholePrism(
  { boundary }: FittedModel,
  { origin: [x, y, z], cell, size }: Grid3,
): { polygons: Polygons; levels: [low: number, high: number] } {
  const [east, north, top] = [x + cell[0] * size[0], y + cell[1] * size[1], z + cell[2] * size[2]]
  return {
    polygons: [
      boundary ?? [
        [
          [x, y],
          [east, y],
          [east, north],
          [x, north],
        ],
      ],
    ],
    levels: [z, top],
  }
}

export interface MeasuredVolumes {
  classes: ClassVolumes[]
  units: UnitVolume[]
}

export function startMeasuring(
  model: FittedModel,
  columns: VolumeColumn[],
  units: MapUnit[],
  pool: ThreadPool,
): Started<MeasuredVolumes> {
  const count = Math.ceil(columns.length / COLUMNS_A_PART)
  const results = pool.run(sumVolumes, { model, columns, units }, count)
  return (progress) => totalsOf(collect(results, count, progress, 'Measuring volumes'), model, columns, units)
}

export function measureVolumes(
  model: FittedModel,
  columns: VolumeColumn[],
  units: MapUnit[],
  work: Work,
): MeasuredVolumes {
  return startMeasuring(model, columns, units, work.pool)(work.progress)
}

function totalsOf(parts: Sums[], model: FittedModel, columns: VolumeColumn[], units: MapUnit[]): MeasuredVolumes {
  const classes = model.classes.map((labels, rock) => {
    const volumes = VOLUME_KINDS.map((kind, at) => [
      kind,
      sum(parts, (part) => part.classes[at * model.classes.length + rock]),
    ])
    return { ...labels, ...Object.fromEntries(volumes) } as ClassVolumes
  })
  const scale = sum(columns, ({ area }) => area) / sum(parts, ({ drawnArea }) => drawnArea)
  const measured = units.map((unit, at): UnitVolume => {
    const volume = sum(
      membersOf(unit, classes),
      (rock) => classes[rock].mostProbable + classes[rock].extrapolatedMostProbable,
    )
    const draws = Array.from(parts[0]?.departures[at] ?? [], (_, draw) =>
      Math.max(0, volume + scale * sum(parts, ({ departures }) => departures[at][draw])),
    )
    const [low, , high] = rangeAround(volume, draws)
    return { name: unit.name, volume, low, high, draws }
  })
  return { classes, units: measured }
}
