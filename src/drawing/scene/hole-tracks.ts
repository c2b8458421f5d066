import { joinIntervals, type Hole } from '../../boreholes/holes.ts'
import type { RockClass } from '../../layers/voxels.ts'
import { trackOf } from '../hole-track.ts'

/** Every log as straight pieces, hole by hole. */
export interface HoleTracks {
  ids: string[]
  /** x, y and z of each collar. */
  collars: Float64Array
  classes: RockClass[]
  /** x, y and z of each piece's top, and of its base. */
  tops: Float64Array
  bases: Float64Array
  /** The first piece of each hole, then the number of pieces. */
  starts: Uint32Array
  /** Of each piece, as an index into `classes`. */
  rocks: Uint32Array
}

export function holeTracks(holes: Hole[]): HoleTracks {
  const known = new Map<string | null, Map<string | null, number>>()
  const classes: RockClass[] = []
  const indexOf = ({ stratum, lithology }: RockClass): number => {
    const within = known.get(stratum) ?? new Map<string | null, number>()
    const index = within.get(lithology) ?? classes.push({ stratum, lithology }) - 1
    known.set(stratum, within.set(lithology, index))
    return index
  }
  const [tops, bases, rocks]: number[][] = [[], [], []]
  const starts = new Uint32Array(holes.length + 1)
  holes.forEach(({ path, intervals }, hole) => {
    for (const interval of joinIntervals(intervals)) {
      const track = trackOf(path, interval.from, interval.to)
      for (let piece = 1; piece < track.length; piece++) {
        tops.push(...track[piece - 1])
        bases.push(...track[piece])
        rocks.push(indexOf(interval))
      }
    }
    starts[hole + 1] = rocks.length
  })
  return {
    ids: holes.map(({ id }) => id),
    collars: new Float64Array(holes.flatMap(({ path }) => path.collar)),
    classes,
    tops: new Float64Array(tops),
    bases: new Float64Array(bases),
    starts,
    rocks: new Uint32Array(rocks),
  }
}
