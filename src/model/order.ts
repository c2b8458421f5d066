import { group, max } from 'd3-array'
import type { Hole } from '../boreholes/holes.ts'
import { positionAt } from '../boreholes/path.ts'
import { sweepOf } from '../geostatistics/patches.ts'
import type { StratumPick, StratumRank } from './inputs.ts'
import { isLabelled } from './samples.ts'

interface Passage {
  stratum: string
  from: number
}

interface Evidence {
  /** By their mean depth, shallowest first. */
  strata: string[]
  /** At `[a][b]`, how many holes meet stratum a before stratum b. */
  above: Float64Array[]
  intrusions: Set<string>
}

/** The strata that a hole passes through, from the top down, each once for every time that the hole enters it. */
function passages({ intervals }: Hole): Passage[] {
  return intervals
    .flatMap((interval) =>
      isLabelled(interval) && interval.stratum !== null ? [{ stratum: interval.stratum, from: interval.from }] : [],
    )
    .filter(({ stratum }, at, all) => stratum !== all[at - 1]?.stratum)
}

/** A body that holes find in the midst of several strata belongs to no one place in the order. */
function findIntrusions(logs: string[][]): Set<string> {
  const enclosed = logs.flatMap((log) =>
    log.flatMap((stratum, at) => (at > 0 && log[at - 1] === log[at + 1] ? [{ stratum, host: log[at - 1] }] : [])),
  )
  const hostsOf = new Map(
    [...Map.groupBy(enclosed, ({ stratum }) => stratum)].map(([stratum, found]) => [
      stratum,
      new Set(found.map(({ host }) => host)),
    ]),
  )
  // Where two strata alternate, each seems to hold the other: the one with more hosts is the intruder.
  const intrudes = (stratum: string, host: string): boolean =>
    !hostsOf.get(host)?.has(stratum) || (hostsOf.get(host)?.size ?? 0) < (hostsOf.get(stratum)?.size ?? 0)
  const found = [...hostsOf].filter(
    ([stratum, hosts]) => [...hosts].filter((host) => intrudes(stratum, host)).length > 1,
  )
  return new Set(found.map(([stratum]) => stratum))
}

const MOST_COMPARED_PICKS = 40

/** The picks of each hole join its log. Those of no hole are each set beside the nearest pick of every other horizon. */
function logsWithPicks(holes: Hole[], all: StratumPick[]): Passage[][] {
  const picks = all.filter(({ isBase }) => !isBase)
  const datum = max(picks, ({ z }) => z) ?? 0
  const inHole = group(picks, ({ holeId }) => holeId)
  const inOrder = (met: Passage[]): Passage[] => met.sort((a, b) => a.from - b.from)
  const logs = holes.map((hole) => {
    const own = inHole.get(hole.id) ?? []
    const log = passages(hole)
    if (own.length === 0) return log
    const logged = log.map(({ stratum, from }) => ({
      stratum,
      from: hole.path.collar[2] - positionAt(hole.path, from)[2],
    }))
    const unlogged = own.filter((pick) => !log.some(({ stratum }) => stratum === pick.stratum))
    return inOrder([...logged, ...unlogged.map(({ stratum, z }) => ({ stratum, from: hole.path.collar[2] - z }))])
  })
  const ids = new Set<string | null>(holes.map(({ id }) => id))
  const horizons = Array.from(group(picks, ({ stratum }) => stratum).values(), (own) => ({
    own,
    nearest: sweepOf(own, 1),
  }))
  const pairs = horizons.flatMap(({ own }) => {
    const loose = own.filter(({ holeId }) => !ids.has(holeId))
    const compared = loose.filter((_, at) => at % Math.ceil(loose.length / MOST_COMPARED_PICKS) === 0)
    return compared.map(({ x, y }) =>
      inOrder(
        horizons
          .map((other) => other.own[other.nearest.find(x, y) && other.nearest.points[0]])
          .map(({ stratum, z }) => ({ stratum, from: datum - z })),
      ),
    )
  })
  return [...logs, ...pairs]
}

function gatherEvidence(logs: Passage[][]): Evidence {
  const strata = [...Map.groupBy(logs.flat(), ({ stratum }) => stratum)]
    .map(([stratum, met]) => ({ stratum, depth: met.reduce((sum, { from }) => sum + from, 0) / met.length }))
    .sort((a, b) => a.depth - b.depth || (a.stratum < b.stratum ? -1 : 1))
    .map(({ stratum }) => stratum)
  const indexOf = new Map(strata.map((stratum, index) => [stratum, index]))
  const above = strata.map(() => new Float64Array(strata.length))
  for (const log of logs) {
    const met = [...new Set(log.map(({ stratum }) => indexOf.get(stratum) as number))]
    met.forEach((upper, at) => met.slice(at + 1).forEach((lower) => above[upper][lower]++))
  }
  return { strata, above, intrusions: findIntrusions(logs.map((log) => log.map(({ stratum }) => stratum))) }
}

/** Where in `order` a stratum contradicts the fewest holes. Mean depth settles a tie. */
function bestPlace(order: number[], stratum: number, above: Float64Array[]): number {
  const tieBreak = 0.5 / above.length
  let gain = 0
  let bestGain = 0
  let best = 0
  order.forEach((other, at) => {
    gain += above[other][stratum] - above[stratum][other] + Math.sign(stratum - other) * tieBreak
    if (gain > bestGain) [bestGain, best] = [gain, at + 1]
  })
  return best
}

const PASSES = 4

/** Every logged stratum, youngest first. Those in `fixed` keep its order, and the logs place the rest among them. */
export function stratigraphicOrder(holes: Hole[], fixed: StratumRank[], picks: StratumPick[] = []): StratumRank[] {
  const { strata, above, intrusions } = gatherEvidence(logsWithPicks(holes, picks))
  const given = new Map(fixed.map((rank) => [rank.stratum, rank]))
  const order = fixed.map(({ stratum }) => strata.indexOf(stratum)).filter((index) => index >= 0)
  for (let pass = 0; pass < PASSES; pass++) {
    strata.forEach((stratum, index) => {
      if (given.has(stratum)) return
      if (pass > 0) order.splice(order.indexOf(index), 1)
      order.splice(bestPlace(order, index, above), 0, index)
    })
  }
  const named = order.map((index) => strata[index])
  // Tops alone leave the ground over the first of them unnamed.
  const cover = named.length > 0 && holes.every((hole) => passages(hole).length === 0) ? [`Above ${named[0]}`] : []
  return [...cover, ...named].map((stratum) => given.get(stratum) ?? { stratum, intrusion: intrusions.has(stratum) })
}

/** For each stratum in the order, how many holes log it under an older one. Intrusions are passed over. */
export function holesOutOfOrder(holes: Hole[], order: StratumRank[]): number[] {
  const rankOf = new Map(order.flatMap(({ stratum, intrusion }, rank) => (intrusion ? [] : [[stratum, rank]])))
  const counts = order.map(() => 0)
  for (const hole of holes) {
    const ranks = passages(hole).flatMap(({ stratum }) => rankOf.get(stratum) ?? [])
    for (const rank of new Set(ranks.filter((rank, at) => rank < ranks[at - 1]))) counts[rank]++
  }
  return counts
}
