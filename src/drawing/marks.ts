import { cornersOfExtent } from '../geometry/extent.ts'
import { pairsOf, type Point2 } from '../geometry/points.ts'
import type { Box, CircleMark, GroupMark, Look, Mark, PathMark, TextMark } from './drawing.ts'

export function line(points: Point2[], look: Look = {}): PathMark {
  return { kind: 'path', paths: [points], stroke: 'ink', ...look }
}

export function segment(from: Point2, to: Point2, look?: Look): PathMark {
  return line([from, to], look)
}

export function polygon(ring: Point2[], look: Look): PathMark {
  return { kind: 'path', paths: [ring], closed: true, ...look }
}

export function rectangle({ x, y, width, height }: Box, look: Look): PathMark {
  return polygon(cornersOfExtent([x, y, x + width, y + height]), look)
}

export function circle(at: Point2, radius: number, look: Look): CircleMark {
  return { kind: 'circle', at, radius, ...look }
}

export function label(at: Point2, text: string, options: Omit<TextMark, 'kind' | 'at' | 'text'> = {}): TextMark {
  return { kind: 'text', at, text, ...options }
}

export function group(marks: Mark[], options: Omit<GroupMark, 'kind' | 'marks'> = {}): GroupMark {
  return { kind: 'group', marks, ...options }
}

/** The `d` of an SVG path, to a hundredth of a pixel. */
export function pathData({ paths, closed }: Pick<PathMark, 'paths' | 'closed'>): string {
  const rounded = ([x, y]: Point2): string => `${Math.round(x * 100) / 100} ${Math.round(y * 100) / 100}`
  return paths.map((path) => (path.length > 0 ? `M${path.map(rounded).join('L')}${closed ? 'Z' : ''}` : '')).join('')
}

/** A triangle with its tip at `tip`, pointing down by `height`, or up where that is negative. */
export function arrowhead([x, y]: Point2, halfWidth: number, height: number, look: Look): PathMark {
  return polygon(pairsOf([x, y, x - halfWidth, y - height, x + halfWidth, y - height]), look)
}

export function northArrow([x, y]: Point2, height: number): PathMark {
  const [half, foot] = [0.31 * height, y + height]
  return polygon(pairsOf([x, y, x + half, foot, x, y + 0.75 * height, x - half, foot]), { fill: 'ink' })
}
