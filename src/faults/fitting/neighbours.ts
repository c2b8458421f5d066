// Which picks count, and which earlier ones each is set against.
import { range, pairs } from 'd3-array'
import Flatbush from 'flatbush'
import { clamp } from '../../common/clamp.ts'
import { Random } from '../../common/random.ts'
import { stationsAlong } from '../../geometry/line-index.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import { lineLength } from '../../geometry/polyline.ts'
import { inOrderOfPlace } from '../../geostatistics/places.ts'
import { sharedArray } from '../../parallel/shared.ts'
import { takePicks, type Picks } from '../picks.ts'
import { tabulate, type ContactTable, type SiteContacts } from './contacts.ts'
import { picksOfSeries, Contrasts, spanOf, type Course } from './contrasts.ts'
import { findSeries, type Series } from './series.ts'

const FEWEST_PICKS = 6
/** A pick is kriged from so many holes: by level, or by the thickness under the pick above it. */
export const [BY_LEVEL, BY_THICKNESS] = [14, 8]
/** Of a surface with more picks, only so many around each place on the lines are used. */
const [MOST_PICKS, PICKS_AROUND] = [2500, 100]

function indexOf({ x, y }: Pick<Picks, 'x' | 'y'>): Flatbush {
  const index = new Flatbush(x.length, 16, Float64Array, SharedArrayBuffer)
  for (let at = 0; at < x.length; at++) index.add(x[at], y[at])
  index.finish()
  return index
}

/** In order of place, without repeats, picks far from every line, or those far beyond the range of all around them. */
function usablePicks(picks: Picks, courses: Course[] | undefined): Picks {
  const { x, y, z } = picks
  const index = indexOf(picks)
  const near = new Set(courses && x.length > MOST_PICKS ? [] : x.keys())
  const side = Math.sqrt(((index.maxX - index.minX) * (index.maxY - index.minY)) / x.length)
  for (const { line, level, lean } of near.size === 0 ? (courses ?? []) : []) {
    for (const { at, heading } of stationsAlong(line, clamp(Math.ceil(lineLength(line) / (2 * side)), 2, 5000))) {
      const shift = lean * (level - z[index.neighbors(...at, 1)[0]])
      for (const pick of index.neighbors(at[0] + shift * heading[1], at[1] - shift * heading[0], PICKS_AROUND))
        near.add(pick)
    }
  }
  const nearest = new NearestSweep(x, y, 10)
  const isSound = (pick: number): boolean => {
    const around: number[] = []
    for (let at = 0, found = nearest.find(x[pick], y[pick]); at < found && around.length < 9; at++)
      if (nearest.points[at] !== pick) around.push(z[nearest.points[at]])
    around.sort((a, b) => a - b)
    const [low, high] = [around[1], around[around.length - 2]]
    const margin = 3 * (high - low)
    return (
      (z[pick] >= low - margin && z[pick] <= high + margin) ||
      around.some((level) => Math.abs(level - z[pick]) < Math.abs(around[4] - z[pick]) / 4)
    )
  }
  const sorted = [...near].sort((a, b) => x[a] - x[b] || y[a] - y[b] || z[a] - z[b])
  const isRepeat = (a: number, b: number): boolean => x[a] === x[b] && y[a] === y[b] && z[a] === z[b]
  const sound = new Set(inOrderOfPlace(sorted, (pick) => ({ x: x[pick], y: y[pick] })).filter(isSound))
  return takePicks(
    picks,
    sorted.filter((pick, at) => !isRepeat(pick, sorted[at - 1]) && sound.has(pick)),
  )
}

/** Holes take their turns at random, and each is read from the top down. */
function chooseMembers(table: ContactTable, series: Series, indexes: Flatbush[], members: number[][]): void {
  const { x, y, z, starts, surfaceOf, holeOf } = table
  const turns = new Random(1).shuffle(Int32Array.from(range(table.holes)))
  const logs = Map.groupBy(picksOfSeries(table, series), (pick) => holeOf[pick])
  for (const [hole, log] of logs) {
    log
      .sort((a, b) => z[b] - z[a])
      .forEach((pick, depth) => {
        const [surface, above] = [surfaceOf[pick], log[depth - 1] as number | undefined]
        const isEarlier = (other: number): boolean => turns[holeOf[other + starts[surface]]] < turns[hole]
        const beside = indexes[surface]
          .neighbors(x[pick], y[pick], above === undefined ? BY_LEVEL : BY_THICKNESS, Infinity, isEarlier)
          .map((other) => other + starts[surface])
        const own = (members[pick] = beside.slice())
        for (const other of above === undefined ? [] : beside) {
          const over = logs.get(holeOf[other])?.find((each) => surfaceOf[each] === surfaceOf[above as number])
          if (over !== undefined && !own.includes(over)) own.push(over)
        }
        if (above !== undefined) own.push(above)
        own.push(pick)
      })
  }
}

/** Call `krigeContrasts` next. With `courses`, only the picks near them are needed. */
export function contrastsOf({ surfaces, reversals, verticalScale }: SiteContacts, courses?: Course[]): Contrasts {
  const usable = surfaces
    .filter(({ picks }) => picks.x.length >= FEWEST_PICKS)
    .map((surface) => ({ ...surface, picks: usablePicks(surface.picks, courses) }))
  const table = tabulate(usable.filter(({ picks }) => picks.x.length >= FEWEST_PICKS))
  const indexes = pairs(table.starts, (from, to) =>
    indexOf({ x: table.x.subarray(from, to), y: table.y.subarray(from, to) }),
  )
  const series = findSeries(table).filter((each) => each.surfaces.some((at) => table.surfaces[at].kind !== 'ground'))
  const lists = Array.from(table.x, (): number[] => [])
  for (const each of series) chooseMembers(table, each, indexes, lists)
  const starts = sharedArray(Int32Array, lists.length + 1)
  lists.forEach(({ length }, pick) => (starts[pick + 1] = starts[pick] + length))
  const members = sharedArray(Int32Array, starts[lists.length])
  lists.forEach((own, pick) => members.set(own, starts[pick]))
  return new Contrasts({
    table,
    series,
    reversals,
    verticalScale,
    starts,
    members,
    weights: sharedArray(Float64Array, members.length),
    values: sharedArray(Float64Array, lists.length),
    relief: spanOf(table.z),
    indexes: indexes.map(({ data }) => data),
  })
}
