// Tells bodies from beds. A log here is the strata that a hole passes through, from the top down.
import { greatest, rollup } from 'd3-array'

type Logs = string[][]

/** Less than this share of the holes is a stray boulder or a slip of the pen. */
const LEAST_SHARE = 0.1

/** A stratum in under this share of another's holes is the rarer. Beds that a thrust repeats are about as common. */
const RARER = 0.8

/** For each pair of strata, in how many holes `pairsIn` finds it. */
function countPairs(
  logs: Logs,
  pairsIn: (log: string[]) => [string, string][],
): (first: string, second: string) => number {
  const counts = rollup(
    logs.flatMap((log) => [...new Set(pairsIn(log).map((pair) => pair.join('\0')))]),
    ({ length }) => length,
    (key) => key,
  )
  return (first, second) => counts.get(`${first}\0${second}`) ?? 0
}

export class Superposition {
  readonly strata: string[]
  /** Each counts holes: with a stratum, with the first anywhere over the second, next to it, and in the midst of it. */
  readonly holes: (stratum: string) => number
  readonly over: (first: string, second: string) => number
  readonly #touching: (first: string, second: string) => number
  readonly #within: (first: string, second: string) => number

  constructor(logs: Logs) {
    const own = countPairs(logs, (log) => log.map((stratum) => [stratum, '']))
    this.strata = [...new Set(logs.flat())]
    this.holes = (stratum) => own(stratum, '')
    this.over = countPairs(logs, (log) =>
      [...new Set(log)].flatMap((upper) =>
        log.slice(log.indexOf(upper) + 1).map((lower): [string, string] => [upper, lower]),
      ),
    )
    this.#touching = countPairs(logs, (log) =>
      log.slice(1).flatMap((lower, at): [string, string][] => [
        [lower, log[at]],
        [log[at], lower],
      ]),
    )
    this.#within = countPairs(logs, (log) =>
      log.flatMap((stratum, at): [string, string][] =>
        at > 0 && log[at - 1] === log[at + 1] ? [[stratum, log[at - 1]]] : [],
      ),
    )
  }

  /**
   * A body that holes find in several strata belongs to no one place in the order, and nor does its margin or its core.
   * One that is only interbedded with one other is a bed.
   */
  intrusions(): Set<string> {
    const hosts = new Map(
      this.strata.map((stratum) => [
        stratum,
        this.strata.filter((host) => host !== stratum && this.#liesIn(stratum, host)),
      ]),
    )
    const found = new Set(this.strata.filter((stratum) => (hosts.get(stratum) as string[]).length > 1))
    const isPartOf = (stratum: string, host: string): boolean =>
      found.has(host) && this.#touching(stratum, host) > this.holes(stratum) / 2
    const all = found.union(
      new Set(this.strata.filter((stratum) => hosts.get(stratum)?.some((host) => isPartOf(stratum, host)))),
    )
    // Where each stratum lies in the others, they are all interbedded.
    return all.size < this.strata.length ? all : new Set()
  }

  /** The strata that an intrusion is younger than, as it or the intrusions that it touches lie in or on them. */
  beneath(intrusion: string, intrusions: Set<string>): string[] {
    const parts = [...intrusions].filter((other) => other === intrusion || this.#touching(intrusion, other) > 0)
    const counts = new Map(
      this.strata
        .filter((other) => !intrusions.has(other))
        .map((other) => [other, parts.reduce((total, part) => total + this.over(part, other), 0)]),
    )
    return [...counts.keys()].filter(
      (other) => (counts.get(other) as number) > LEAST_SHARE * Math.max(...counts.values()),
    )
  }

  /** The commoner stratum in whose midst this one nearly always lies, if any. */
  hostOfLens(stratum: string): string | undefined {
    const host = greatest(this.strata, (other) => this.#within(stratum, other))
    return host !== undefined &&
      this.#within(stratum, host) > this.holes(stratum) / 2 &&
      this.holes(host) > this.holes(stratum)
      ? host
      : undefined
  }

  #liesIn(stratum: string, host: string): boolean {
    const least = LEAST_SHARE * this.holes(stratum)
    const isRarer = this.holes(stratum) < RARER * this.holes(host)
    const [over, under] = [this.over(stratum, host), this.over(host, stratum)]
    if (isRarer) return Math.min(over, under) > Math.min(least, LEAST_SHARE * (over + under))
    // Where two strata alternate, each seems to hold the other.
    return this.#within(stratum, host) > least && this.#within(host, stratum) === 0
  }
}
