import { FaultSurface, isMeasuredAt, throwAt, VERTICAL } from '../../faults/fault-surface.ts'
import type { ThrowStation } from '../../faults/interpretation/propose.ts'
import { cutoffsOn } from '../../faults/structure/cutoffs.ts'
import { stationsAlong } from '../../geometry/line-index.ts'
import type { Point2 } from '../../geometry/points.ts'
import { lineLength, pointBetween } from '../../geometry/polyline.ts'
import { Project } from '../../project/project.ts'
import { readAcceptedFaults } from './accepted.ts'
import { readHorizons } from './horizons.ts'
import type { Scope } from './results.ts'
import { readTraces } from './traces.ts'

export interface FaultLine {
  line: Point2[]
  /** A proposed trace has a number, and an accepted fault a name. */
  trace: number | null
  fault: string | null
  /** 1 where the right-hand side drops, and -1 where the left does. */
  side: number
  stations: ThrowStation[]
}

/** An accepted fault where it cuts a horizon, midway between its two cut-offs. */
export function acceptedLines(project: Project): (horizon: string) => FaultLine[] {
  const surfaces = FaultSurface.of(readAcceptedFaults(project))
  const horizons = surfaces.some(({ fault }) => fault.dip < VERTICAL) ? readHorizons(project) : []
  return (horizon) => {
    const picks = horizons.find(({ name }) => name === horizon)?.picks
    const cutoffsOf = picks && cutoffsOn(horizon, picks, surfaces)
    return surfaces.flatMap((surface) => {
      const { name, dip, throws, profile } = surface.fault
      const here = throws.find((entry) => entry.horizon === horizon)
      if (!here?.throw) return []
      const middles = (dip < VERTICAL ? cutoffsOf?.(surface) : undefined)?.map(({ footwall, hangingWall }) =>
        pointBetween([footwall[0], footwall[1]], [hangingWall[0], hangingWall[1]], 0.5),
      )
      const line = middles?.length ? middles : surface.fault.line
      const length = lineLength(line)
      const stations = stationsAlong(line, Math.max(3, profile.length - 1)).flatMap(({ along, at }) => {
        const place = (along * surface.frame.length) / length
        return here.source === 'user' || isMeasuredAt(profile, place)
          ? { along, at, ...throwAt(here, profile, place) }
          : []
      })
      return {
        line,
        trace: null,
        fault: name,
        side: Math.sign(here.throw),
        stations: here.source === 'assumed' ? [] : stations,
      }
    })
  }
}

/** The lines that break each horizon: the accepted faults that move it, and the traces that await a decision. */
export function faultLinesOn(project: Project, scope: Scope): (horizon: string) => FaultLine[] {
  const traces = Map.groupBy(
    readTraces(project, scope).filter(({ status }) => status === 'proposed'),
    ({ horizon }) => horizon,
  )
  const acceptedOn = acceptedLines(project)
  return (horizon) => [
    ...acceptedOn(horizon),
    ...(traces.get(horizon) ?? []).map(({ line, number, stations }) => ({
      line,
      trace: number,
      fault: null,
      side: 1,
      stations,
    })),
  ]
}
