// A first set of rules, from the loggers' tags and weathering grades.
import { greatest, median, sort } from 'd3-array'
import { toFigures } from '../common/rounding.ts'
import { plainKey } from '../common/words.ts'
import { tagReader } from './descriptions.ts'
import type { LoggedInterval, OtherLog } from './records.ts'
import { rangeOfValue, type UnitRule } from './unit-rules.ts'

/** Rockhead is commonly taken where five metres of Grade III or better begin. */
const ROCK = { metres: 5, grade: 'III' }
const MOST_UNITS = 40

function gradeRules(logs: OtherLog[], metre: number): UnitRule[] {
  const graded = logs.filter(
    ({ log, value }) => /weath|grade|decomp/i.test(log) && /^(grade )?[IV]/i.test(value) && rangeOfValue(value)[0] > 0,
  )
  const of = greatest(
    Map.groupBy(graded, ({ log }) => log),
    ([, rows]) => rows.length,
  )?.[0]
  if (of === undefined) return []
  return [
    {
      sets: 'stratum',
      name: 'Rock',
      when: [{ of, test: '<=', value: ROCK.grade }],
      run: toFigures(ROCK.metres * metre),
      onward: true,
    },
    { sets: 'stratum', name: 'Weathered rock', when: [{ of, test: '?', value: '' }], onward: true },
  ]
}

/** `metre` is the length of one in the unit of depth. Units come from the shallowest down. */
export function proposeRules(intervals: LoggedInterval[], logs: OtherLog[], metre: number): UnitRule[] {
  const [tagsIn, graded] = [tagReader(), gradeRules(logs, metre)]
  const tagged = intervals.flatMap(({ description, from }) => tagsIn(description ?? '').map((tag) => ({ tag, from })))
  // "Marine Deposit" and "Marine Deposits" are one, as are "London Clay" and "London Clay Formation".
  const alike = Map.groupBy(tagged, ({ tag }) => plainKey(tag.replace(/ (Formation|Fm)$/, '')).replace(/s$/, ''))
  const commonest = sort(alike.values(), ({ length }) => -length).slice(0, MOST_UNITS)
  const byTag = sort(commonest, (uses) => median(uses, ({ from }) => from)).map((uses): UnitRule => {
    const spellings = sort(
      Map.groupBy(uses, ({ tag }) => tag),
      ([, own]) => -own.length,
    ).map(([tag]) => tag)
    return { sets: 'stratum', name: spellings[0], when: [{ of: 'tag', test: '=', value: spellings.join('|') }] }
  })
  if (byTag.length === 0) return graded
  const fill = byTag.find(({ name }) => /^(made ground|fill)$/i.test(name ?? ''))?.name ?? 'Made Ground'
  const placed = [
    ['Made ground', fill],
    ['Topsoil', 'Topsoil'],
  ]
    .filter(([lithology]) =>
      intervals.some((row) => row.lithology === lithology && tagsIn(row.description ?? '').length === 0),
    )
    .map(([value, name]): UnitRule => ({ sets: 'stratum', name, when: [{ of: 'lithology', test: '=', value }] }))
  // Where only the fill is tagged, the natural ground below it must not continue it.
  const isWhole = tagged.length > intervals.length / 3 && byTag.some(({ name }) => name !== fill && name !== 'Topsoil')
  // A rule must not make a twin of a stratum that the logs name already, such as "[MADE GROUND]".
  const logged = new Map(
    [...new Set(intervals.flatMap(({ stratum }) => stratum ?? []))].map((name) => [plainKey(name), name]),
  )
  return [
    ...graded,
    ...[...byTag, ...placed].map((rule) => ({ ...rule, name: logged.get(plainKey(rule.name ?? '')) ?? rule.name })),
    ...(isWhole ? [{ sets: 'stratum', name: null, when: [] } satisfies UnitRule] : []),
  ]
}
