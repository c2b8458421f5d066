export function formatCount(count: number): string {
  return count.toLocaleString('en-GB')
}

/** "1 hole", "1,200 holes". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`
}

/** Lines up rows in columns, for a terminal. */
export function textTable(rows: (string | number)[][]): string {
  const cells = rows.map((row) => row.map(String))
  const widths = cells[0].map((_, column) => cells.reduce((most, row) => Math.max(most, row[column].length), 0))
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column])).join('  ')
  return cells.map((row) => line(row).trimEnd()).join('\n')
}

/** Three figures for a small number and two decimals for a large one, so a coordinate keeps its centimetres. */
export function formatNumber(value: number): string {
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2)))
}

export function formatValue(value: unknown): string {
  if (value === null || value === undefined || Number.isNaN(value)) return '–'
  if (typeof value === 'number') return formatNumber(value)
  if (typeof value === 'boolean') return value ? 'Yes' : 'No'
  if (Array.isArray(value)) return value.map(formatValue).join(', ')
  return typeof value === 'string' ? value : JSON.stringify(value)
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1)
}

export function inQuotes(names: string[]): string {
  return names.map((name) => `"${name}"`).join(', ')
}

/** "A, B and 3 more". */
export function someOf(names: string[], most: number): string {
  const rest = names.length - most
  return names.slice(0, most).join(', ') + (rest > 0 ? ` and ${formatCount(rest)} more` : '')
}

/** "dip_direction" and "gridSearch" as "Dip direction" and "Grid search". */
export function titleOf(name: string): string {
  // With no vowel, it is an abbreviation such as "svm".
  if (!/[aeiouy]/i.test(name)) return name.toUpperCase()
  return capitalised(name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/[_-]/g, ' '))
}

export function pointText([x, y]: number[]): string {
  return `${x.toFixed(0)} E ${y.toFixed(0)} N`
}

let collator: Intl.Collator | undefined

/** BH2 comes before BH10. */
export function naturalOrder(first: string, second: string): number {
  return (collator ??= new Intl.Collator('en', { numeric: true })).compare(first, second)
}

/** On one line, with plain spaces and none at the ends, and with each accented letter written one way. */
export function tidyText(text: string): string {
  if (!/[^ -~]/.test(text)) return text.trim()
  return text
    .replaceAll('\u200b', '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .normalize()
    .trim()
}
