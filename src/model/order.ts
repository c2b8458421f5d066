import { group, max } from 'd3-array'
import type { Hole } from '../boreholes/holes.ts'
import { positionAt } from '../boreholes/path.ts'
import { sweepOf } from '../geostatistics/places.ts'
import type { StratumPick, StratumRank } from './inputs.ts'
import { Superposition } from './intrusions.ts'
import { isLabelled } from './samples.ts'

interface Passage {
  stratum: string
  from: number
}

interface Evidence {
  /** By their mean depth, shallowest first. */
  strata: string[]
  /** At `[a][b]`, how many holes enter stratum a before stratum b, and how many leave it for good before b. */
  above: Float64Array[]
}

/** The strata that a hole passes through, from the top down, each once for every time that the hole enters it. */
function passages({ intervals }: Hole): Passage[] {
  return intervals
    .flatMap((interval) =>
      isLabelled(interval) && interval.stratum !== null ? [{ stratum: interval.stratum, from: interval.from }] : [],
    )
    .filter(({ stratum }, at, all) => stratum !== all[at - 1]?.stratum)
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
    const indices = log.map(({ stratum }) => indexOf.get(stratum) as number)
    for (const met of [[...new Set(indices)], [...new Set(indices.toReversed())].reverse()]) {
      met.forEach((upper, at) => met.slice(at + 1).forEach((lower) => above[upper][lower]++))
    }
  }
  return { strata, above }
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
  const logs = logsWithPicks(holes, picks)
  const { strata, above } = gatherEvidence(logs)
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
  const found = new Superposition(logs.map((log) => log.map(({ stratum }) => stratum)))
  const proposed = found.intrusions()
  const intrusions = new Set(strata.filter((stratum) => given.get(stratum)?.intrusion ?? proposed.has(stratum)))
  // A body or a lens goes just above the youngest stratum that it lies in, or it could become the basement.
  for (const stratum of strata.filter((other) => !given.has(other))) {
    const hosts = intrusions.has(stratum) ? found.beneath(stratum, intrusions) : [found.hostOfLens(stratum)]
    const [own, place] = [named.indexOf(stratum), named.findIndex((other) => hosts.includes(other))]
    if (place >= 0 && place < own) named.splice(place, 0, ...named.splice(own, 1))
  }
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
