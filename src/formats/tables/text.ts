import { isAscii } from 'node:buffer'
import { chardet } from 'jschardet'
import { note, UserError, type Note } from '../../common/notes.ts'
import { inQuotes } from '../../common/text.ts'
import { assertWithinLimits } from './sheet.ts'

/** Unicode and the code pages that Windows saves in, by the detector's name and the decoder's. */
const ENCODINGS = new Map([
  ['utf-8', 'utf-8'],
  ['utf-16', 'utf-16'],
  ...[1250, 1251, 1252, 1253, 1254].map((page) => [`windows-${page}`, `windows-${page}`] as const),
  ['gb18030', 'gb18030'],
  ['big5', 'big5'],
  ['cp932', 'shift_jis'],
  ['cp949', 'euc-kr'],
])

export function countOf(mark: string, text: string, from = 0, to = text.length): number {
  let count = 0
  for (let at = text.indexOf(mark, from); at >= 0 && at < to; at = text.indexOf(mark, at + 1)) count++
  return count
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding)
  } catch (cause) {
    throw new UserError(
      'unknown-encoding',
      `There is no encoding "${encoding}". Some that there are: utf-8, windows-1250, windows-1251, gbk, big5, shift_jis.`,
      { cause },
    )
  }
}

function remarkOnEncoding(encoding: string, text: string): Note[] {
  const labels = new Set<string>()
  for (const [label] of text.matchAll(/[\w ]{0,12}[^\0-\x7f][^,;|"\t\n]{0,20}/g))
    if (labels.add(label.trim()).size === 5) break
  if (labels.size === 0) return []
  const fixes = [{ when: 'If that is garbled', input: { encoding: null } }]
  return [
    note('encoding', `It is not in Unicode, and was read as ${encoding}, which gives ${inQuotes([...labels])}.`, {
      values: { encoding },
      fixes,
    }),
  ]
}

/** A file's text, with every line ended by \n. */
export function readText(file: string, bytes: Uint8Array, encoding?: string): { text: string; remarks: Note[] } {
  // A log's only accent may be on its last line, but the detector is slow on files that have none.
  const maxBytes = isAscii(bytes) ? 1000 : bytes.length + 1
  const label = encoding ?? chardet.detect(bytes, { includeEncodings: [...ENCODINGS.keys()], maxBytes }).encoding
  if (label === null)
    throw new UserError('not-text', `${file} is not text. Save it as CSV or XLSX.`, {
      fixes: [{ when: 'If it is text', input: { encoding: null } }],
    })
  const decoder = decoderFor(ENCODINGS.get(label.toLowerCase()) ?? label)
  const text = decoder.decode(bytes).replace(/\r\r?\n|\r/g, '\n')
  assertWithinLimits(file, countOf('\n', text), 0)
  return { text, remarks: decoder.encoding.startsWith('utf') ? [] : remarkOnEncoding(decoder.encoding, text) }
}
