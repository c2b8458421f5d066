import { cross, extent, pairs, range, sum } from 'd3-array'
import type { Progress } from '../../common/progress.ts'
import type { Grid3 } from '../../geometry/grid.ts'
import type { Point2 } from '../../geometry/points.ts'
import { spansAt } from '../../geometry/rings.ts'
import type { RockClass } from '../../layers/voxels.ts'
import type { ThreadPool, Task } from '../../parallel/thread-pool.ts'
import type { FittedModel } from '../method.ts'
import { Predictor } from '../predictor.ts'

const VOLUME_KINDS = ['mostProbable', 'weighted', 'extrapolatedMostProbable', 'extrapolatedWeighted'] as const

/** In the horizontal unit, cubed. The first two kinds leave out the extrapolated ground. */
export type ClassVolumes = RockClass & Record<(typeof VOLUME_KINDS)[number], number>

export interface Prism {
  /** The rings of each. Ground where they overlap counts once. */
  polygons: Point2[][][]
  levels: [low: number, high: number]
}

/** A line of soundings, each standing for a patch of the polygon. */
interface Strip {
  y: number
  patches: { x: number; area: number }[]
}

const FEWEST_SOUNDINGS = 600
const MOST_SOUNDINGS = 12_000
const FEWEST_LAYERS = 20
const MOST_LAYERS = 150
const MOST_CORNERS = 200

function unitedSpans(polygons: Prism['polygons'], y: number): [west: number, east: number][] {
  const united: [number, number][] = []
  for (const [west, east] of polygons.flatMap((rings) => spansAt(rings, y)).sort(([a], [b]) => a - b)) {
    const last = united.at(-1)
    if (last && west <= last[1]) last[1] = Math.max(last[1], east)
    else united.push([west, east])
  }
  return united
}

/** The patches follow the polygons' edges and corners, so a plot smaller than a cell is measured as well as a site. */
function stripsOver(polygons: Prism['polygons'], cellArea: number): Strip[] {
  const corners = [...new Set(polygons.flat(2).map(([, y]) => y))]
  const [south, north] = extent(corners) as [number, number]
  const cut = (pitch: number, count: number): Strip[] => {
    const even = range(count + 1).map((edge) => south + ((north - south) * edge) / count)
    const edges = [...new Set(corners.length > MOST_CORNERS ? even : [...even, ...corners])].sort((a, b) => a - b)
    return pairs(edges, (low, high) => {
      const y = (low + high) / 2
      const patches = unitedSpans(polygons, y).flatMap(([west, east]) => {
        const pieces = Math.max(1, Math.round((east - west) / pitch))
        const width = (east - west) / pieces
        return range(pieces).map((piece) => ({ x: west + (piece + 0.5) * width, area: width * (high - low) }))
      })
      return { y, patches }
    })
  }
  const area = areaOf(cut(Infinity, MOST_CORNERS))
  // Corners on one line leave only rounding error.
  if (!(area > 1e-7 * (north - south) ** 2)) return []
  const pitch = Math.sqrt(area / Math.min(MOST_SOUNDINGS, Math.max(FEWEST_SOUNDINGS, area / cellArea)))
  return cut(pitch, Math.ceil((north - south) / pitch))
}

function areaOf(strips: Strip[]): number {
  return sum(strips, ({ patches }) => sum(patches, ({ area }) => area))
}

interface Survey {
  model: FittedModel
  strips: Strip[]
  stretches: Prism['levels'][]
  /** The usual height between points of a sounding. */
  layer: number
}

/** Each part gives one strip's volumes, at `kind * classes + class`. */
export const sumVolumes: Task<Survey, Float64Array> = {
  name: 'analysis/volumes',
  prepare({ model, strips, stretches, layer }) {
    const predictor = new Predictor(model)
    const rocks = model.classes.length
    return (strip) => {
      const { y, patches } = strips[strip]
      const volumes = new Float64Array(VOLUME_KINDS.length * rocks)
      for (const [{ x, area }, [low, high]] of cross(patches, stretches)) {
        const ground = predictor.ground(x, y)
        const height = Math.min(high, ground) - low
        if (height <= 0) continue
        const count = Math.min(MOST_LAYERS, Math.ceil(height / layer))
        const middles = range(count).map((at) => low + ((at + 0.5) * height) / count)
        const { classes, joint, extrapolated } = predictor.column(x, y, middles, ground)
        const volume = (area * height * model.verticalScale) / count
        for (let at = 0; at < count; at++) {
          const first = 2 * extrapolated[at] * rocks
          volumes[first + classes[at] - 1] += volume
          for (let rock = 0; rock < rocks; rock++) volumes[first + rocks + rock] += volume * joint[at * rocks + rock]
        }
      }
      return volumes
    }
  },
}

/** The model's whole ground: its boundary or else its grid, from the lowest level up. */
export function wholePrism({ boundary }: FittedModel, { origin: [x, y, z], cell, size }: Grid3): Prism {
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
  grid: Grid3,
  { polygons, levels: [low, high] }: Prism,
  pool: ThreadPool,
  progress: Progress,
): { area: number; classes: ClassVolumes[] } {
  const strips = stripsOver(polygons, grid.cell[0] * grid.cell[1])
  const layer = Math.min(grid.cell[2], (high - low) / FEWEST_LAYERS)
  // Sounded as one, a level far below the model would leave few points for the ground that matters.
  const base = Math.min(high, Math.max(low, grid.origin[2]))
  const stretches = pairs([low, base, high])
  const totals = new Float64Array(VOLUME_KINDS.length * model.classes.length)
  let done = 0
  for (const volumes of pool.run(sumVolumes, { model, strips, stretches, layer }, strips.length)) {
    volumes.forEach((volume, at) => (totals[at] += volume))
    progress(++done / strips.length, 'Measuring volumes')
  }
  const classes = model.classes.map((labels, rock) => {
    const volumes = VOLUME_KINDS.map((kind, at) => [kind, totals[at * model.classes.length + rock]])
    return { ...labels, ...Object.fromEntries(volumes) } as ClassVolumes
  })
  return { area: areaOf(strips), classes }
}
