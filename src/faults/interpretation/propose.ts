// From the traces on single horizons to whole faults. Each trace is a guess, which all the horizons together then judge.
import { mean, median, mode, range } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { noProgress, stageOf, type Progress } from '../../common/progress.ts'
import { stationsAlong } from '../../geometry/line-index.ts'
import type { Point2 } from '../../geometry/points.ts'
import { lineLength, nearestOnLine, pointBetween } from '../../geometry/polyline.ts'
import { logistic, logOddsOf } from '../../learn/platt.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { throwAt, VERTICAL, type FaultShape, type Throw } from '../fault-surface.ts'
import type { SiteContacts } from '../fitting/contacts.ts'
import type { Contrasts } from '../fitting/contrasts.ts'
import { guessCrossings, isInLine } from '../fitting/crossings.ts'
import type { FaultGuess } from '../fitting/fit-fault.ts'
import { measureShapes } from '../fitting/measure.ts'
import { contrastsOf } from '../fitting/neighbours.ts'
import { krigeContrasts } from '../fitting/roughness.ts'
import { evidenceWithoutOneHole, type Measured } from '../fitting/throw-fit.ts'
import type { Trace } from '../traces/trace.ts'
import { placeOn, gatherSeeds, type HorizonTrace, type Seed, type Gathered } from './seeds.ts'

export interface ThrowStation extends Throw {
  /** The distance from the start of the line. */
  along: number
  at: Point2
}

/** Another horizon whose picks tell whether a fault cuts it. */
export interface HorizonAgreement {
  horizon: string
  agrees: boolean
  /** How many horizons above the trace's own it lies; negative below. */
  height: number
  /** Whether the same holes meet both. */
  isInSameHoles: boolean
}

/** Its line runs with the downthrown side on the right, so its throw, the mean over the stations, is positive. */
export interface ProposedTrace extends HorizonTrace, Throw {
  stations: ThrowStation[]
  /** The traces of one fault share a number. */
  proposal: number
  /** That fault, where more than this trace shows it. */
  shape: FaultShape | null
  /** That the step is there, whatever made it. */
  probability: number
  /** From the highest down. */
  witnesses: HorizonAgreement[]
}

const [FEWEST_STATIONS, MOST_STATIONS] = [3, 40]
/** In pick spacings. */
const SHORT = 4

/**
 * That a step is real, by logistic regression on the traces of synthetic horizons and sites. The detector knows a lone
 * horizon best. Among logs it also flags hillsides, subcrops and folds, which only the kriging can tell from faults.
 */
function probabilityOf(measured: Measured, { trace }: Seed, isLone: boolean, shape?: FaultShape): number {
  const { fit } = measured
  const evidence = isLone ? fit.evidence : (fit.sharpEvidence ?? fit.evidence)
  // A line that was free to bend has gained a little at each of its points.
  const support = Math.log(
    1 + Math.max(0, evidence - (shape && trace && shape.line.length > 2 ? shape.line.length / 2 : 0)),
  )
  // One hole out of line is no fault.
  if (trace && evidenceWithoutOneHole(measured) < fit.evidence / 4) return 0
  if (!trace) return logistic(4 * support - (isLone ? 12.5 : 10.3))
  const detected = logOddsOf(clamp(mean(trace.probabilities) ?? 0, 0.05, 0.98))
  return logistic(
    isLone ? 1.2 * detected + 0.64 * support - 2.1 : 0.35 * detected + 2.1 * support - (shape ? 5.8 : 7.2),
  )
}

/** The surface to which most picks beside a trace belong. A horizon that erosion has cut is made of several. */
function surfaceUnder(contrasts: Contrasts, { horizon, corridor }: HorizonTrace): number | undefined {
  const { surfaces, x, y, z } = contrasts.table
  const named = surfaces.findIndex(({ name }) => name === horizon)
  const others = range(surfaces.length).filter((at) => at === named || surfaces[at].kind === 'erosional')
  const found = corridor.flatMap(([east, north, level]) =>
    others.filter((at) =>
      contrasts
        .nearest(at, [east, north], 2)
        .some((pick) => x[pick] === east && y[pick] === north && z[pick] === level),
    ),
  )
  return mode(found) ?? (named < 0 ? undefined : named)
}

export function throwAlong(
  fault: Measured,
  surface: number,
  { line, spacing }: Pick<Trace, 'line' | 'spacing'>,
): Throw & { stations: ThrowStation[] } {
  const { throws, profile } = fault.fit
  const count = clamp(Math.round(lineLength(line) / (2 * spacing)), FEWEST_STATIONS, MOST_STATIONS)
  const stations = stationsAlong(line, count).map(({ along, at }) => ({
    along,
    at,
    ...throwAt(throws[surface], profile, fault.zone.frame.locate(...at).along),
  }))
  const uncertainty = Math.max(
    throws[surface].uncertainty,
    (mean(stations, (station) => station.uncertainty) ?? 0) / Math.sqrt(count),
  )
  return { throw: mean(stations, (station) => station.throw) ?? 0, uncertainty, stations }
}

/** The trace of a fault that only a line of holes shows. It crosses no triangles, and lies anywhere within the errors. */
function crossingTrace(fault: Measured, { errors }: FaultShape, surface: number): HorizonTrace {
  const { frame, contrasts, spacing } = fault.zone
  const middle = frame.pointAt(frame.length / 2)
  const [shift, level] = [-placeOn(fault, surface, middle).offset, contrasts.levelNear(surface, middle)]
  const [line, right, left] = [0, 2, -2].map((aside) =>
    [0, frame.length].map((along) => frame.pointAt(along, shift + aside * errors.place)),
  )
  const corridor = [...right, ...left.reverse(), right[0]].map(([x, y]): Trace['corridor'][0] => [x, y, level])
  return { line, horizon: contrasts.table.surfaces[surface].name, spacing, corridor, triangles: [], probabilities: [] }
}

export function shapeOfTrace({ line, corridor, spacing }: Pick<Trace, 'line' | 'corridor' | 'spacing'>): FaultShape {
  return {
    line,
    level: median(corridor, ([, , z]) => z) ?? 0,
    dip: VERTICAL,
    side: 1,
    errors: { place: 0.2 * spacing, strike: 0, dip: 0 },
  }
}

/** Whether a trace runs through a crossing and on to other lines of holes, which gives its strike too. */
function spans({ line }: Trace, crossing: FaultGuess): boolean {
  const { offset } = nearestOnLine(line, pointBetween(crossing.line[0], crossing.line[1], 0.5))
  return Math.abs(offset) < 3 * crossing.spacing && lineLength(line) > 5 * crossing.spacing
}

function agreementsOf({ zone: { contrasts, frame }, fit }: Measured, own: number): HorizonAgreement[] {
  const { surfaces, x, y } = contrasts.table
  const near = contrasts.nearest(own, frame.pointAt(frame.length / 2), 12)
  const isInSameHoles = (other: number): boolean =>
    (surfaces[own].rank !== null && surfaces[other].rank !== null) ||
    near.some((pick) => contrasts.nearest(other, [x[pick], y[pick]], 1, 0).length > 0)
  return fit.throws.flatMap(({ isCut, isMeasured }, at) =>
    isMeasured && at !== own && surfaces[at].kind !== 'ground'
      ? { horizon: surfaces[at].name, agrees: isCut, height: own - at, isInSameHoles: isInSameHoles(at) }
      : [],
  )
}

/** Where the holes of the `searched` horizons lie along lines, their profiles are searched too. */
export function proposeFaults(
  contacts: SiteContacts,
  traces: HorizonTrace[],
  searched: string[],
  pool: ThreadPool,
  progress: Progress = noProgress,
): ProposedTrace[] {
  const drilled = contacts.surfaces.filter(({ kind, picks }) => kind !== 'ground' && picks.x.length > 0)
  const inLine = drilled.filter(({ name, picks }) => searched.includes(name) && isInLine(picks)).map(({ name }) => name)
  if (traces.length === 0 && inLine.length === 0) return []
  const weightOf = ({ probabilities }: HorizonTrace): number => probabilities.length * (mean(probabilities) ?? 0) ** 2
  const ordered = traces.toSorted((a, b) => weightOf(b) - weightOf(a))
  let names = drilled.map(({ name }) => name)
  let gathered = ordered.map((trace): Gathered => ({ seeds: [{ ...trace, surface: 0, isCrossing: false, trace }] }))
  // One surface says nothing of a dip, and the detector has already made the most of its picks.
  if (drilled.length > 1 || contacts.strata.length > 0 || inLine.length > 0) {
    const contrasts = contrastsOf(contacts)
    names = contrasts.table.surfaces.map(({ name }) => name)
    const seeds = ordered.flatMap((trace): Seed[] => {
      const surface = surfaceUnder(contrasts, trace)
      return surface === undefined
        ? []
        : [{ line: trace.line, spacing: trace.spacing, surface, isCrossing: false, trace }]
    })
    if (inLine.length > 0) krigeContrasts(contrasts, [])
    const crossings = guessCrossings(
      contrasts,
      range(names.length).filter((at) => inLine.includes(names[at])),
    )
    gathered = gatherSeeds(
      contrasts,
      [...seeds, ...crossings.filter((crossing) => !traces.some((trace) => spans(trace, crossing)))],
      pool,
      stageOf(progress, 0, 0.9),
    )
  }
  if (gathered.length === 0) return []
  const placed = gathered.map(({ seeds, fault }) => ({
    shape: fault?.shape ?? shapeOfTrace(seeds[0].trace as Trace),
    traced: seeds.map(({ surface }) => names[surface]),
  }))
  return measureShapes(contacts, placed).flatMap((measured, proposal) => {
    const { seeds, fault } = gathered[proposal]
    const { table, series } = measured.zone.contrasts.data
    const surfaceOf = (seed: Seed): number => table.surfaces.findIndex(({ name }) => name === names[seed.surface])
    const isLone =
      contacts.strata.length === 0 &&
      !series.some(({ surfaces }) => surfaces.length > 1 && surfaces.includes(surfaceOf(seeds[0])))
    const probability = probabilityOf(measured, seeds[0], isLone, fault?.shape)
    return seeds.flatMap((seed, at) => {
      const surface = surfaceOf(seed)
      if (surface < 0 || (!seed.trace && at > 0)) return []
      const trace = seed.trace ?? crossingTrace(measured, placed[proposal].shape, surface)
      const found = throwAlong(measured, surface, trace)
      // A line is drawn only where the picks show which side drops, and a short one only beyond doubt.
      const isShort = seed.trace !== undefined && lineLength(trace.line) < SHORT * trace.spacing
      const isShown = found.throw > (isShort ? 2 : 1) * found.uncertainty
      return {
        ...trace,
        ...found,
        proposal,
        shape: fault?.shape ?? null,
        probability: isShown ? probability : 0,
        witnesses: agreementsOf(measured, surface),
      }
    })
  })
}
