import { formatCount } from '../../common/text.ts'
import { unitLabel, type LengthUnit } from '../../common/units.ts'
import type { ImageLayer } from '../../layers/layer.ts'
import type { Box, Drawing, Mark } from '../drawing.ts'
import { extentShown, gridLines, roundLength, toScreen, type Frame } from '../map/frame.ts'
import { placeLabels } from '../map/labels.ts'
import { group, label, rectangle, segment, northArrow } from '../marks.ts'
import { textWidth } from '../text.ts'
import { layerMarks, type PrintedLayer } from './map-layers.ts'

/** The room around the neat line, for the grid's figures. */
export const MAP_MARGIN = 14

/** The height of the corner that the scale bar covers. */
export const BAR_ROOM = 44

const GRID_PIXELS = 260
const LONGEST_BAR_PIXELS = 200
const BAR_STEPS = 4
const SIZE = 9

function grid(frame: Frame): { lines: Mark[]; figures: Mark[] } {
  const step = roundLength(GRID_PIXELS * frame.resolution)
  const [west, south, east, north] = extentShown(frame)
  const eastings = gridLines(west, east, step).map((value) => [value, toScreen(frame, [value, 0])[0]])
  const northings = gridLines(south, north, step).map((value) => [value, toScreen(frame, [0, value])[1]])
  // A figure too near a corner would run over the sheet's border.
  const fitsIn =
    (length: number) =>
    ([value, middle]: number[]): boolean =>
      Math.min(middle, length - middle) >= textWidth(`${value} N`, SIZE) / 2
  const pen = { stroke: '#9aa3ab', strokeWidth: 0.4 }
  const look = { size: SIZE, anchor: 'middle', fill: 'muted' } as const
  return {
    lines: [
      ...eastings.map(([, x]) => segment([x, 0], [x, frame.height], pen)),
      ...northings.map(([, y]) => segment([0, y], [frame.width, y], pen)),
    ],
    figures: [
      ...eastings.filter(fitsIn(frame.width)).map(([value, x]) => label([x, -MAP_MARGIN / 2], `${value} E`, look)),
      ...northings
        .filter(fitsIn(frame.height))
        .map(([value, y]) => label([-MAP_MARGIN / 2, y], `${value} N`, { ...look, angle: -90 })),
    ],
  }
}

/** The arrow points to grid north. */
function scaleBar(frame: Frame, unit: LengthUnit | null): { box: Box; marks: Mark[] } {
  const length = roundLength(LONGEST_BAR_PIXELS * frame.resolution)
  const width = length / frame.resolution
  const box = { x: 0, y: frame.height - BAR_ROOM, width: width + 70, height: BAR_ROOM }
  const [x, y] = [38, frame.height - 16]
  const steps = Array.from({ length: BAR_STEPS }, (_, step) =>
    rectangle(
      { x: x + (step * width) / BAR_STEPS, y, width: width / BAR_STEPS, height: 5 },
      { fill: step % 2 ? 'paper' : 'ink', stroke: 'ink', strokeWidth: 0.5 },
    ),
  )

  const look = { size: SIZE, anchor: 'middle' } as const
  return {
    box,
    marks: [
      rectangle(box, { fill: 'paper', opacity: 0.85 }),
      northArrow([17, y - 10], 19),
      label([17, y - 17], 'N', { ...look, bold: true }),
      ...steps,
      label([x, y - 8], '0', look),
      label([x + width, y - 8], `${formatCount(length)} ${unitLabel(unit) || 'units'}`, look),
    ],
  }
}

/** `layers` run from the top down. Backdrops are PNG files, which only the caller can decode. */
export function drawMap(
  layers: PrintedLayer[],
  frame: Frame,
  unit: LengthUnit | null,
  backdrops: Map<ImageLayer, Mark>,
): Drawing {
  const neat = { x: 0, y: 0, width: frame.width, height: frame.height }
  const body = layers
    .toReversed()
    .map(({ title, layer, opacity }) =>
      layer.kind === 'image'
        ? group([backdrops.get(layer) ?? []].flat(), { name: title, opacity })
        : group(layerMarks(layer, frame), { name: title, opacity: opacity ?? layer.style?.opacity }),
    )
  const { lines, figures } = grid(frame)
  const bar = scaleBar(frame, unit)
  const labelled = layers.flatMap(({ layer, labels = true }) => (labels && layer.kind === 'features' ? [layer] : []))
  const taken = [bar.box.x, bar.box.y, bar.box.width, bar.box.height] as const
  const names = placeLabels(labelled, frame, [[...taken]], (text) => textWidth(text, SIZE)).map(
    ({ text, bold, at, angle }) => label(at, text, { size: SIZE, bold, angle, anchor: 'middle', halo: true }),
  )
  const marks = [
    group([...body, group(lines, { name: 'Grid' }), group(names, { name: 'Labels' })], { clip: neat }),
    group(bar.marks, { name: 'Scale bar' }),
    group([rectangle(neat, { stroke: 'ink', strokeWidth: 0.7 }), ...figures], { name: 'Frame' }),
  ]
  return {
    width: frame.width + MAP_MARGIN,
    height: frame.height + MAP_MARGIN,
    marks: [group(marks, { offset: [MAP_MARGIN, MAP_MARGIN] })],
  }
}
