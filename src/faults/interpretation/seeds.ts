// Grows a whole fault from each guess in turn, and gathers to it the other guesses that it explains.
import { max, mean, rollup } from 'd3-array'
import { stageOf, type Progress } from '../../common/progress.ts'
import { extentOfLines, overlapOf, widened, type Extent } from '../../geometry/extent.ts'
import { stationsAlong } from '../../geometry/line-index.ts'
import type { Point2 } from '../../geometry/points.ts'
import { lineLength, type PlaceOnLine } from '../../geometry/polyline.ts'
import type { Task, ThreadPool } from '../../parallel/thread-pool.ts'
import { sidesOf } from '../fitting/blocks.ts'
import { Contrasts, type ContrastTable, type Course } from '../fitting/contrasts.ts'
import { measureCourse } from '../fitting/course.ts'
import { BEYOND_DOUBT } from '../fitting/cut.ts'
import { fitFault, type FaultGuess, type FittedFault } from '../fitting/fit-fault.ts'
import { zoneOf } from '../fitting/measure.ts'
import { krigeContrasts } from '../fitting/roughness.ts'
import { takeOut, type Measured } from '../fitting/throw-fit.ts'
import type { PartedContrast } from '../fitting/zone.ts'
import type { Trace } from '../traces/trace.ts'

export interface HorizonTrace extends Trace {
  horizon: string
}

export type Seed = FaultGuess & { trace?: HorizonTrace }

/** A seed, the fault that several surfaces show along it, if any, and the other seeds that belong to that. */
export interface Gathered {
  seeds: Seed[]
  fault?: FittedFault
}

/** Of a trace's length: the share that must run along a fault to belong to it. */
const SHARED_LENGTH = 0.6

/** In pick spacings: faults farther apart than this share next to no contrasts. */
const APART = 6

/** From where a fault cuts a surface. */
export function placeOn({ zone, course }: Measured, surface: number, at: Point2): PlaceOnLine {
  const { along, offset } = zone.frame.locate(...at)
  return {
    along,
    offset: course.lean === 0 ? offset : offset - course.lean * (course.level - zone.contrasts.levelNear(surface, at)),
  }
}

function runsAlong(fault: Measured, { line, surface, spacing }: FaultGuess): boolean {
  const { throw: drop, isCut } = fault.fit.throws[surface]
  const reach = Math.min(spacing, 2 * fault.zone.spacing) + Math.abs(fault.course.lean * drop)
  const stations = isCut ? stationsAlong(line, 10) : []
  const isNear = ({ along, offset }: PlaceOnLine): boolean =>
    Math.abs(offset) < reach && along > -reach && along < fault.zone.frame.length + reach
  if (
    !stations.some(({ at }) =>
      fault.zone.frame.mayLieWithin(...at, reach + Math.abs(fault.course.lean) * fault.zone.contrasts.data.relief),
    )
  )
    return false
  const beside = stations.map(({ at }) => placeOn(fault, surface, at)).filter(isNear)
  if (beside.length < SHARED_LENGTH * stations.length) return false
  const advance = (beside[beside.length - 1].along - beside[0].along) * Math.sign(drop)
  return advance > (0.7 * lineLength(line) * (beside.length - 1)) / stations.length
}

/** A part fits one fault. Its zone cannot cross threads, and is quick to make again. */
export const fitFaults: Task<
  { contrasts: ContrastTable; guesses: (FaultGuess & { start?: Course })[] },
  Omit<FittedFault, 'zone'> | undefined
> = {
  name: 'faults/fit',
  prepare({ contrasts: data, guesses }) {
    const contrasts = new Contrasts(data)
    return (part) => {
      const fault = fitFault(contrasts, guesses[part], guesses[part].start)
      return fault && { course: fault.course, shape: fault.shape, parted: fault.parted, fit: fault.fit }
    }
  },
}

/** Seeds in rounds. Each comes in a later round than all before it that are near, so those of a round can be fitted at once. */
function inRounds(seeds: Seed[], lineOf: (seed: Seed) => Point2[]): Seed[][] {
  const rounds: Seed[][] = []
  const placed: { extent: Extent; round: number }[] = []
  for (const seed of seeds) {
    const extent = widened(extentOfLines([lineOf(seed)]), (APART * seed.spacing) / 2)
    const round = max(placed, (other) => (overlapOf(extent, other.extent) ? other.round + 1 : 0)) ?? 0
    placed.push({ extent, round })
    ;(rounds[round] ??= []).push(seed)
  }
  return rounds
}

/** The faults that are beyond doubt, by their seeds, with their steps taken out. One fitted `earlier` is kept if it is `settled`. */
function fitSeeds(
  contrasts: Contrasts,
  seeds: Seed[],
  { earlier, settled }: { earlier: Map<Seed, FittedFault>; settled: Set<Seed> },
  pool: ThreadPool,
  progress: Progress,
): Map<Seed, FittedFault> {
  const sure = new Map<Seed, FittedFault>()
  const isExplained = (seed: Seed): boolean => sure.values().some((fault) => runsAlong(fault, seed))
  let done = 0
  for (const round of inRounds(seeds, (seed) => earlier.get(seed)?.course.line ?? seed.line)) {
    for (const before of round.flatMap((seed) => earlier.get(seed) ?? [])) takeOut(before, -1)
    const wanted = round.filter((seed) => !settled.has(seed) && !isExplained(seed))
    const guesses = wanted.map((seed) => ({ ...seed, trace: undefined, start: earlier.get(seed)?.course }))
    const fitted = new Map<Seed, FittedFault | undefined>()
    for (const fault of pool.run(fitFaults, { contrasts: contrasts.data, guesses }, guesses.length)) {
      const seed = wanted[fitted.size]
      fitted.set(seed, fault && { ...fault, zone: zoneOf(contrasts, fault.course, seed.spacing) })
      progress((done + fitted.size) / seeds.length)
    }
    for (const seed of round) {
      const fault = settled.has(seed) ? earlier.get(seed) : fitted.get(seed)
      if (!fault || fault.fit.evidence < BEYOND_DOUBT || !runsAlong(fault, seed) || isExplained(seed)) continue
      takeOut(fault)
      sure.set(seed, fault)
    }
    done += round.length
  }
  return new Map([...sure].sort(([a], [b]) => seeds.indexOf(a) - seeds.indexOf(b)))
}

/** Measures the faults again, and gives the seeds of those that would only be found again as they are. */
function settle(contrasts: Contrasts, faults: Map<Seed, FittedFault>): Set<Seed> {
  const allParted = (): PartedContrast[] => [...faults.values()].flatMap(({ parted }) => parted)
  krigeContrasts(
    contrasts,
    allParted().map(({ pick }) => pick),
  )
  const before = new Map([...faults].map(([seed, { fit }]) => [seed, fit.evidence]))
  for (const [{ surface, spacing }, fault] of faults)
    takeOut(Object.assign(fault, measureCourse(contrasts, fault.course, spacing, { traced: [surface] })))
  const times = rollup(
    allParted(),
    ({ length }) => length,
    ({ pick }) => pick,
  )
  const settled = [...faults].filter(([seed, { parted, fit }]) => {
    const shared = mean(parted, ({ pick }) => Number(times.get(pick) !== 1)) ?? 0
    return shared < 0.25 && Math.abs(fit.evidence / (before.get(seed) as number) - 1) < 0.25
  })
  return new Set(settled.map(([seed]) => seed))
}

export function gatherSeeds(contrasts: Contrasts, seeds: Seed[], pool: ThreadPool, progress: Progress): Gathered[] {
  const straddling = ({ line, spacing }: Seed): number[] => {
    const course = { line, level: 0, lean: 0 }
    const zone = zoneOf(contrasts, course, spacing)
    return zone.straddling(sidesOf(zone, course))
  }
  const bestCrossing = seeds.find(({ isCrossing }) => isCrossing)
  const likely = seeds.filter((seed) => seed === bestCrossing || (mean(seed.trace?.probabilities ?? []) ?? 0) > 0.6)
  krigeContrasts(contrasts, likely.flatMap(straddling))
  let sure = fitSeeds(contrasts, seeds, { earlier: new Map(), settled: new Set() }, pool, stageOf(progress, 0, 0.6))
  if (sure.size > 0) {
    // Each was fitted among the steps of the others, which also made the ground seem rougher than it is.
    const settled = settle(contrasts, sure)
    sure = fitSeeds(contrasts, [...sure.keys()], { earlier: sure, settled }, pool, stageOf(progress, 0.6, 1))
  }
  const gathered = [...sure].map(([seed, fault]): Gathered => ({ seeds: [seed], fault }))
  for (const seed of seeds.filter((each) => !sure.has(each))) {
    const home = gathered.find(({ fault }) => fault && runsAlong(fault, seed))
    if (home) home.seeds.push(seed)
    else if (seed.trace) gathered.push({ seeds: [seed] })
  }
  return gathered
}
