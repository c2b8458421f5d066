import type { SheetCell } from './sheet.ts'

export type DecimalMark = 'point' | 'comma'

const NO_VALUE = /^(|-+|–|—|\.|\?|null|nan|none|n\.?\/?a\.?|#n\/a|<null>|\\n)$/i
const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i
/** 1,234 or 1.234: the mark may be decimal, or may part the thousands. */
const EITHER_WAY = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/
const GROUPED: Record<DecimalMark, RegExp> = {
  point: /^[-+]?[1-9]\d{0,2}((,\d{2,3})*,\d{3}|([\s'’]\d{3})+)(\.\d*)?$/,
  comma: /^[-+]?[1-9]\d{0,2}([.\s'’]\d{3})+(,\d*)?$/,
}

export function isBlank(cell: SheetCell | undefined): boolean {
  return cell === undefined || (typeof cell === 'string' && NO_VALUE.test(cell))
}

/** Full-width digits become plain ones, and (5), 5- and −5 become -5. */
function respelled(written: string): string {
  return written
    .normalize('NFKC')
    .replace(/^[−–]/, '-')
    .replace(/^\(([\d.,\s]+)\)$|^([\d.,\s]+)-$/, '-$1$2')
}

/** NaN where the text is no number when written with this mark. */
export function parseNumber(written: string, mark: DecimalMark): number {
  if (mark === 'point' && PLAIN.test(written)) return Number(written)
  let text = respelled(written)
  if (GROUPED[mark].test(text)) text = text.replace(mark === 'point' ? /[,\s'’]/g : /[.\s'’]/g, '')
  if (mark === 'comma') text = text.includes('.') ? '' : text.replace(',', '.')
  return PLAIN.test(text) ? Number(text) : NaN
}

export function readsEitherWay(text: string): boolean {
  return EITHER_WAY.test(PLAIN.test(text) ? text : respelled(text))
}

/** Where only one decimal mark makes a number of the cell, that mark. */
export function markShownBy(cell: SheetCell | undefined): DecimalMark | undefined {
  if (typeof cell !== 'string') return undefined
  const [point, comma] = [parseNumber(cell, 'point'), parseNumber(cell, 'comma')].map(Number.isFinite)
  return point === comma ? undefined : point ? 'point' : 'comma'
}

/** The cell's number with whichever mark makes it one, for judging what a column holds. */
export function roughNumber(cell: SheetCell | undefined = ''): number {
  if (typeof cell === 'number') return cell
  const value = parseNumber(cell, 'point')
  return Number.isNaN(value) ? parseNumber(cell, 'comma') : value
}

export function isNumeric(cell: SheetCell | undefined): boolean {
  return Number.isFinite(roughNumber(cell))
}
