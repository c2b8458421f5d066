import { looseKey, wordsOf } from '../common/words.ts'

export interface CountedLabel {
  label: string
  count: number
}

/** Labels that are probably one, and the commonest of them. */
export interface SimilarLabels {
  into: string
  labels: string[]
}

/** Slips are sought only among this many of the commonest labels, since each is compared with each. */
const MOST_COMPARED = 1500
const SHORTEST_WITH_SLIP = 5
/** Real words that are one slip apart. */
const DISTINCT_WORDS =
  /^(silty?|salty?|shale|shell|scale|slate|marl|grave|dolomite|dolerite|diorite|dacite|granite|graphite|lignite|inner|upper|lower|north|south)$/

/** Whether one letter added, dropped, changed or swapped with its neighbour turns one word into the other. */
function isOneSlip(first: string, second: string): boolean {
  let at = 0
  while (at < first.length && first[at] === second[at]) at++
  const restsMatch = (a: number, b: number): boolean => first.slice(at + a) === second.slice(at + b)
  const isSwap = first[at] === second[at + 1] && first[at + 1] === second[at] && restsMatch(2, 2)
  return restsMatch(1, 1) || restsMatch(0, 1) || restsMatch(1, 0) || isSwap
}

/** "Sand A" and "Sand B" differ on purpose, as do codes such as SHNNu and SHNNl, and "silt" and "silty". */
function isMistyped(rare: string[], common: string[]): boolean {
  if (rare.length !== common.length) return false
  const differing = rare.flatMap((word, at) => (word === common[at] ? [] : [[word, common[at]]]))
  if (differing.length !== 1) return false
  const [[typed, meant]] = differing
  if (typed === `${meant}s` || meant === `${typed}s`) return Math.min(typed.length, meant.length) > 3
  const endsOnly = typed.slice(0, -1) === meant.slice(0, -1) || typed === `${meant}y` || meant === `${typed}y`
  const bothReal = DISTINCT_WORDS.test(typed) && DISTINCT_WORDS.test(meant)
  return (
    meant.length >= SHORTEST_WITH_SLIP && !/\d/.test(typed + meant) && !endsOnly && !bothReal && isOneSlip(typed, meant)
  )
}

export function nearDuplicates(labels: CountedLabel[]): SimilarLabels[] {
  const commonestFirst = labels.toSorted((a, b) => b.count - a.count)
  const groups = [...Map.groupBy(commonestFirst, ({ label }) => looseKey(label) || label).values()].map((group) => ({
    labels: group.map(({ label }) => label),
    words: wordsOf(group[0].label),
  }))
  const kept: typeof groups = []
  for (const [rank, group] of groups.entries()) {
    const meant = rank < MOST_COMPARED ? kept.find(({ words }) => isMistyped(group.words, words)) : undefined
    if (meant) meant.labels.push(...group.labels)
    else kept.push(group)
  }
  return kept
    .filter((group) => group.labels.length > 1)
    .map(({ labels: [into, ...others] }) => ({ into, labels: others }))
}
