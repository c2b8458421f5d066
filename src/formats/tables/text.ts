import { chardet } from 'jschardet'
import { UserError } from '../../common/notes.ts'
import { assertWithinLimits } from './sheet.ts'

/** Short labels are too little to tell the other code pages apart, so those are for the user to name. */
const USUAL_ENCODINGS: string[] = ['utf-8', 'cp1252', 'utf-16']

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

/** A file's text, with every line ended by \n. */
export function readText(file: string, bytes: Uint8Array, encoding?: string): string {
  // A log's only accent may be on its last line.
  const label =
    encoding ?? chardet.detect(bytes, { includeEncodings: USUAL_ENCODINGS, maxBytes: bytes.length + 1 }).encoding
  if (label === null)
    throw new UserError('not-text', `${file} is not text. Save it as CSV or XLSX.`, {
      fixes: [{ when: 'If it is text', input: { encoding: null } }],
    })
  const text = decoderFor(label)
    .decode(bytes)
    .replace(/\r\r?\n|\r/g, '\n')
  assertWithinLimits(file, countOf('\n', text), 0)
  return text
}
