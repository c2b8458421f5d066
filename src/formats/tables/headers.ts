import { METRES_PER } from '../../common/units.ts'
import { plainKey, wordsOf } from '../../common/words.ts'

/** In metres. */
const LENGTHS: [RegExp, number][] = [
  [/^(us(survey)?(ft|feet|foot)|ftus|footus)/, METRES_PER['us-ft']],
  [/^(ft|feet|foot|pies|pieds)/, METRES_PER.ft],
  [/^(cm|centimet(er|re)s?)$/, 0.01],
  [/^(mm|millimet(er|re)s?)$/, 0.001],
  [/^(km|kilomet(er|re)s?)$/, 1000],
  [/^(m|м|met(er|re|ro|ri)s?)(b?gl|bgs|a?od|a?m?sl|ahd|pd|rl|nap|nn|nhn|ngf|npm|snm|[enх])?$/, 1],
]

const DATUM_WORD = 'aod|odn|asl|a?msl|ahd|nap|nhn|ngf|npm|snm|navd(88)?'
const ABOVE_DATUM = new RegExp(`(^| )(m|ft)?(${DATUM_WORD}|od|pd|rl)( |$)`)
const UNIT_WORD = new RegExp(
  `^(m|ft|ftus|usft|cm|feet|met(er|re|ro)s?|deg|degrees?|dd|(m|ft)?(bgl|bgs|${DATUM_WORD})|mod|mpd|mrl)$`,
)

/** The length in metres of the unit that this text names. */
export function metresOfUnit(unit: string): number | undefined {
  const words = wordsOf(unit)
  return LENGTHS.find(([pattern]) => pattern.test(words.join('')) || pattern.test(words[0] ?? ''))?.[1]
}

/** "Top depth (m bgl)" has the name `topdepth` and the unit `m bgl`. */
export function splitHeader(header: string, unitBelow = ''): { name: string; unit: string } {
  const brackets = /[([]([^)\]]*)[)\]]/g
  const inside = [...header.matchAll(brackets)].map((match) => match[1])
  const words = wordsOf(header.replace(brackets, ' ').replace(/(?<![a-z])m[ _]od\b/i, 'mod'))
  while (words.length > 1 && UNIT_WORD.test(words[words.length - 1])) inside.unshift(words.pop() as string)
  const unit = unitBelow || inside.join(' ')
  const name = words.join('') || plainKey(header)
  const isLevel =
    /^(top|base|bottom|from|to|(ground)?water(level|table)?)$/.test(name) && ABOVE_DATUM.test(wordsOf(unit).join(' '))
  return { name: isLevel ? `${name}elevation` : name, unit }
}
