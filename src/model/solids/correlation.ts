// Joins the contacts of two neighbouring profiles, as a geologist correlates two logs. Contacts that have no
// partner end half-way between them, where a bed pinches out or meets another.
import { clamp } from '../../common/clamp.ts'
import { AIR, BENEATH, unitAt, type UnitProfile } from './profile.ts'

export interface Correlation {
  /** Where contacts cross the line half-way between the profiles, from the top down. */
  levels: number[]
  /** For each contact of the left profile and of the right, its place in `levels`. */
  crossings: [left: number[], right: number[]]
  /** By a contact of the left profile, that of the right to which it runs straight. */
  straight: Map<number, number>
}

/** A stretch of contact. Seen with the left profile on the left, `above` is on one's left hand going along it. */
export interface ContactLine {
  from: number
  to: number
  above: number
  below: number
}

type Pair = [left: number, right: number]

/** The beds that are one, in order. A bed may join two on the other side, as it does around a lens. */
function matchedBeds(left: UnitProfile, right: UnitProfile): Pair[] {
  if (left.units.length === right.units.length && left.units.every((unit, at) => unit === right.units[at]))
    return left.units.map((_, at) => [at, at])
  const pairs = left.units.flatMap((unit, i) =>
    right.units.flatMap((other, j): Pair[] => (unit === other ? [[i, j]] : [])),
  )
  const overlaps = pairs.map(([i, j]) =>
    Math.max(0, Math.min(left.levels[i], right.levels[j]) - Math.max(left.levels[i + 1], right.levels[j + 1])),
  )
  const chains: { score: number; pairs: Pair[] }[] = []
  pairs.forEach(([i, j], at) => {
    let best = { score: 0, pairs: [] as Pair[] }
    chains.forEach((chain, before) => {
      const [h, k] = pairs[before]
      const follows = (h < i && k < j) || (h <= i && k <= j && overlaps[at] > 0 && overlaps[before] > 0)
      if (follows && chain.score > best.score) best = chain
    })
    chains.push({ score: best.score + 1 + overlaps[at], pairs: [...best.pairs, [i, j]] })
  })
  return chains.reduce((best, chain) => (chain.score > best.score ? chain : best), { score: 0, pairs: [] }).pairs
}

export function correlate(left: UnitProfile, right: UnitProfile): Correlation {
  const sides = [left, right]
  const joined: Correlation = { levels: [], crossings: [[], []], straight: new Map() }
  const matches: Pair[] = [[-1, -1], ...matchedBeds(left, right), [left.units.length, right.units.length]]
  for (let at = 1; at < matches.length; at++) {
    // The contacts between one match and the next. A bed that is in both matches has none.
    const [first, last] = [matches[at - 1].map((bed) => bed + 1), matches[at]]
    const spans = sides.map(({ levels }, side) => {
      if (first[side] <= last[side]) return [levels[first[side]], levels[last[side]]]
      const other = sides[1 - side].levels
      const level = clamp((other[first[1 - side]] + other[last[1 - side]]) / 2, levels[first[side]], levels[last[side]])
      return [level, level]
    })
    let [top, base] = [0, 1].map((end) => (spans[0][end] + spans[1][end]) / 2)
    const [above, below] = [unitAt(left, first[0] - 1), unitAt(left, last[0])]
    const between = sides.map(({ units }, side) => units.slice(first[side], last[side]))
    const beds = between.flat()
    const pinchesOut =
      between.some(({ length }) => length === 0) &&
      beds.every((unit, place) => beds.indexOf(unit) === place && unit !== above && unit !== below)
    if (pinchesOut) top = base = above === AIR ? top : below === BENEATH ? base : (top + base) / 2
    if (beds.length === 0) joined.straight.set(first[0], first[1])
    const crossings = sides.map(({ levels }, side) => {
      const [high, low] = spans[side]
      return levels.slice(first[side], last[side] + 1).map((level) => {
        const share = high > low ? (high - level) / (high - low) : Number(below === BENEATH)
        return Math.round(1e4 * (top + share * (base - top))) / 1e4
      })
    })
    for (const level of crossings.flat().sort((a, b) => b - a))
      if (!(level >= (joined.levels.at(-1) as number))) joined.levels.push(level)
    crossings.forEach((levels, side) =>
      joined.crossings[side].push(...levels.map((level) => joined.levels.findIndex((known) => known <= level))),
    )
  }
  return joined
}

/**
 * The contacts between two profiles whose levels are the vertices from `starts[0]` and `starts[1]` on. `halfWay` gives
 * the vertex of each of the correlation's levels. With `keepStraight`, a contact that runs straight has none.
 */
export function contactLines(
  sides: [UnitProfile, UnitProfile],
  { levels, crossings, straight }: Correlation,
  starts: Pair,
  halfWay: (level: number) => number,
  keepStraight: boolean,
): ContactLine[] {
  const lines: ContactLine[] = []
  const ends = new Set(straight.values())
  sides.forEach((profile, side) =>
    crossings[side].forEach((crossing, contact) => {
      const [own, above, below] = [starts[side] + contact, unitAt(profile, contact - 1), unitAt(profile, contact)]
      const partner = keepStraight && side === 0 ? straight.get(contact) : undefined
      if (side === 0)
        lines.push({ from: own, to: partner === undefined ? halfWay(crossing) : starts[1] + partner, above, below })
      else if (!keepStraight || !ends.has(contact)) lines.push({ from: halfWay(crossing), to: own, above, below })
    }),
  )
  for (let level = 0; level + 1 < levels.length; level++) {
    const [below, above] = sides.map(({ units }, side) => units[crossings[side].findLastIndex((at) => at <= level)])
    if (above !== below) lines.push({ from: halfWay(level), to: halfWay(level + 1), above, below })
  }
  return lines
}
