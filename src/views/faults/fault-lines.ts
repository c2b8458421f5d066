import type { ThrowStation } from '../../faults/traces/types.ts'
import type { Point2 } from '../../geometry/points.ts'
import type { Project } from '../../project/project.ts'
import { readMeasuredFaults } from './accepted.ts'
import { readTraces } from './traces.ts'
import type { Scope } from './results.ts'

export interface FaultLine {
  line: Point2[]
  /** A proposed trace has a number, and an accepted fault a name. */
  trace: number | null
  fault: string | null
  /** 1 where the right-hand side drops, and -1 where the left does. */
  side: number
  stations: ThrowStation[]
}

/** The lines that break each horizon: the accepted faults that move it, and the traces that await a decision. */
export function faultLinesOn(project: Project, scope: Scope): (horizon: string) => FaultLine[] {
  const traces = Map.groupBy(readTraces(project, scope), ({ horizon }) => horizon)
  const faults = readMeasuredFaults(project)
  return (horizon) => {
    const own = traces.get(horizon) ?? []
    const traced = new Set(own.map(({ fault }) => fault))
    const accepted = faults.flatMap(({ name, line, throws }) => {
      const here = throws.find((entry) => entry.horizon === horizon)
      const drop = here?.given ?? (here?.proposed || (traced.has(name) ? here?.measured?.throw || 1 : 0))
      return drop === 0
        ? []
        : { line, trace: null, fault: name, side: Math.sign(drop), stations: here?.measured?.stations ?? [] }
    })
    const proposed = own
      .filter(({ status }) => status === 'proposed')
      .map(({ line, number, stations }) => ({ line, trace: number, fault: null, side: 1, stations }))
    return [...accepted, ...proposed]
  }
}
