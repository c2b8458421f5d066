// Groups the loggers' legend codes, of which there are hundreds, into lithologies.
import { capitalised } from '../common/text.ts'
import { principalMaterial } from './descriptions.ts'

/** The AGS list of legend codes: each lithology runs from its number up to the next. */
const STANDARD_CODES: [first: number, lithology: string | null][] = [
  [101, 'Topsoil'],
  [102, 'Made ground'],
  [106, null],
  [201, 'Clay'],
  [301, 'Silt'],
  [401, 'Sand'],
  [501, 'Gravel'],
  [601, 'Peat'],
  [701, 'Cobbles'],
  [730, 'Boulders'],
  [801, 'Mudstone'],
  [802, 'Siltstone'],
  [803, 'Sandstone'],
  [804, 'Limestone'],
  [805, 'Chalk'],
  [806, 'Coal'],
  [807, 'Breccia'],
  [808, 'Conglomerate'],
  [809, 'Igneous rock'],
  [812, 'Metamorphic rock'],
  [815, 'Pyroclastic rock'],
  [816, 'Evaporite'],
  [817, 'Shale'],
  [818, null],
]

const SAYS_NOTHING =
  /\b(no (recovery|core|legend|sample)|core loss|blank|undefined|unknown|not (known|recorded|logged))\b/i

/** The file's own description of a code comes before the standard list. Words of neither stand for themselves. */
export function lithologyOfCode(code: string, description: string | null): string | null {
  const isDescribed = description !== null && description !== code
  // AGS joins codes with a plus, the main one first.
  if (!isDescribed && /^[^+]+\+./.test(code)) return lithologyOfCode(code.split('+')[0].trim(), null)
  const words = description ?? code
  // "SILT/CLAY" leaves it to each interval's description to say which.
  if (new Set(words.split('/').flatMap((part) => principalMaterial(part) ?? [])).size > 1) return null
  const named = SAYS_NOTHING.test(words) ? null : principalMaterial(words)
  if (named) return named
  const standard = /^\d{3}$/.test(code) ? STANDARD_CODES.findLast(([first]) => first <= Number(code))?.[1] : null
  if (SAYS_NOTHING.test(words)) return /^undefined$/i.test(words) ? (standard ?? null) : null
  return isDescribed ? capitalised(words.toLowerCase()) : (standard ?? (/\p{L}/u.test(code) ? code : null))
}
