// What stands beside a log: another log, a test's results, a curve, or the piezometers.
import { extent, max, nice, sort } from 'd3-array'
import type { Curve, OtherLog, StoredSample } from '../boreholes/records.ts'
import { rangeOfValue } from '../boreholes/unit-rules.ts'
import { formatNumber } from '../common/text.ts'
import type { Point2 } from '../geometry/points.ts'
import type { Colour } from '../layers/style.ts'
import { boundedText, figureText } from '../model/design-words.ts'
import type { Look, Mark } from './drawing.ts'
import { circle, group, label, line, polygon, rectangle, segment, arrowhead } from './marks.ts'
import { fitText } from './text.ts'

export interface Track {
  name: string
  stretches?: Pick<OtherLog, 'from' | 'to' | 'value'>[]
  results?: Pick<StoredSample, 'depth' | 'value' | 'bound' | 'excluded'>[]
  curve?: Pick<Curve, 'depths' | 'values'>
  /** Each response zone, with the shallowest and deepest water that was read in it. */
  water?: { name: string; zone?: [from: number, to: number]; depths?: [least: number, most: number] }[]
}

type Scale = [low: number, high: number]

const SIZE = 9
export const WATER_COLOUR: Colour = '#1f78c8'

function numberIn(value: string): number {
  return Number(value.replace(/^[<>]=?/, ''))
}

export function trackDepth({ stretches = [], results = [], curve, water = [] }: Track): number {
  const depths = [
    ...stretches.map(({ to }) => to),
    ...results.map(({ depth }) => depth),
    ...water.map(({ zone }) => zone?.[1] ?? 0),
  ]
  return Math.max(max(depths) ?? 0, curve?.depths.at(-1) ?? 0)
}

/** Round limits that hold the values of all these, from zero unless they are points that lie far from it. Undefined for words. */
export function scaleOf(tracks: Track[]): Scale | undefined {
  const stretches = tracks.flatMap((track) => track.stretches ?? []).map(({ value }) => numberIn(value))
  if (stretches.filter(Number.isNaN).length > stretches.length / 2) return undefined
  const results = tracks.flatMap((track) => track.results ?? []).map(({ value }) => value)
  const ends = tracks.flatMap(({ curve }) => (curve ? (extent<number>(curve.values) as number[]) : []))
  const [low, high] = extent([...stretches, ...results, ...ends])
  if (low === undefined) return undefined
  return nice(
    stretches.length === 0 && low > 0.5 * high && low < high ? low : Math.min(0, low),
    high > low ? high : Math.max(high, 0) || 1,
    4,
  )
}

/** At most two points for each row of pixels: its least and its greatest. */
function thinned({ depths, values }: NonNullable<Track['curve']>, step: number): [depth: number, value: number][] {
  const points: [number, number][] = []
  for (let first = 0, end = 0; first < depths.length; first = end) {
    let [least, most] = [first, first]
    for (end = first + 1; depths[end] < depths[first] + step; end++) {
      if (values[end] < values[least]) least = end
      if (values[end] > values[most]) most = end
    }
    for (const at of new Set([Math.min(least, most), Math.max(least, most)])) points.push([depths[at], values[at]])
  }
  return points
}

function stretchMarks(
  { name, stretches = [] }: Track,
  width: number,
  yOf: (depth: number) => number,
  xOf?: (value: number) => number,
): Mark[] {
  const joined: NonNullable<Track['stretches']> = []
  for (const stretch of sort(stretches, ({ from }) => from)) {
    const last = joined.at(-1)
    if (last?.to === stretch.from && last.value === stretch.value) last.to = stretch.to
    else joined.push({ ...stretch })
  }
  let free = -Infinity
  return joined.flatMap(({ from, to, value }) => {
    const [y, height, title] = [
      yOf(from),
      yOf(to) - yOf(from),
      `${name}, ${formatNumber(from)} to ${formatNumber(to)}: ${value}`,
    ]
    if (xOf && !Number.isNaN(numberIn(value)))
      return rectangle(
        { x: 0, y, width: Math.max(0.5, xOf(numberIn(value))), height: Math.max(0.5, height) },
        { fill: 'accent', opacity: 0.55, title },
      )
    const grade = /^[IV]/.test(value) ? rangeOfValue(value)[1] : NaN
    const shade: Look = grade > 0 ? { fill: '#b5762a', opacity: 0.12 * grade - 0.06 } : { fill: 'paper' }
    const box = { x: 0, y, width, height }
    const middle = y + height / 2
    const hasRoom = (height >= SIZE - 1 || height === 0) && middle >= free
    if (hasRoom) free = middle + SIZE
    return [
      rectangle(box, { ...shade, title }),
      rectangle(box, { stroke: 'muted', strokeWidth: 0.3 }),
      ...(hasRoom
        ? [label([width / 2, middle], fitText(value, width - 2, SIZE), { size: SIZE, anchor: 'middle' })]
        : []),
    ]
  })
}

function waterMarks({ water = [] }: Track, width: number, yOf: (depth: number) => number): Mark[] {
  return water.flatMap(({ name, zone, depths }, at) => {
    const x = (width * (at + 0.5)) / water.length
    const between = ([from, to]: number[]): string => `${formatNumber(from)} to ${formatNumber(to)}`
    const marks: Mark[] = [segment([x, yOf(0)], [x, yOf(zone?.[0] ?? depths?.[1] ?? 0)], { stroke: 'muted' })]
    if (zone)
      marks.push(
        rectangle(
          { x: x - 3, y: yOf(zone[0]), width: 6, height: Math.max(1, yOf(zone[1]) - yOf(zone[0])) },
          { fill: 'faint', stroke: 'ink', strokeWidth: 0.6, title: `${name}: response zone ${between(zone)}` },
        ),
      )
    if (depths) {
      const [high, low] = depths.map((depth) => yOf(Math.max(0, depth)))
      const look = { fill: WATER_COLOUR, title: `${name}: water read from ${between(depths)}` }
      marks.push(
        rectangle({ x: x - 5, y: high, width: 10, height: Math.max(1, low - high) }, look),
        arrowhead([x, high], 5, 7, look),
      )
    }
    return marks
  })
}

/** A track's values, from x = 0 to `width`. `pixel` is the depth that one pixel covers. */
export function trackMarks(
  track: Track,
  width: number,
  yOf: (depth: number) => number,
  pixel: number,
  scale?: Scale,
): Mark[] {
  const { name, results = [], curve } = track
  const xOf = (value: number): number => (scale ? (width * (value - scale[0])) / (scale[1] - scale[0]) : 0)
  return [
    ...stretchMarks(track, width, yOf, scale && xOf),
    ...(curve
      ? [
          line(
            thinned(curve, pixel / 2).map(([depth, value]) => [xOf(value), yOf(depth)]),
            { stroke: 'accent', strokeWidth: 0.8, title: name },
          ),
        ]
      : []),
    ...results.map((result) =>
      resultMark(
        [xOf(result.value), yOf(result.depth)],
        result,
        1.9,
        `${name} at ${formatNumber(result.depth)}: ${boundedText(result)}`,
      ),
    ),
    ...waterMarks(track, width, yOf),
  ]
}

function drawTrack(track: Track, width: number, [top, base]: Scale, yOf: (depth: number) => number): Mark[] {
  const scale = scaleOf([track])
  const ends = (scale ?? []).map((value, at) =>
    label([at * width, yOf(top) - 6], figureText(value), { size: 8, fill: 'muted', anchor: at ? 'end' : 'start' }),
  )
  return [
    label([width / 2, 8], fitText(track.name, width + 6, SIZE), { size: SIZE, anchor: 'middle' }),
    ...ends,
    ...(scale ? [segment([width / 2, yOf(top)], [width / 2, yOf(base)], { stroke: 'faint' })] : []),
    rectangle({ x: 0, y: yOf(top), width, height: yOf(base) - yOf(top) }, { stroke: 'muted', strokeWidth: 0.5 }),
    ...trackMarks(track, width, yOf, (base - top) / (yOf(base) - yOf(top)), scale),
  ]
}

/** Side by side in this width, under their names. */
export function drawTracks(tracks: Track[], width: number, depths: Scale, yOf: (depth: number) => number): Mark[] {
  const pitch = width / tracks.length
  return tracks.map((track, at) =>
    group(drawTrack(track, pitch - 10, depths, yOf), { offset: [at * pitch, 0], name: track.name }),
  )
}

/** A dot, or for a bound an arrowhead that points to where the value lies. */
export function resultMark(
  [x, y]: Point2,
  { bound, excluded }: Partial<Pick<StoredSample, 'bound' | 'excluded'>>,
  size: number,
  title: string,
): Mark {
  const look: Look = excluded
    ? { fill: 'paper', stroke: 'muted', title }
    : { fill: bound ? 'paper' : 'accent', stroke: 'accent', strokeWidth: bound ? 1.1 : 0.5, title }
  if (!bound) return circle([x, y], size, look)
  return polygon(
    [
      [x, y - 1.3 * size],
      [x + (bound === '>' ? 2.4 : -2.4) * size, y],
      [x, y + 1.3 * size],
    ],
    look,
  )
}
