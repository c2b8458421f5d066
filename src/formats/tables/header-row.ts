// Tells a table's header and its row of units from the titles above and the data below.
import { mode } from 'd3-array'
import { FIELDS } from '../../boreholes/table-kinds.ts'
import { plainKey } from '../../common/words.ts'
import { metresOfUnit, splitHeader } from './headers.ts'
import { isNumeric } from './numbers.ts'
import type { SheetCell, Row, Sheet } from './sheet.ts'
import { matchField } from './vocabulary.ts'

function filledCount({ cells }: Row): number {
  return cells.filter((cell) => cell !== '').length
}

export function isComment({ cells }: Row): boolean {
  return /^(#|\/\/)/.test(String(cells[0]))
}

/** The row that names most fields or, failing that, a row of words at the head of the data; -1 for neither. */
export function findHeader(top: Row[], namedHeaders: string[]): number {
  const named = new Set(namedHeaders.map(plainKey))
  const namesField = (cell: SheetCell): boolean => {
    if (cell === '' || isNumeric(cell) || String(cell).length > 80) return false
    const { name } = splitHeader(String(cell))
    return named.has(plainKey(String(cell))) || FIELDS.some((field) => matchField(field, name))
  }
  const firstData = top.findIndex(({ cells }) => cells.length > 2 && cells.filter(isNumeric).length > cells.length / 2)
  const isWords = (row: Row): boolean => !row.cells.some(isNumeric)
  const scores: number[] = []
  for (const [index, row] of top.entries()) {
    // The search ends where the numbers start below a header, or a little further where there has been none.
    if ((!isWords(row) && scores.some((score) => score > 3)) || (firstData >= 0 && index > firstData + 5)) break
    scores.push(new Set(row.cells.filter(namesField)).size)
  }
  // A comment above the header may name the columns too.
  for (const [index, row] of top.entries())
    if (isComment(row) && scores[index + 1] > 2 && isWords(top[index + 1])) scores[index] = 0
  const best = Math.max(...scores)
  const at = scores.indexOf(best)
  // Under a merged "Depth", a second row names "From" and "To".
  if (best > 1 && scores[at + 1] > 1 && isWords(top[at + 1]) && top[at + 1].cells.includes('')) return at + 1
  if (best > 2 || (best === 2 && isWords(top[at]))) return at
  const width = mode(top.map(filledCount))
  const first = top.findIndex((row) => filledCount(row) >= width)
  return isWords(top[first]) ? first : -1
}

export function isUnitsRow({ cells }: Row): boolean {
  const isUnit = (cell: SheetCell): boolean =>
    metresOfUnit(String(cell)) !== undefined ||
    /^[([]?(°|deg(rees?)?|%|ppm|g\/t|[kM]Pa|units?)[)\]]?$/i.test(String(cell))
  return !cells.some(isNumeric) && cells.slice(1).some(isUnit)
}

export function headersOf({ rows, separator }: Sheet, at: number): string[] {
  const written = rows[at].cells.map(String)
  if (separator === ' ') {
    // White space parts a comment sign from the first name, and each unit from its own.
    return written
      .join('\n')
      .replace(/^(#|\/\/|%)\n/, '')
      .replace(/\n(?=[([])/g, ' ')
      .split('\n')
  }
  const above = at > 0 && filledCount(rows[at - 1]) > 1 ? rows[at - 1].cells.map(String) : []
  return written.map((header, column) => {
    const unit = /[([].*[)\]]/.exec(above[column] ?? '')?.[0] ?? ''
    return header ? `${header} ${metresOfUnit(unit) ? unit : ''}`.trim() : (above[column] ?? '')
  })
}
