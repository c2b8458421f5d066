// Which surfaces a fault cuts, with a first throw for each.
import { greatest, range, sum } from 'd3-array'
import { costOf, trustOf } from './contrasts.ts'
import { Zone, type PartedContrast } from './zone.ts'

/** In log-likelihood: evidence that counts, and what it takes to believe that a fault skips a surface. */
export const [CLEAR, BEYOND_DOUBT] = [3, 10]

export interface CutHint {
  /** Surfaces that had a trace along it. */
  traced?: number[]
  /** The surfaces that the user says it cuts. */
  isCut?: boolean[]
  /** While its place is rough: it goes on downwards with one throw, which could otherwise hide a wrong dip. */
  isEven?: boolean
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
  let gain = 0
  for (const contrast of parted) {
    const step = responseOf(contrast, throws)
    if (step !== 0) gain += costOf(contrast.value / scale) - costOf((contrast.value - step) / scale)
  }
  return gain
}

/** One throw for all of some surfaces, from a weighted median. */
function fitSize(parted: PartedContrast[], isCut: number[], scale: number): Sized {
  const rows = parted
    .map((contrast) => ({ value: contrast.value / scale, response: responseOf(contrast, isCut) / scale }))
    .filter(({ response }) => response !== 0)
  rows.sort((a, b) => a.value / a.response - b.value / b.response)
  let rest = sum(rows, ({ response }) => Math.abs(response)) / 2
  const middle = rows.find(({ response }) => (rest -= Math.abs(response)) <= 0)
  if (!middle) return { size: 0, error: Infinity, gain: 0 }
  let [size, precision] = [middle.value / middle.response, 0]
  for (let round = 0; round < 2; round++) {
    let moment = (precision = 0)
    for (const { value, response } of rows) {
      const trust = trustOf(value - size * response)
      moment += trust * response * value
      precision += trust * response * response
    }
    size = moment / precision
  }
  return {
    size,
    error: precision ** -0.5,
    gain: sum(rows, ({ value, response }) => costOf(value) - costOf(value - size * response)),
  }
}

/** A run of one series, then the other series that agree. */
export function chooseCut(
  zone: Zone,
  parted: PartedContrast[],
  { traced = [], isCut, isEven }: CutHint,
  scale: number,
): Sized & { throws: number[] } {
  const { table, series } = zone.contrasts
  const maskOf = (surfaces: number[]): number[] => table.surfaces.map((_, at) => Number(surfaces.includes(at)))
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
    allows: (cut: number[], size: number) => boolean,
  ): Run | undefined => {
    const runOf = (top: number, end: number): Run => {
      const cut = surfaces.slice(top, end)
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
  const isLike = (_: number[], size: number): boolean => size / main.size > 0.25 && size / main.size < 4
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
      if (run && run.score > (isSealed ? 2 * BEYOND_DOUBT : CLEAR + Math.max(0, likewise) * Number(side === below))) {
        for (const at of run.cut) throws[at] = run.size
        gain += run.gain - CLEAR
      } else if (side === below && !isSealed && likewise > -CLEAR) {
        for (const at of candidate.surfaces) throws[at] = main.size
        gain += likewise
      } else isSealed ||= likewise < -CLEAR
    }
  }
  return { ...main, gain, throws }
}
