import { bin, cumsum, max } from 'd3-array'
import { percent } from '../../common/text.ts'
import type { Point2 } from '../../geometry/points.ts'
import type { Colour } from '../../layers/style.ts'
import type { Drawing } from '../drawing.ts'
import { label, line, polygon } from '../marks.ts'
import { chartFrame } from './frame.ts'

const BINS = 16

/** With a line at each of `marked`. */
export function histogram(
  width: number,
  title: string,
  draws: number[],
  colour: Colour,
  marked: [name: string, value: number][],
): Drawing {
  const bins = bin()
    .thresholds(BINS)(draws)
    .map(({ x0 = 0, x1 = 0, length }) => ({ from: x0, to: Math.max(x1, x0 + 1e-6), share: length / draws.length }))
  const tallest = 1.15 * (max(bins, ({ share }) => share) as number)
  const ends = [bins[0].from, bins[bins.length - 1].to, ...marked.map(([, value]) => value)]
  const frame = chartFrame(
    width,
    170,
    { title, range: [Math.min(...ends), Math.max(...ends)] },
    { title: 'Share of models', range: [0, tallest], format: percent },
  )
  return frame.draw([
    ...bins.map(({ from, to, share }) =>
      polygon([frame.at(from, 0), frame.at(from, share), frame.at(to, share), frame.at(to, 0)], {
        fill: colour,
        stroke: 'muted',
        strokeWidth: 0.5,
      }),
    ),
    ...marked.flatMap(([name, value]) => [
      line([frame.at(value, 0), frame.at(value, 0.9 * tallest)], { dash: [4, 3] }),
      label(frame.at(value, 0.95 * tallest), name, { size: 9, anchor: 'middle', halo: true }),
    ]),
  ])
}

/** Shares stacked from the top down, as the units lie. */
export function stackedShares(
  width: number,
  title: string,
  places: number[],
  series: { name: string; colour: Colour; shares: number[] }[],
): Drawing {
  const key = series.map(({ name, colour }) => ({ label: name, fill: colour }))
  const frame = chartFrame(
    width,
    220,
    { title, range: [places[0], places[places.length - 1]] },
    { title: 'Expected share of the cut', range: [0, 1], format: percent },
    key,
  )
  const sums = places.map((_, at) => [0, ...cumsum(series.toReversed(), ({ shares }) => shares[at])])
  const edge = (index: number): Point2[] => places.map((place, at) => frame.at(place, Math.min(1, sums[at][index])))
  return frame.draw(
    series
      .toReversed()
      .map(({ name, colour }, index) =>
        polygon([...edge(index), ...edge(index + 1).reverse()], { fill: colour, title: name }),
      ),
  )
}
