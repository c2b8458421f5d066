import { extent } from 'd3-array'
import type { Units } from '../../common/units.ts'
import type { Point2 } from '../../geometry/points.ts'
import { chartFrame, paddedRange, type KeyEntry } from '../charts/frame.ts'
import type { Drawing } from '../drawing.ts'
import { circle, group, line, polygon } from '../marks.ts'
import { axisTitle, lengthText } from '../symbols.ts'

export interface PlottedStep {
  picks: { offset: number; z: number; weight: number }[]
  holeIds: (string | null)[]
  left: Point2[]
  right: Point2[]
  smooth: Point2[]
}

/** The picks across a step, with the best fits with and without it. `towards` names the way that offsets grow. */
export function stepChart(step: PlottedStep, towards: string, units: Units, width: number): Drawing {
  const { picks, holeIds, left, right, smooth } = step
  const all = [...left, ...right, ...picks.map(({ offset, z }): Point2 => [offset, z])]
  const key: KeyEntry[] = [
    { label: 'With a step', fill: 'fault' },
    { label: 'Without', fill: 'muted' },
  ]
  const frame = chartFrame(
    width,
    200,
    {
      title: axisTitle(`Distance towards ${towards}`, units.horizontalUnit),
      range: paddedRange(
        all.map(([offset]) => offset),
        0.08,
      ),
    },
    {
      title: axisTitle('Elevation', units.verticalUnit),
      range: paddedRange(
        all.map(([, z]) => z),
        0.08,
      ),
    },
    key,
  )
  const placed = (curve: Point2[]): Point2[] => curve.map((point) => frame.at(...point))
  const fits = [
    line(placed(smooth), { stroke: 'muted', strokeWidth: 1.25, dash: [4, 3] }),
    line(placed([...left, ...right]), { stroke: 'fault', strokeWidth: 2 }),
  ]
  const heaviest = Math.max(...picks.map(({ weight }) => weight))
  const dots = picks.map(({ offset, z, weight }, at) =>
    circle(frame.at(offset, z), 3, {
      fill: 'ink',
      stroke: 'paper',
      strokeWidth: 0.75,
      opacity: 0.35 + (0.65 * weight) / heaviest,
      title: `${holeIds[at] ?? 'Pick'}: ${lengthText(z, units.verticalUnit)} in this section`,
    }),
  )
  return frame.draw([group(fits, { clip: frame.box }), ...dots])
}

export interface PlottedThrow {
  along: number
  throw: number
  uncertainty: number
  isAssumed?: boolean
}

/** The throw along a fault, in a band of two standard errors. */
export function throwChart(
  stations: PlottedThrow[],
  length: number,
  units: Units,
  width: number,
  height = 140,
): Drawing {
  const edge = (side: number): Point2[] =>
    stations.map((station) => [station.along, station.throw + 2 * side * station.uncertainty])
  const band = [...edge(1), ...edge(-1).reverse()]
  const [low = 0, high = 1] = extent([0, ...band.map(([, drop]) => drop)])
  const frame = chartFrame(
    width,
    height,
    { title: axisTitle('Distance along it', units.horizontalUnit), range: [0, length] },
    { title: axisTitle('Throw', units.verticalUnit), range: [1.1 * low, 1.1 * high] },
  )
  const places = stations.map((station) => frame.at(station.along, station.throw))
  return frame.draw([
    polygon(
      band.map((point) => frame.at(...point)),
      { fill: 'fault', opacity: 0.16 },
    ),
    line(places, { stroke: 'fault', strokeWidth: 1.5 }),
    ...places.map((place, at) =>
      circle(place, 2.5, {
        fill: stations[at].isAssumed ? 'paper' : 'fault',
        stroke: 'fault',
        title: lengthText(stations[at].throw, units.verticalUnit),
      }),
    ),
  ])
}
