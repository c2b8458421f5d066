import { least } from 'd3-array'
import type { z } from 'zod'
import { UserError } from '../../common/notes.ts'
import { joinLines, runningLike, splitLine } from '../../faults/interpretation/joining.ts'
import { pairsOf, type Point2 } from '../../geometry/points.ts'
import { lineLength, nearestOnLine, pointAlong } from '../../geometry/polyline.ts'
import { addFault, deleteFault, readFault, readFaults, updateFault, type StoredFault } from '../../project/faults.ts'
import { countLabels } from '../../project/labels.ts'
import type { Project } from '../../project/project.ts'
import type { Handler } from '../command.ts'
import { acceptor } from '../../views/faults/acceptor.ts'
import type { faultChange, newFault } from './commands.ts'
import { horizonNamed, mainHorizons, readHorizons } from '../../views/faults/horizons.ts'
import { requireTraces, traceNumbered } from '../../views/faults/traces.ts'
import type { Message } from './message.ts'

/** The name of the fault that an edit leaves. */
type Edited = Message & { fault: string }

function editing<Input>(
  labelOf: (input: Input) => string,
  edit: (input: Input, project: Project) => Edited,
): Handler<Input, Edited> {
  return {
    run: (input, { project }) => project.edit(labelOf(input), () => edit(input, project)),
    describe: ({ message }) => message,
  }
}

/** To work on a proposed trace is to accept it. */
function takeFault(project: Project, nameOrTrace: string): StoredFault {
  const number = /^trace (\d+)$/i.exec(nameOrTrace)?.[1]
  if (number === undefined || readFaults(project).some(({ name }) => name === nameOrTrace))
    return readFault(project, nameOrTrace)
  const traces = requireTraces(project, {})
  return readFault(project, acceptor(project, traces)(traceNumbered(traces, Number(number))))
}

export const draw = editing(
  () => 'draw a fault',
  ({ line, name }: z.output<typeof newFault>, project) => {
    const fault = addFault(project, { line: pairsOf(line), name })
    return { fault, message: `Drew ${fault}.` }
  },
)

function changeThrows(
  project: Project,
  given: Map<string, number>,
  changes: Record<string, string>,
): Map<string, number> {
  const horizons = mainHorizons(readHorizons(project))
  const throws = new Map(given)
  for (const [horizon, text] of Object.entries(changes)) {
    horizonNamed(horizons, horizon)
    if (text === 'proposed') throws.delete(horizon)
    else if (text.trim() !== '' && Number.isFinite(Number(text))) throws.set(horizon, Number(text))
    else throw new UserError(`The throw on ${horizon} must be a number, or "proposed", not "${text}".`)
  }
  return throws
}

function chooseStratum(project: Project, stratum: string): string | null {
  const strata = countLabels(project, 'stratum').map(({ label }) => label)
  if (strata.includes(stratum)) return stratum
  if (stratum === 'proposed') return null
  throw new UserError(
    `The logs have no stratum "${stratum}".${strata.length > 0 ? ` They have: ${strata.join(', ')}.` : ''}`,
  )
}

export const change = editing(
  ({ fault, line, name }: z.output<typeof faultChange>) => `${line ? 'reshape' : name ? 'rename' : 'change'} ${fault}`,
  ({ fault: wanted, name, line, youngest, throw: throws }, project) => {
    const fault = takeFault(project, wanted)
    updateFault(project, {
      ...fault,
      name: name ?? fault.name,
      line: line ? runningLike(pairsOf(line), fault.line) : fault.line,
      youngestStratum: youngest === undefined ? fault.youngestStratum : chooseStratum(project, youngest),
      givenThrows: throws ? changeThrows(project, fault.givenThrows, throws) : fault.givenThrows,
    })
    return { fault: name ?? fault.name, message: `Changed ${name ?? fault.name}.` }
  },
)

export const split = editing(
  ({ fault }: { fault: string; at: Point2 }) => `split ${fault}`,
  ({ fault: wanted, at }, project) => {
    const fault = takeFault(project, wanted)
    const [first, second] = splitLine(fault.line, at)
    if (!first || !second)
      throw new UserError(`That place is at or beyond an end of ${fault.name}. Choose one along it.`)
    const nearerOf = (claim: Point2[]): Point2[] | undefined =>
      least([first, second], (part) => Math.abs(nearestOnLine(part, pointAlong(claim, lineLength(claim) / 2)).offset))
    const claims = Map.groupBy(
      fault.claims.flatMap((claim) => splitLine(claim, second[0])).filter((claim) => claim !== null),
      nearerOf,
    )
    updateFault(project, { ...fault, line: first, claims: claims.get(first) ?? [] })
    const name = addFault(project, { line: second })
    updateFault(project, {
      ...fault,
      id: readFault(project, name).id,
      name,
      line: second,
      claims: claims.get(second) ?? [],
    })
    return { fault: fault.name, message: `Split ${name} off ${fault.name}.` }
  },
)

export const join = editing(
  ({ fault, other }: { fault: string; other: string }) => `join ${fault} and ${other}`,
  (input, project) => {
    if (input.fault === input.other) throw new UserError('Choose two different faults to join.')
    const { id, name } = takeFault(project, input.fault)
    const other = takeFault(project, input.other)
    const fault = readFault(project, name)
    const joined = { fault: fault.name, message: `Joined ${input.other} to ${fault.name}.` }
    // Accepting a trace that overlaps the fault has joined them already.
    if (other.id === id) return joined
    const { line, isOtherTurned } = joinLines(fault.line, other.line)
    const carried = [...other.givenThrows].map(([horizon, drop]): [string, number] => [
      horizon,
      isOtherTurned ? -drop : drop,
    ])
    deleteFault(project, other.id)
    updateFault(project, {
      ...fault,
      line,
      claims: [...fault.claims, ...other.claims],
      tracedOn: [...fault.tracedOn, ...other.tracedOn],
      youngestStratum: fault.youngestStratum ?? other.youngestStratum,
      givenThrows: new Map([...carried, ...fault.givenThrows]),
    })
    return joined
  },
)

export const remove = editing(
  ({ fault }: { fault: string }) => `delete ${fault}`,
  ({ fault }, project) => {
    deleteFault(project, readFault(project, fault).id)
    return { fault, message: `Deleted ${fault}. Any trace that it stood for is proposed again.` }
  },
)
