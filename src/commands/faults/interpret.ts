// The user's decisions on traces and faults. Each command is one step of undo.
import type { z } from 'zod'
import { UserError } from '../../common/notes.ts'
import { counted } from '../../common/text.ts'
import { readFault, updateFault } from '../../project/faults.ts'
import { addRejection } from '../../project/horizons.ts'
import type { Project } from '../../project/project.ts'
import { acceptor, withdrawRejections } from '../../views/faults/acceptor.ts'
import { requireTraces, traceNumbered, type ReviewedTrace } from '../../views/faults/traces.ts'
import { classOf } from '../../views/faults/wording.ts'
import type { Handler } from '../command.ts'
import type { acceptInput, traceChoice } from './commands.ts'
import { withMessage, type Message } from './message.ts'

function titleOf(traces: ReviewedTrace[]): string {
  return traces.length === 1 ? `trace ${traces[0].number}` : counted(traces.length, 'trace')
}

function chooseTraces(
  traces: ReviewedTrace[],
  { traces: numbers = [], all, horizon, confidence = 0 }: z.output<typeof acceptInput>,
): ReviewedTrace[] {
  if (all === numbers.length > 0) throw new UserError('Give the numbers of the traces, or else --all.')

  if (!all) return [...new Set(numbers)].map((number) => traceNumbered(traces, number))
  const open = traces.filter(
    (trace) =>
      trace.horizon === (horizon ?? trace.horizon) && classOf(trace) === 'proposed' && trace.confidence >= confidence,
  )
  if (open.length === 0)
    throw new UserError(
      `No proposed trace that reads as a fault is left${horizon === undefined ? '' : ` on "${horizon}"`}.`,
    )
  // The trace that passes the most picks lays the line, and the others only lengthen it.
  return open.sort((a, b) => b.triangles.length - a.triangles.length)
}

export const accept: Handler<z.output<typeof acceptInput>, Message & { faults: string[] }> = {
  run(input, { project }) {
    const all = project.read(() => requireTraces(project, {}))
    const traces = chooseTraces(all, input)
    if (input.name !== undefined && traces.length > 1)
      throw new UserError('A name is for one trace. Accept them one by one.')
    const names = project.edit(`accept ${titleOf(traces)}`, () => {
      const given = traces.map(acceptor(project, all))
      if (input.name === undefined) return given
      updateFault(project, { ...readFault(project, given[0]), name: input.name })
      return [input.name]
    })
    const faults = [...new Set(names)]
    return {
      faults,
      message: `Accepted ${titleOf(traces)} as ${faults.length > 5 ? counted(faults.length, 'fault') : faults.join(', ')}.`,
    }
  },
  describe: ({ message }) => message,
}

function numbered(project: Project, numbers: number[]): ReviewedTrace[] {
  const traces = project.read(() => requireTraces(project, {}))
  return [...new Set(numbers)].map((number) => traceNumbered(traces, number))
}

export const reject: Handler<z.output<typeof traceChoice>, Message> = withMessage((input, { project }) => {
  const traces = numbered(project, input.traces)
  const taken = traces.find(({ status }) => status === 'accepted')
  if (taken)
    throw new UserError(`Trace ${taken.number} is accepted as "${taken.fault}". Delete or split that fault first.`)
  project.edit(`reject ${titleOf(traces)}`, () => {
    for (const trace of traces) if (trace.status === 'proposed') addRejection(project, trace)
  })
  return `Rejected ${titleOf(traces)}.`
})

export const reconsider: Handler<z.output<typeof traceChoice>, Message> = withMessage((input, { project }) => {
  const traces = numbered(project, input.traces)
  const open = traces.find(({ status }) => status !== 'rejected')
  if (open) throw new UserError(`Trace ${open.number} is ${open.status}, not rejected.`)
  project.edit(`reconsider ${titleOf(traces)}`, () => traces.forEach((trace) => withdrawRejections(project, trace)))
  return `Withdrew the rejection of ${titleOf(traces)}.`
})
