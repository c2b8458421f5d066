import { range, sum } from 'd3-array'
import type { Grid3 } from '../../geometry/grid.ts'
import type { RockClass } from '../../layers/voxels.ts'
import type { Task } from '../../parallel/thread-pool.ts'
import { REALISATIONS } from '../beds.ts'
import { GroundModel } from '../ground-model.ts'
import type { FittedModel, Work } from '../method.ts'
import { membersOf, type MapUnit } from './map-units.ts'
import { chancesOf, isGeometric, rangeAround, THRESHOLDS } from './measures.ts'
import type { AreaPatch, Polygons } from './patches.ts'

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
export interface VolumeColumn extends AreaPatch {
  low: number
  high: number
}

const COLUMNS_A_PART = 64

/** Realisations are drawn in about this many of the columns, and their departures from the best model scaled up. */
const DRAWN_COLUMNS = 600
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

export const sumVolumes: Task<{ model: FittedModel; columns: VolumeColumn[]; units: MapUnit[] }, Sums> = {
  name: 'analysis/volumes',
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

    const addColumn = ({ x, y, area, low, high }: VolumeColumn, isDrawn: boolean, sums: Sums): void => {
      const [log, floor, scale] = [model.log(x, y, low), model.floor(x, y), area * fitted.verticalScale]
      for (const [first, top, base] of [
        [0, high, Math.max(low, floor)],
        [2 * rocks, Math.min(high, floor), low],
      ]) {
        for (const span of log.spans) sums.classes[first + span.rock] += scale * overlap(span.top, span.base, top, base)
        for (let sample = 0; sample + 1 < log.edges.length; sample++) {
          const volume = scale * overlap(log.edges[sample], log.edges[sample + 1], top, base)
          for (let rock = 0; volume > 0 && rock < rocks; rock++)
            sums.classes[first + rocks + rock] += volume * log.joint[sample * rocks + rock]
        }
      }
      if (!isDrawn) return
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
        // Stepping by the golden ratio spreads the chosen columns evenly, whatever the length of a row.
        addColumn(columns[at], (at * GOLDEN) % 1 < DRAWN_COLUMNS / columns.length, sums)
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

export function measureVolumes(
  model: FittedModel,
  columns: VolumeColumn[],
  units: MapUnit[],
  { pool, progress }: Work,
): { classes: ClassVolumes[]; units: UnitVolume[] } {
  const parts: Sums[] = []
  const count = Math.ceil(columns.length / COLUMNS_A_PART)
  for (const part of pool.run(sumVolumes, { model, columns, units }, count))
    progress(parts.push(part) / count, 'Measuring volumes')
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
