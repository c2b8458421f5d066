import type { Point2 } from '../geometry/points.ts'
import { TEXT_SIZE, type Mark, type TextMark } from './drawing.ts'
import { label } from './marks.ts'

/** Helvetica's widths, as shares of the size: near enough to lay out labels with no font at hand. */
const WIDTHS: [RegExp, number][] = [
  [/[ijlftrI .,:;'!|/()[\]-]/, 0.3],
  [/[mwMW%@]/, 0.87],
  [/\p{Lu}/u, 0.71],
  [/[\u2e80-\uffff]/, 1],
]

export function textWidth(text: string, size = TEXT_SIZE): number {
  let width = 0
  for (const character of text) width += WIDTHS.find(([shape]) => shape.test(character))?.[1] ?? 0.556
  return width * size
}

/** The text, cut short with an ellipsis where it is too wide. */
export function fitText(text: string, width: number, size = TEXT_SIZE): string {
  if (textWidth(text, size) <= width) return text
  let kept = ''
  for (const character of text) {
    if (textWidth(`${kept}${character}…`, size) > width) break
    kept += character
  }
  return `${kept.trimEnd()}…`
}

export const LEADING = 1.35

/** Breaks between words. With `mostLines`, the last line takes the rest and is cut short. */
export function wrapText(text: string, width: number, size: number, mostLines = Infinity): string[] {
  const lines: string[] = []
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const joined = `${lines.at(-1)} ${word}`
    if (lines.length > 0 && (lines.length >= mostLines || textWidth(joined, size) <= width))
      lines[lines.length - 1] = joined
    else lines.push(word)
  }
  return lines.map((line) => fitText(line, width, size))
}

/** `at` is the top left corner. */
export function textLines(
  [x, y]: Point2,
  lines: string[],
  look: Omit<TextMark, 'kind' | 'at' | 'text'> & { size: number },
): Mark[] {
  return lines.map((line, index) => label([x, y + (index + 0.5) * LEADING * look.size], line, look))
}
