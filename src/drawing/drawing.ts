// A picture as plain data, so that the screen, SVG, PDF, PNG and DXF all show the same thing.
// Lengths are CSS pixels (96 to the inch), from the top left corner, with y running down.
import type { Point2 } from '../geometry/points.ts'
import type { Colour } from '../layers/style.ts'
import type { PatternName } from './patterns.ts'

/** Paints that follow the theme. Print takes the light one. */
export const THEME_PAINTS = {
  ink: { light: '#1d2329', dark: '#e5e8ea' },
  muted: { light: '#59626b', dark: '#a3adb5' },
  faint: { light: '#dfdfdb', dark: '#31373d' },
  paper: { light: '#ffffff', dark: '#15181b' },
  accent: { light: '#0b6b78', dark: '#62c4cf' },
  /** What is selected. */
  highlight: { light: '#e6007e', dark: '#ff5cb3' },
  fault: { light: '#c8102e', dark: '#ff6b6b' },
} as const

export type ThemePaint = keyof typeof THEME_PAINTS
export type Paint = ThemePaint | (Colour & {})

export function isThemePaint(paint: Paint): paint is ThemePaint {
  return Object.hasOwn(THEME_PAINTS, paint)
}

export interface Box {
  x: number
  y: number
  width: number
  height: number
}

/** What is left out is not drawn. A stroke is 1 wide unless stated, with round joins. */
export interface Look {
  fill?: Paint
  /** Laid over the fill in `patternInk(fill)`. */
  pattern?: PatternName
  stroke?: Paint
  strokeWidth?: number
  dash?: number[]
  opacity?: number
  /** Shown under the pointer. */
  title?: string
}

/** Closed paths fill by the even-odd rule, so a ring inside another is a hole. */
export interface PathMark extends Look {
  kind: 'path'
  paths: Point2[][]
  closed?: boolean
}

export interface CircleMark extends Look {
  kind: 'circle'
  at: Point2
  radius: number
}

export const TEXT_SIZE = 11

/** From the middle of a line of text down to its baseline, as a share of its size. */
export const BASELINE_DROP = 0.35

/** One line of Helvetica, in ink unless stated. `at` is half-way up its capitals. */
export interface TextMark {
  kind: 'text'
  at: Point2
  text: string
  size?: number
  anchor?: 'start' | 'middle' | 'end'
  /** Degrees clockwise about `at`. */
  angle?: number
  bold?: boolean
  fill?: Paint
  /** Edged with paper, to stay readable over other marks. */
  halo?: boolean
}

/** Rows run from the top. */
export interface Pixels {
  columns: number
  rows: number
  rgba: Uint8Array
}

/** Stretched over its box without smoothing. */
export interface ImageMark extends Pixels {
  kind: 'image'
  box: Box
}

export interface GroupMark {
  kind: 'group'
  marks: Mark[]
  /** The layer in a CAD file. */
  name?: string
  /** What a click on the group picks, such as a hole's ID. */
  pick?: string
  offset?: Point2
  /** In the same coordinates as `marks`. */
  clip?: Box
  opacity?: number
}

export type Mark = PathMark | CircleMark | TextMark | ImageMark | GroupMark

/** Later marks cover earlier ones. */
export interface Drawing {
  width: number
  height: number
  marks: Mark[]
}
