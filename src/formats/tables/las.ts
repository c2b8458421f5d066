// The Log ASCII Standard, versions 1.2 and 2: the geophysical curves of one well.
import { range } from 'd3-array'
import { bareName } from '../../common/file-names.ts'
import { UserError } from '../../common/notes.ts'
import { counted } from '../../common/text.ts'
import { uniqueNamer } from '../writers/names.ts'
import { assertWithinLimits, type Row } from './sheet.ts'
import { headedTable, type Table } from './table.ts'

interface Item {
  mnemonic: string
  unit: string
  value: string
  description: string
}

export function isLas(text: string): boolean {
  return /^(\s*#.*\n)*\s*~V/i.test(text.slice(0, 5000))
}

/** The unit follows the first dot, and the description the last colon. */
function itemOf(line: string): Item | [] {
  const [, mnemonic, unit, value, description = ''] = /^([^.]+)\.([^\s:]*)(.*?)(?::([^:]*))?$/.exec(line) ?? []
  return mnemonic ? { mnemonic: mnemonic.trim(), unit, value: value.trim(), description: description.trim() } : []
}

export function lasTable(file: string, text: string): Table {
  const sections = new Map<string, Row[]>()
  let section: Row[] = []
  for (const [at, written] of text.split('\n').entries()) {
    const line = written.trim()
    if (line.startsWith('~')) sections.set(line.charAt(1).toUpperCase(), (section = []))
    else if (!/^(#|\p{Cc}*$)/u.test(line)) section.push({ line: at + 1, cells: [line] })
  }
  const items = (letter: string): Item[] => sections.get(letter)?.flatMap(({ cells }) => itemOf(String(cells[0]))) ?? []
  const find = (letter: string, name: string): Item | undefined =>
    items(letter).find(({ mnemonic }) => mnemonic.toUpperCase() === name)
  const version = Number(find('V', 'VERS')?.value)
  if (version >= 3) throw new UserError('unread-format', `${file} is LAS 3, which cannot be read. Save it as LAS 2.`)
  const curves = items('C')
  if (!/^(dept|md)/i.test(curves[0]?.mnemonic ?? ''))
    throw new UserError(
      'not-by-depth',
      `${file} is not logged against depth: its first curve is ${curves[0]?.mnemonic ?? 'missing'}.`,
    )
  const names = ['WELL', 'UWI', 'API'].flatMap((name) => find('W', name)?.[version < 2 ? 'description' : 'value'] || [])
  const [holeId, ...aliases] = [...names, bareName(file)]
  const [blank, isWrapped] = [Number(find('W', 'NULL')?.value), /^y/i.test(find('V', 'WRAP')?.value ?? '')]
  const rows: Row[] = []
  for (const { line, cells } of sections.get('A') ?? []) {
    const values = String(cells[0])
      .split(/\s+/)
      .map((word) => (Number(word) === blank ? '' : Number.isNaN(Number(word)) ? word : Number(word)))
    const last = rows.at(-1)
    if (isWrapped && last && last.cells.length <= curves.length) last.cells.push(...values)
    else rows.push({ line, cells: [holeId, ...values] })
    assertWithinLimits(file, rows.length, rows.length * curves.length)
  }
  const odd = rows.find(({ cells }) => cells.length !== curves.length + 1)
  if (odd)
    throw new UserError(
      'bad-row',
      `${file}, line ${odd.line}: it has ${counted(odd.cells.length - 1, 'value')} for ${counted(curves.length, 'curve')}.`,
    )
  const freeName = uniqueNamer()
  const units = curves.map(({ unit }, at) => (at === 0 ? unit.replace(/^f$/i, 'ft') : unit))
  const logged = rows.filter(({ cells }) => cells.some((cell, at) => at > 1 && cell !== ''))
  return {
    ...headedTable(
      { file, rows: logged },
      ['WELL', ...curves.map(({ mnemonic }) => freeName(mnemonic))],
      ['', ...units],
    ),
    layout: { kind: 'curves', columns: { hole_id: 0, depth: 1 }, properties: range(2, curves.length + 1) },
    aliases,
  }
}
