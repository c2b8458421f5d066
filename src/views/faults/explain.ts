import { greatest } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import { tidyLength, toFigures } from '../../common/rounding.ts'
import { percent } from '../../common/text.ts'
import type { Units } from '../../common/units.ts'
import { isStepped } from '../../faults/classify.ts'
import { mainThrowOf } from '../../faults/fault-surface.ts'
import { faultNamed } from '../../faults/interpretation/edits.ts'
import type { ThrowStation } from '../../faults/interpretation/propose.ts'
import type { Picks } from '../../faults/picks.ts'
import { profileAcross, triangleProfile, type StepProfile } from '../../faults/profile/profile.ts'
import { mergeCoincident } from '../../faults/surface.ts'
import { Locator } from '../../geometry/locator.ts'
import { dipDirectionOf, orientations } from '../../geometry/orientation.ts'
import { vectorAt, compassPoint, type Point2 } from '../../geometry/points.ts'
import { OUTSIDE } from '../../geometry/triangulation.ts'
import type { Project } from '../../project/project.ts'
import { readUnits } from '../../project/site.ts'
import { readAcceptedFaults } from './accepted.ts'
import { acceptedLines } from './fault-lines.ts'
import { horizonNamed, readHorizons } from './horizons.ts'
import { readOneResult } from './results.ts'
import { readTraces, requireTraces, traceNumbered } from './traces.ts'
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
  const { horizon, line, stations } = traceNumbered(requireTraces(project, { run }, true), number)
  const { picks } = readOneResult(project, { run, horizon, stepOnly: true })
  return { horizon, picks, profile: profileAcross(picks, line, at ?? clearest(stations) ?? line[0], stations) }
}

function ofFault(project: Project, name: string, question: StepQuestion): Evidence {
  const horizon = question.horizon ?? mainThrowOf(faultNamed(readAcceptedFaults(project), name))?.horizon
  if (horizon === undefined)
    throw new UserError('not-measurable', `The throw of ${name} is not measurable on any horizon.`)
  const { picks } = mergeCoincident(horizonNamed(readHorizons(project), horizon).picks)
  const cut = acceptedLines(project)(horizon).find(({ fault }) => fault === name)
  const near = question.at ?? clearest(cut?.stations)
  return { horizon, picks, profile: cut && near ? profileAcross(picks, cut.line, near, cut.stations) : null }
}

function ofTriangle(project: Project, at: Point2, { horizon, run }: StepQuestion): Evidence {
  const result = readOneResult(project, { horizon, run })
  const { name, picks, mesh, threshold } = result
  const triangle = new Locator(picks, mesh).find(...at)
  if (triangle === OUTSIDE)
    throw new UserError('beyond-the-picks', `That place lies beyond the outermost picks of "${name}".`)
  const probability = result.detection.probability[triangle]
  const judge = isStepped(result) ? 'The detector' : 'The SVM, from how it tilts against its three neighbours,'
  const preface = Number.isNaN(probability)
    ? 'The published method leaves this triangle out: it lies on the edge, or its corners are nearly in line.'
    : `${judge} gives a fault through this triangle ${percent(probability)}: ${probability >= threshold ? 'flagged' : 'not flagged'} at a threshold of ${percent(threshold)}.`
  const trace = isStepped(result)
    ? readTraces(project, { horizon: name, run }).find(({ triangles }) => triangles.includes(triangle))
    : undefined
  const downDip = (): number =>
    dipDirectionOf(
      vectorAt(
        orientations(picks, { count: 1, corners: mesh.corners.subarray(3 * triangle, 3 * triangle + 3) }).normals,
        0,
      ),
    )
  // The published method fits no step, so its section runs down the triangle's own dip.
  const bearing =
    isStepped(result) && result.detection.downthrown[triangle] >= 0 ? result.detection.downthrown[triangle] : downDip()
  const profile = trace
    ? profileAcross(picks, trace.line, at, trace.stations)
    : triangleProfile(picks, mesh, triangle, bearing)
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
