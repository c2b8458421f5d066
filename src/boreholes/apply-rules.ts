// Cuts a log wherever a rule's answer may change, and gives each piece the first rule that takes it.
import { bisect, sort } from 'd3-array'
import { oncePerObject } from '../common/remembered.ts'
import { WIDEST_SEAM } from './contacts.ts'
import { tagReader } from './descriptions.ts'
import { positionAt, type HolePath } from './path.ts'
import type { Interval, LoggedInterval, OtherLog, Sample } from './records.ts'
import { LABEL_FIELDS } from './table-kinds.ts'
import { depthAtLevel } from './tops.ts'
import { rangeOfResult, rangeOfValue, type Condition, type UnitRule } from './unit-rules.ts'

/** What the rules may go by in one hole. */
export interface HoleEvidence {
  /** In order of depth. */
  intervals: LoggedInterval[]
  logs: OtherLog[]
  samples: Sample[]
  overrides: Interval[]
  path?: HolePath
}

export const BY_OVERRIDE = -1

export interface CodedPiece extends Interval {
  logged: LoggedInterval
  /** The index of the rule that set each label, `BY_OVERRIDE`, or undefined where it is as logged. */
  by: Partial<Record<UnitRule['sets'], number>>
}

type Check = (piece: CodedPiece, hole: HoleEvidence) => boolean

/** A bound passes only if every value that it allows would. */
function compares({ test, value }: Condition): (range: number[]) => boolean {
  const [limit] = rangeOfValue(value)
  return ([low, high]) => {
    if (test === '?') return !Number.isNaN(low)
    if (test === '=' || test === '!=')
      return test === '=' ? low === limit && high === limit : high < limit || low > limit
    return test === '<'
      ? high < limit
      : test === '<='
        ? high <= limit
        : test === '>'
          ? low > limit
          : test === '>=' && low >= limit
  }
}

/** Whole words in any case, where * stands for any letters. */
function matcher(condition: Condition): (texts: string[]) => boolean {
  const { test, value } = condition
  if (test === '?') return (texts) => texts.length > 0
  if (/[<>]/.test(test)) {
    const passes = compares(condition)
    return (texts) => texts.some((text) => passes(rangeOfValue(text)))
  }
  const choices = value
    .split('|')
    .map((choice) => RegExp.escape(choice.trim()).replace(/(\\\*)+/g, '\\p{L}*'))
    .join('|')
  const pattern = new RegExp(
    test.endsWith('~') ? `(?<![\\p{L}\\d])(?:${choices})(?![\\p{L}\\d])` : `^(?:${choices})$`,
    'iu',
  )
  return (texts) => texts.some((text) => pattern.test(text)) !== test.startsWith('!')
}

/** The middle result in the logged interval. */
function testedRange({ logged: { from, to } }: CodedPiece, samples: Sample[]): number[] {
  const ranges = samples.filter(({ depth }) => depth >= from && depth < to).map(rangeOfResult)
  const middle = (end: 0 | 1): number => {
    const ends = Float64Array.from(ranges, (range) => range[end]).sort()
    return (ends[(ends.length - 1) >> 1] + ends[ends.length >> 1]) / 2
  }
  return [middle(0), middle(1)]
}

function checkOf(condition: Condition, tagsIn: (description: string) => string[]): Check {
  const [field, matches, passes] = [condition.of.toLowerCase(), matcher(condition), compares(condition)]
  const middle = ({ from, to }: CodedPiece): number => (from + to) / 2
  if (field === 'depth') return (piece) => passes([middle(piece), middle(piece)])
  if (field === 'level')
    return (piece, { path }) => path !== undefined && passes(Array<number>(2).fill(positionAt(path, middle(piece))[2]))
  if (field === 'tag') return ({ logged }) => matches(tagsIn(logged.description ?? ''))
  const label = LABEL_FIELDS.find((name) => name === field)
  if (label) return ({ logged }) => matches(logged[label] === null ? [] : [logged[label]])
  const ownOf = oncePerObject(({ logs, samples }: HoleEvidence) => ({
    logs: logs.filter(({ log }) => log.toLowerCase() === field),
    samples: samples.filter(({ property }) => property.toLowerCase() === field),
  }))
  return (piece, hole) => {
    const { logs, samples } = ownOf(hole)
    if (logs.length === 0 && samples.length > 0) return passes(testedRange(piece, samples))
    return matches(
      logs
        .filter(({ from, to }) =>
          from === to ? from >= piece.from && from < piece.to : from < piece.to && to > piece.from,
        )
        .map(({ value }) => value),
    )
  }
}

function cut(hole: HoleEvidence, conditions: Condition[]): CodedPiece[] {
  const named = new Set(conditions.map(({ of }) => of.toLowerCase()))
  const depths = [
    ...hole.logs.filter(({ log, from, to }) => to > from && named.has(log.toLowerCase())),
    ...hole.overrides,
  ].flatMap(({ from, to }) => [from, to])
  for (const { of, value } of conditions) {
    if (/^depth$/i.test(of)) depths.push(Number(value))
    if (/^level$/i.test(of) && hole.path) depths.push(depthAtLevel(hole.path, Number(value)))
  }
  const cuts = sort(new Set(depths.filter(Number.isFinite)))
  const pieces: CodedPiece[] = []
  for (const logged of hole.intervals) {
    const { holeId, stratum, lithology } = logged
    for (let from = logged.from, next = bisect(cuts, from); from < logged.to; next++) {
      const to = Math.min(cuts[next] ?? Infinity, logged.to)
      pieces.push({ holeId, from, to, stratum, lithology, logged, by: {} })
      from = to
    }
  }
  return pieces
}

/** Of the pieces where a rule's conditions hold, those that its run takes. */
function inRuns(pieces: CodedPiece[], holds: boolean[], { run = 0, onward }: UnitRule): boolean[] {
  const taken = pieces.map(() => false)
  for (let first = 0, last = 0; first < pieces.length; first = ++last) {
    if (!holds[first]) continue
    while (holds[last + 1] && pieces[last + 1].from - pieces[last].to < WIDEST_SEAM) last++
    if (pieces[last].to - pieces[first].from < run - 1e-6) continue
    if (onward) return taken.fill(true, first)
    taken.fill(true, first, last + 1)
  }
  return taken
}

/** Conditions always go by what was logged, never by what another rule has set. */
export function ruleApplier(rules: UnitRule[]): (hole: HoleEvidence) => CodedPiece[] {
  const tagsIn = tagReader()
  const checks = rules.map(({ when }) => when.map((condition) => checkOf(condition, tagsIn)))
  const conditions = rules.flatMap(({ when }) => when)
  return (hole) => {
    const pieces = cut(hole, conditions)
    const holds = (rule: number, piece: CodedPiece): boolean => checks[rule].every((check) => check(piece, hole))
    const runs = rules.map((rule, at) =>
      rule.run || rule.onward
        ? inRuns(
            pieces,
            pieces.map((piece) => holds(at, piece)),
            rule,
          )
        : undefined,
    )
    pieces.forEach((piece, at) => {
      for (const { from, to, ...labels } of hole.overrides) {
        if (from > piece.from || to < piece.to) continue
        for (const sets of ['stratum', 'lithology'] as const)
          if (labels[sets] !== null) [piece[sets], piece.by[sets]] = [labels[sets], BY_OVERRIDE]
      }
      rules.forEach(({ sets, name }, rule) => {
        if (piece.by[sets] !== undefined) return
        const label = name ?? pieces[at - 1]?.[sets]
        if (label && (runs[rule]?.[at] ?? holds(rule, piece))) [piece[sets], piece.by[sets]] = [label, rule]
      })
    })
    return pieces
  }
}
