// The legend as it stands beside a picture.
import { sum } from 'd3-array'
import { toFigures } from '../../common/rounding.ts'
import type { Colour, Colouring } from '../../layers/style.ts'
import type { RockClass } from '../../layers/voxels.ts'
import { isLogarithmic } from '../cell-column.ts'
import type { Drawing, Look, Mark } from '../drawing.ts'
import { group, label, rectangle, segment } from '../marks.ts'
import { fitText, textWidth } from '../text.ts'
import { UNLABELLED_COLOUR, type Legend, type RockColouring } from './legend.ts'
import { ENTROPY_STOPS, PROPERTY_STOPS, rampColour } from './palette.ts'

export const SWATCH = { x: 0, y: 0, width: 21, height: 14 }
export const PATTERN_BACKGROUND: Colour = '#f4f4f1'
const ROW_HEIGHT = 18
const SIZE = 10.5
const GAP = 9
const NARROW = 360
const LONGEST_INDENT = 70
const RAMP = { width: 120, steps: 24 }

/** Its marks are drawn from the top left corner of a `SWATCH`. */
export interface KeyItem {
  marks: Mark[]
  width: number
}

export interface KeyGroup {
  title: string
  items: KeyItem[]
}

export function symbolItem(symbol: Mark, name: string): KeyItem {
  const text = fitText(name, 190, SIZE)
  return {
    marks: [symbol, label([SWATCH.width + 4, SWATCH.height / 2], text, { size: SIZE })],
    width: SWATCH.width + 4 + textWidth(text, SIZE),
  }
}

export function swatch(look: Look): Mark {
  return rectangle(SWATCH, { stroke: 'muted', strokeWidth: 0.5, ...look })
}

export function rampItem(stops: Colour[], low: string, high: string): KeyItem {
  const [start, step] = [textWidth(low, SIZE) + 5, RAMP.width / RAMP.steps]
  // Each band runs to the end, under the next, so that no seam shows.
  const bands = Array.from({ length: RAMP.steps }, (_, band) =>
    rectangle(
      { x: start + band * step, y: 2, width: RAMP.width - band * step, height: SWATCH.height - 4 },
      { fill: rampColour(stops, band / (RAMP.steps - 1)) },
    ),
  )
  const ends = [
    label([0, SWATCH.height / 2], low, { size: SIZE }),
    label([start + RAMP.width + 5, SWATCH.height / 2], high, { size: SIZE }),
  ]
  return { marks: [...bands, ...ends], width: start + RAMP.width + 5 + textWidth(high, SIZE) }
}

export function entropyKey(): KeyGroup {
  return { title: 'Entropy', items: [rampItem(ENTROPY_STOPS, '0, sure', '1, the least sure cell')] }
}

function rangeItem(stops: Colour[], range: [low: number, high: number], note = ''): KeyItem {
  const [low, high] = range.map((value) => String(toFigures(value)))
  return rampItem(stops, low, high + note)
}

export function propertyKey({ name, range }: { name: string; range: [low: number, high: number] }): KeyGroup {
  const middle = toFigures(Math.sqrt(range[0] * range[1]), 2)
  const ramp = rangeItem(PROPERTY_STOPS, range, isLogarithmic(range) ? ` (log scale, ${middle} half-way)` : '')
  return {
    title: fitText(name, 150),
    items: [ramp, symbolItem(swatch({ fill: UNLABELLED_COLOUR }), 'Not measured near')],
  }
}

/** The key to a layer's colours. */
export function colouringKey(title: string, colouring: Colouring): KeyGroup {
  if (colouring.kind === 'ramp') return { title, items: [rangeItem(colouring.stops, colouring.range)] }
  const classes = colouring.kind === 'classes' ? colouring.classes : [{ label: '', colour: colouring.colour }]
  return { title, items: classes.map(({ label: name, colour }) => symbolItem(swatch({ fill: colour }), name)) }
}

/** The strata and lithologies that occur among `shown`. */
export function rockKey(legend: Legend, shown: RockClass[], by: RockColouring): KeyGroup[] {
  const keysOf = <Key extends { name: string }>(keys: Key[], kind: keyof RockClass): Key[] =>
    keys.filter(({ name }) => shown.some((rock) => rock[kind] === name))
  const byLithology = legend.strata.length === 0 || (by === 'lithology' && legend.lithologies.length > 0)
  const strata = keysOf(legend.strata, 'stratum').map(({ name, colour }) => symbolItem(swatch({ fill: colour }), name))
  const lithologies = keysOf(legend.lithologies, 'lithology').map(({ name, colour, pattern }) =>
    symbolItem(swatch({ fill: byLithology ? colour : PATTERN_BACKGROUND, pattern }), name),
  )
  const hasLabels = legend.strata.length + legend.lithologies.length > 0
  if (hasLabels && shown.some((rock) => rock[byLithology ? 'lithology' : 'stratum'] === null)) {
    const coloured = byLithology ? lithologies : strata
    coloured.push(symbolItem(swatch({ fill: UNLABELLED_COLOUR }), 'Unlabelled'))
  }
  return [
    { title: 'Strata', items: byLithology ? [] : strata },
    { title: 'Lithologies', items: by === 'stratum' && !byLithology ? [] : lithologies },
  ]
}

/** A group shares a row where it fits whole. Otherwise its items wrap beside its title or, in a narrow key, under it. */
export function drawKey(groups: KeyGroup[], width: number): Drawing {
  const filled = groups.filter(({ items }) => items.length > 0)
  const titleWidth = ({ title }: KeyGroup): number => 1.1 * textWidth(title, SIZE) + GAP
  const indent = width < NARROW ? 0 : Math.min(LONGEST_INDENT, Math.max(...filled.map(titleWidth)))
  const marks: Mark[] = []
  let [x, y] = [Infinity, -ROW_HEIGHT]
  for (const each of filled) {
    const shares = indent > 0 && x + GAP + titleWidth(each) + sum(each.items, (item) => item.width + GAP) <= width
    if (!shares) y += ROW_HEIGHT + 2
    marks.push(label([shares ? x + GAP : 0, y + SWATCH.height / 2], each.title, { bold: true, size: SIZE }))
    x = shares ? x + GAP + titleWidth(each) : indent && Math.max(indent, titleWidth(each))
    if (indent === 0) y += ROW_HEIGHT
    for (const item of each.items) {
      if (x > indent && x + item.width > width) [x, y] = [indent, y + ROW_HEIGHT]
      marks.push(group(item.marks, { offset: [x + 0.5, y] }))
      x += item.width + GAP
    }
  }
  return { width, height: Math.max(0, y + SWATCH.height + 1), marks: [group(marks, { name: 'Legend' })] }
}

export function strokeSymbol(look: Look): Mark {
  return segment([0, SWATCH.height / 2], [SWATCH.width, SWATCH.height / 2], look)
}
