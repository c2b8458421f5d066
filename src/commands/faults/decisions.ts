// The user's decisions on traces and faults. Each command is one step of undo.
import type { z } from 'zod'
import { UserError } from '../../common/notes.ts'
import { counted } from '../../common/text.ts'
import type { ReviewedTrace } from '../../faults/interpretation/review.ts'
import { pairsOf, type Point2 } from '../../geometry/points.ts'
import { FaultEditor } from '../../views/faults/editor.ts'
import { faultDipText } from '../../views/faults/wording.ts'
import type { Handler } from '../command.ts'
import type { acceptInput, faultChange, faultMark, newFault, traceChoice } from './commands.ts'
import { withMessage, type Message } from './message.ts'

/** With the name of the fault that an edit leaves. */
type FaultMessage = Message & { fault: string }

function editing<Input>(
  labelOf: (input: Input) => string,
  edit: (input: Input, editor: FaultEditor) => FaultMessage,
): Handler<Input, FaultMessage> {
  return {
    run: (input, { project }) => FaultEditor.edit(project, (editor) => [labelOf(input), edit(input, editor)]),
    describe: ({ message }) => message,
  }
}

function titleOf(traces: ReviewedTrace[]): string {
  return traces.length === 1 ? `trace ${traces[0].number}` : counted(traces.length, 'trace')
}

export const accept: Handler<z.output<typeof acceptInput>, Message & { faults: string[] }> = {
  run: (input, { project }) =>
    FaultEditor.edit(project, (editor) => {
      const traces = editor.choose(input)
      if (input.name !== undefined && traces.length > 1)
        throw new UserError('one-name', 'A name is for one trace. Accept them one by one.')
      const faults = [...new Set(traces.map((trace) => editor.accept(trace)))].map((name) =>
        editor.change({ fault: name, name: input.name }),
      )
      const message = `Accepted ${titleOf(traces)} as ${faults.length > 5 ? counted(faults.length, 'fault') : faults.join(', ')}.`
      return [`accept ${titleOf(traces)}`, { faults, message }]
    }),
  describe: ({ message }) => message,
}

export const reject: Handler<z.output<typeof traceChoice>, Message> = withMessage((input, { project }) =>
  FaultEditor.edit(project, (editor) => {
    const traces = editor.choose(input)
    traces.forEach((trace) => editor.reject(trace))
    return [`reject ${titleOf(traces)}`, `Rejected ${titleOf(traces)}.`]
  }),
)

export const reconsider: Handler<z.output<typeof traceChoice>, Message> = withMessage((input, { project }) =>
  FaultEditor.edit(project, (editor) => {
    const traces = editor.choose(input)
    traces.forEach((trace) => editor.reconsider(trace))
    return [`reconsider ${titleOf(traces)}`, `Withdrew the rejection of ${titleOf(traces)}.`]
  }),
)

export const draw = editing(
  () => 'draw a fault',
  ({ line, name }: z.output<typeof newFault>, editor) => {
    const fault = editor.draw(pairsOf(line), name)
    return { fault, message: `Drew ${fault}.` }
  },
)

export const change = editing(
  ({ fault, line, name }: z.output<typeof faultChange>) => `${line ? 'reshape' : name ? 'rename' : 'change'} ${fault}`,
  ({ line, ...changes }, editor) => {
    const fault = editor.change({ ...changes, line: line && pairsOf(line) })
    return { fault, message: `Changed ${fault}.` }
  },
)

export const mark = editing(
  ({ fault, hole }: z.output<typeof faultMark>) => `mark ${fault} in ${hole}`,
  ({ fault: wanted, hole, depth }, editor) => {
    const { name, ...shape } = editor.mark(wanted, hole, depth)
    return {
      fault: name,
      message: `${depth === undefined ? 'Withdrew the mark of' : 'Marked'} ${name} in ${hole}. Its dip is ${faultDipText(shape)}.`,
    }
  },
)

export const split = editing(
  ({ fault }: { fault: string; at: Point2 }) => `split ${fault}`,
  ({ fault, at }, editor) => {
    const { name, other } = editor.split(fault, at)
    return { fault: name, message: `Split ${other} off ${name}.` }
  },
)

export const join = editing(
  ({ fault, other }: { fault: string; other: string }) => `join ${fault} and ${other}`,
  ({ fault: wanted, other }, editor) => {
    const fault = editor.join(wanted, other)
    return { fault, message: `Joined ${other} to ${fault}.` }
  },
)

export const remove = editing(
  ({ fault }: { fault: string }) => `delete ${fault}`,
  ({ fault }, editor) => {
    editor.remove(fault)
    return { fault, message: `Deleted ${fault}. Any trace that it stood for is proposed again.` }
  },
)
