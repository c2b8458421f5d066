// Which surfaces a fault cuts, with a first throw for each.
import { greatest, range } from 'd3-array'
import { CostChange, trustOf } from './likelihood.ts'
import { Zone, type PartedContrast } from './zone.ts'

/** In log-likelihood: evidence that counts, and what it takes to believe that a fault skips a surface. */
export const [CLEAR, BEYOND_DOUBT] = [3, 10]

export interface CutHint {
  /** Surfaces that had a trace along it, and so are cut. */
  traced?: number[]
  /** The surfaces that the user says it cuts. */
  isCut?: boolean[]
  /** While its place is rough: it goes on downwards with one throw, which could otherwise hide a wrong dip. */
  isEven?: boolean
  /** Throws to start from. A line that runs far beyond the fault's tips would otherwise start from none. */
  start?: number[]
}

interface Sized {
  size: number
  error: number
  gain: number
}

export function responseOf(
  { surface, response, surfaceAbove, responseAbove }: PartedContrast,
  throws: ArrayLike<number>,
): number {
  return throws[surface] * response + throws[surfaceAbove] * responseAbove
}

export function gainOf(parted: PartedContrast[], throws: ArrayLike<number>, scale: number): number {
  const gain = new CostChange()
  for (const contrast of parted)
    gain.add((contrast.value - responseOf(contrast, throws)) / scale, contrast.value / scale)
  return gain.total
}

/** The median is taken from about so many of the contrasts. */
const MOST_SORTED = 80

/** One throw for all of some surfaces, from a weighted median. */
function fitSize(parted: PartedContrast[], isCut: number[], scale: number): Sized {
  const [values, responses]: number[][] = [[], []]
  let total = 0
  for (const contrast of parted) {
    const response = responseOf(contrast, isCut) / scale
    if (response === 0) continue
    values.push(contrast.value / scale)
    responses.push(response)
    total += Math.abs(response)
  }
  // Evenly spaced in weight, so that their plain median is the weighted one.
  const sizes: number[] = []
  for (let row = 0, weight = 0; row < values.length; row++) {
    for (weight += Math.abs(responses[row]); sizes.length + 0.5 < (MOST_SORTED * weight) / total;)
      sizes.push(values[row] / responses[row])
  }
  if (sizes.length === 0) return { size: 0, error: Infinity, gain: 0 }
  let [size, precision] = [Float64Array.from(sizes).sort()[sizes.length >> 1], 0]
  for (let round = 0; round < 3; round++) {
    let moment = (precision = 0)
    for (let row = 0; row < values.length; row++) {
      const weighted = trustOf(values[row] - size * responses[row]) * responses[row]
      moment += weighted * values[row]
      precision += weighted * responses[row]
    }
    size = moment / precision
  }
  const gain = new CostChange()
  for (let row = 0; row < values.length; row++) gain.add(values[row] - size * responses[row], values[row])
  return { size, error: precision ** -0.5, gain: gain.total }
}

/** A run of one series, then the other series that agree. */
export function chooseCut(
  zone: Zone,
  parted: PartedContrast[],
  { traced = [], isCut, isEven }: CutHint,
  scale: number,
): Sized & { throws: number[] } {
  const { table, series } = zone.contrasts.data
  const maskOf = (surfaces: number[]): number[] => {
    const mask = table.surfaces.map(() => 0)
    for (const at of surfaces) mask[at] = 1
    return mask
  }
  if (isCut) {
    const fit = fitSize(parted, isCut.map(Number), scale)
    return { ...fit, throws: isCut.map((cut) => Number(cut) * fit.size) }
  }
  const bySurface = Map.groupBy(parted, ({ surface }) => surface)
  const candidates = series.map(({ surfaces: all }) => {
    const surfaces = all.filter((at) => table.surfaces[at].kind !== 'ground')
    const own = surfaces.flatMap((at) => bySurface.get(at) ?? [])
    const tops = range(surfaces.length).filter((top) => top === 0 || bySurface.has(surfaces[top]))
    return { surfaces, own, tops }
  })
  type Run = Sized & { cut: number[]; score: number }
  const bestRun = (
    { surfaces, own, tops }: (typeof candidates)[0],
    allows: (cut: number[], size?: number) => boolean,
  ): Run | undefined => {
    const wanted = surfaces.filter((at) => traced.includes(at))
    const runOf = (top: number, end: number): Run => {
      const cut = surfaces.slice(top, end)
      if (!allows(cut) || !wanted.every((at) => cut.includes(at)))
        return { size: 0, error: Infinity, gain: 0, cut, score: -Infinity }
      const fit = fitSize(own, maskOf(cut), scale)
      // A fault goes on downwards, unless the picks leave no doubt.
      const score = fit.gain - (end < surfaces.length ? BEYOND_DOUBT / 2 : 0)
      return { ...fit, cut, score: allows(cut, fit.size) ? score : -Infinity }
    }
    const top =
      greatest(
        tops.map((each) => ({ each, ...runOf(each, Infinity) })),
        ({ score }) => score,
      )?.each ?? 0
    const alone = tops.filter((each) => traced.length === 0 || traced.includes(surfaces[each]))
    const runs = isEven
      ? [runOf(top, Infinity)]
      : [
          ...[...tops.filter((end) => end > top), Infinity].map((end) => runOf(top, end)),
          ...alone.map((each) => runOf(each, each + 1)),
        ]
    return greatest(
      runs.filter(({ score }) => score > -Infinity),
      ({ score }) => score,
    )
  }
  const isTraced = (cut: number[]): boolean => traced.length === 0 || cut.some((at) => traced.includes(at))
  const main = greatest(
    candidates.flatMap((each) => (isTraced(each.surfaces) && bestRun(each, isTraced)) || []),
    ({ score }) => score,
  )
  const throws = table.surfaces.map((_, at) => (main?.cut.includes(at) ? main.size : 0))
  if (!main || main.size === 0) return { size: 0, error: Infinity, gain: 0, throws }
  const isLike = (_: number[], size = main.size): boolean => size / main.size > 0.25 && size / main.size < 4
  const others = candidates.filter(({ surfaces }) => !surfaces.includes(main.cut[0]))
  const [above, below] = [
    others.filter(({ surfaces }) => surfaces[0] < main.cut[0]).reverse(),
    others.filter(({ surfaces }) => surfaces[0] > main.cut[0]),
  ]
  let gain = main.gain
  for (const side of [above, below]) {
    let isSealed = false
    for (const candidate of side) {
      const likewise = gainOf(
        candidate.own,
        maskOf(candidate.surfaces).map((cut) => cut * main.size),
        scale,
      )
      const run = candidate.own.length > 0 ? bestRun(candidate, isLike) : undefined
      const isTracedToo = candidate.surfaces.some((at) => traced.includes(at))
      if (
        run &&
        (isTracedToo ||
          run.score > (isSealed ? 2 * BEYOND_DOUBT : CLEAR + Math.max(0, likewise) * Number(side === below)))
      ) {
        for (const at of run.cut) throws[at] = run.size
        gain += run.gain - CLEAR
      } else if (isTracedToo || (side === below && !isSealed && likewise > -CLEAR)) {
        for (const at of candidate.surfaces) throws[at] = main.size
        gain += likewise
      } else isSealed ||= likewise < -CLEAR
    }
  }
  return { ...main, gain, throws }
}
