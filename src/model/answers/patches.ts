// Cuts an area into patches, each of which one vertical line stands for.
import { extent, pairs, range, sum } from 'd3-array'
import type { Point2 } from '../../geometry/points.ts'
import { spansAt } from '../../geometry/rings.ts'

/** The rings of each. Ground where they overlap counts once. */
export type Polygons = Point2[][][]

export interface AreaPatch {
  x: number
  y: number
  area: number
}

export interface BoxPatch extends AreaPatch {
  /** East to west, and north to south. */
  width: number
  length: number
}

interface Strip {
  y: number
  patches: Omit<BoxPatch, 'y'>[]
}

/** A patch whose side is this share of the model's reach is small enough. */
export const FINE_SHARE = 1 / 12

const FEWEST_PATCHES = 900
const MOST_PATCHES = 8000
const MOST_CORNERS = 200

function unitedSpans(polygons: Polygons, y: number): [west: number, east: number][] {
  const united: [number, number][] = []
  for (const [west, east] of polygons.flatMap((rings) => spansAt(rings, y)).sort(([a], [b]) => a - b)) {
    const last = united.at(-1)
    if (last && west <= last[1]) last[1] = Math.max(last[1], east)
    else united.push([west, east])
  }
  return united
}

/** The patches follow the polygons' edges and corners, so a small plot is measured as well as a site. */
function stripsOver(polygons: Polygons, patchArea: number, most: number): Strip[] {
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
        const length = high - low
        return range(pieces).map((piece) => ({ x: west + (piece + 0.5) * width, area: width * length, width, length }))
      })
      return { y, patches }
    })
  }
  const area = areaOf(cut(Infinity, MOST_CORNERS))
  // Corners on one line leave only rounding error.
  if (!(area > 1e-7 * (north - south) ** 2)) return []
  const pitch = Math.sqrt(area / Math.min(most, Math.max(FEWEST_PATCHES, area / patchArea)))
  return cut(pitch, Math.ceil((north - south) / pitch))
}

function areaOf(strips: Strip[]): number {
  return sum(strips, ({ patches }) => sum(patches, ({ area }) => area))
}

/** `reach` is the model's, and stands for how quickly its ground changes. There are none if the polygons enclose nothing. */
export function patchesOver(polygons: Polygons, reach: number, most: number = MOST_PATCHES): BoxPatch[] {
  return stripsOver(polygons, (FINE_SHARE * reach) ** 2, most).flatMap(({ y, patches }) =>
    patches.map((patch) => ({ ...patch, y })),
  )
}
