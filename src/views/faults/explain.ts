import { greatest } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import { tidyLength, toFigures } from '../../common/rounding.ts'
import { percent } from '../../common/text.ts'
import type { Units } from '../../common/units.ts'
import type { Picks } from '../../faults/picks.ts'
import { mergeCoincident } from '../../faults/surface.ts'
import { profileAcross, triangleProfile } from '../../faults/traces/profile.ts'
import type { StepProfile, ThrowStation } from '../../faults/traces/types.ts'
import { compassPoint } from '../../geometry/bearings.ts'
import { Locator, middleOfTriangle, sizeOfTriangle } from '../../geometry/locator.ts'
import { orientations, vectorAt } from '../../geometry/orientation.ts'
import type { Point2 } from '../../geometry/points.ts'
import { OUTSIDE } from '../../geometry/triangulation.ts'
import { readFault } from '../../project/faults.ts'
import type { Project } from '../../project/project.ts'
import { readUnits } from '../../project/site.ts'
import { readMeasuredFaults } from './accepted.ts'
import { horizonNamed, readHorizons } from './horizons.ts'
import { isStepResult, readOneResult, type Result } from './results.ts'
import { requireTraces, traceNumbered } from './traces.ts'
import { downthrownBearing, measureText, throwText } from './wording.ts'

export interface StepQuestion {
  trace?: number
  fault?: string
  at?: Point2
  horizon?: string
  run?: number
}

export interface Explanation extends Units {
  horizon: string
  /** Null without picks on both sides. */
  profile: (StepProfile & { holeIds: (string | null)[] }) | null
  verdict: string
}

interface Evidence {
  horizon: string
  picks: Picks
  profile: StepProfile | null
  preface?: string
}

function clearest(stations: ThrowStation[] = []): Point2 | undefined {
  return greatest(stations, (station) => Math.abs(station.throw) / station.uncertainty)?.at
}

function ofTrace(project: Project, number: number, { at, run }: StepQuestion): Evidence {
  const { horizon, line, stations } = traceNumbered(requireTraces(project, { run }), number)
  const { picks } = readOneResult(project, { run, horizon, stepOnly: true })
  return { horizon, picks, profile: profileAcross(picks, line, at ?? clearest(stations) ?? line[0]) }
}

function ofFault(project: Project, name: string, question: StepQuestion): Evidence {
  const { id, line } = readFault(project, name)
  const throws = readMeasuredFaults(project).find((fault) => fault.id === id)?.throws ?? []
  const horizon = question.horizon ?? greatest(throws, (entry) => Math.abs(entry.throw ?? 0))?.horizon ?? ''
  const { picks } = mergeCoincident(horizonNamed(readHorizons(project), horizon).picks)
  const near = question.at ?? clearest(throws.find((entry) => entry.horizon === horizon)?.measured?.stations)
  return { horizon, picks, profile: near ? profileAcross(picks, line, near) : null }
}

/** The published method fits no step, so the section runs down the triangle's own dip. */
function profileDownDip({ picks, mesh }: Result, triangle: number): StepProfile | null {
  const corners = mesh.corners.subarray(3 * triangle, 3 * triangle + 3)
  const [east, north] = vectorAt(orientations(picks, { count: 1, corners }).normals, 0)
  const [x, y] = middleOfTriangle(picks, mesh, triangle)
  const reach = sizeOfTriangle(picks, mesh, triangle) / Math.hypot(east, north)
  if (!Number.isFinite(reach)) return null
  return profileAcross(
    picks,
    [
      [x, y],
      [x - reach * north, y + reach * east],
    ],
    [x, y],
  )
}

function ofTriangle(project: Project, at: Point2, { horizon, run }: StepQuestion): Evidence {
  const result = readOneResult(project, { horizon, run })
  const { name, picks, mesh, threshold } = result
  const triangle = new Locator(picks, mesh).find(...at)
  if (triangle === OUTSIDE)
    throw new UserError('beyond-the-picks', `That place lies beyond the outermost picks of "${name}".`)
  const probability = result.detection.probability[triangle]
  const judge = isStepResult(result) ? 'The detector' : 'The SVM, from how it tilts against its three neighbours,'
  const preface = Number.isNaN(probability)
    ? 'The published method leaves this triangle out: it lies on the edge, or its corners are nearly in line.'
    : `${judge} gives a fault through this triangle ${percent(probability)}: ${probability >= threshold ? 'flagged' : 'not flagged'} at a threshold of ${percent(threshold)}.`
  const profile = isStepResult(result)
    ? triangleProfile(picks, mesh, result.detection, triangle)
    : profileDownDip(result, triangle)
  return { horizon: name, picks, profile, preface }
}

function gather(project: Project, question: StepQuestion): Evidence {
  if (question.trace !== undefined) return ofTrace(project, question.trace, question)
  if (question.fault !== undefined) return ofFault(project, question.fault, question)
  if (question.at) return ofTriangle(project, question.at, question)
  throw new UserError('nothing-to-explain', 'Give a trace, a fault, or a place in a triangle.')
}

function verdictOn(profile: StepProfile | null, { verticalUnit }: Units): string {
  if (!profile) return 'There are not picks on both sides here, so no step can be fitted.'
  const { picks, strike, misfit } = profile
  if (tidyLength(misfit.smooth) === 0) return `A smooth surface fits these ${picks.length} picks exactly.`
  const [stepped, smooth] = [misfit.stepped, misfit.smooth].map((each) =>
    measureText(toFigures(tidyLength(each), 2), verticalUnit),
  )
  const side = compassPoint(downthrownBearing(strike, profile.throw))
  return `A step of ${throwText(profile, verticalUnit)}, down to the ${side}, fits these ${picks.length} picks to ${stepped}. A smooth surface fits them to ${smooth}.`
}

export function explain(project: Project, question: StepQuestion): Explanation {
  const units = readUnits(project)
  const { horizon, picks, profile, preface } = gather(project, question)
  return {
    ...units,
    horizon,
    profile: profile && { ...profile, holeIds: profile.picks.map(({ pick }) => picks.holeIds[pick]) },
    verdict: [preface, verdictOn(profile, units)].join(' ').trim(),
  }
}
