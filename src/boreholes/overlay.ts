// Logs of one hole may come in separate tables: strata in one and lithologies in another, or one part at a time.
import { max, min } from 'd3-array'
import { WIDEST_SEAM } from './contacts.ts'
import type { LoggedInterval } from './records.ts'
import { LABEL_FIELDS, type LabelField } from './table-kinds.ts'

type Depths = Pick<LoggedInterval, 'from' | 'to'>

function byDepth<Stretch extends Depths>(log: Stretch[]): Stretch[] {
  return log.toSorted((a, b) => a.from - b.from)
}

/** Whether two logs cover any of the same stretch of the hole. */
export function logsMeet(first: LoggedInterval[], second: LoggedInterval[]): boolean {
  const top = (log: LoggedInterval[]): number => min(log, ({ from }) => from) ?? Infinity
  const base = (log: LoggedInterval[]): number => max(log, ({ to }) => to) ?? -Infinity
  return top(first) < base(second) && top(second) < base(first)
}

/** Takes these labels out, and joins the neighbours that only they told apart. */
function without(log: LoggedInterval[], labels: LabelField[]): LoggedInterval[] {
  const blanks = Object.fromEntries(labels.map((label) => [label, null]))
  const left: LoggedInterval[] = []
  let above: LoggedInterval | undefined
  for (const interval of byDepth(log)) {
    const [last, rest] = [
      left.at(-1),
      { ...interval, ...blanks, derived: labels.includes('lithology') ? null : interval.derived },
    ]
    const wasSplit = labels.some((label) => above?.[label] !== interval[label])
    if (wasSplit && last?.to === rest.from && LABEL_FIELDS.every((label) => last[label] === rest[label]))
      last.to = rest.to
    else if (LABEL_FIELDS.some((label) => rest[label] !== null)) left.push(rest)
    above = interval
  }
  return left
}

/** Finds the interval at each depth, when asked from the top down. */
function intervalFinder(log: LoggedInterval[]): (depth: number) => LoggedInterval | undefined {
  let at = 0
  return (depth) => {
    while (at < log.length && log[at].to <= depth) at++
    return log[at]?.from <= depth ? log[at] : undefined
  }
}

function overlay(under: LoggedInterval[], over: LoggedInterval[]): LoggedInterval[] {
  const depths = [...new Set([...under, ...over].flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b)
  const [underAt, overAt] = [intervalFinder(under), intervalFinder(over)]
  return depths.slice(0, -1).flatMap((from, index) => {
    const [lower, upper] = [underAt(from), overAt(from)]
    const labels = Object.fromEntries(LABEL_FIELDS.map((label) => [label, upper?.[label] ?? lower?.[label] ?? null]))
    const derived = (upper?.lithology ? upper : lower)?.derived ?? null
    const { holeId, source } = (lower?.lithology ? lower : (upper ?? lower)) ?? {}
    return holeId === undefined
      ? []
      : [{ holeId, from, to: depths[index + 1], source, derived, ...labels } as LoggedInterval]
  })
}

function revise(known: LoggedInterval[], incoming: LoggedInterval[], labels: LabelField[]): LoggedInterval[] {
  const outlasts = (label: LabelField): boolean =>
    !labels.includes(label) && known.some((interval) => interval[label] !== null)
  if (outlasts('stratum') || outlasts('lithology')) {
    if (labels.length === 0) return known
    return overlay(without(known, labels.includes('lithology') ? [...labels, 'legend'] : labels), byDepth(incoming))
  }
  if (!outlasts('description')) return incoming
  const knownAt = intervalFinder(byDepth(known))
  return byDepth(incoming).map((interval) => ({
    ...interval,
    description: knownAt((interval.from + interval.to) / 2)?.description ?? null,
  }))
}

/**
 * The log of a hole once `incoming`, from a table that has these labels, is added to what was `known`. What an earlier
 * table gave for another stretch of the hole stays as it is.
 */
export function combineLogs(
  known: LoggedInterval[],
  incoming: LoggedInterval[],
  labels: LabelField[],
): LoggedInterval[] {
  if (known.length === 0) return incoming
  const parts = [...Map.groupBy(known, ({ source }) => source).values()]
  const met = parts.filter((part) => logsMeet(part, incoming))
  return [...parts.filter((part) => !met.includes(part)).flat(), ...revise(met.flat(), incoming, labels)]
}

/** Cuts a log into what lies in the stretches that `other` covers, and the rest. */
export function splitByCover<Stretch extends Depths>(
  log: Stretch[],
  other: Depths[],
): [covered: Stretch[], rest: Stretch[]] {
  const stretches: Depths[] = []
  for (const { from, to } of byDepth(other)) {
    const last = stretches.at(-1)
    if (last && from <= last.to + WIDEST_SEAM) last.to = Math.max(last.to, to)
    else stretches.push({ from, to })
  }
  const [covered, rest]: Stretch[][] = [[], []]
  for (const interval of log) {
    let top = interval.from
    for (const { from, to } of stretches.filter((one) => one.to > interval.from && one.from < interval.to)) {
      if (from > top) rest.push({ ...interval, from: top, to: from })
      top = Math.min(to, interval.to)
      covered.push({ ...interval, from: Math.max(from, interval.from), to: top })
    }
    if (top < interval.to) rest.push({ ...interval, from: top })
  }
  return [covered, rest]
}
