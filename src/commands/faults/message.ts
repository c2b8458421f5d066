import type { Context, Handler } from '../command.ts'

export interface Message {
  message: string
}

/** The handler of an edit whose result is a sentence. */
export function withMessage<Input>(edit: (input: Input, context: Context) => string): Handler<Input, Message> {
  return { run: (input, context) => ({ message: edit(input, context) }), describe: ({ message }) => message }
}
