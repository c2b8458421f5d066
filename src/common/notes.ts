// Errors and notes are data. The command line words their fixes with its options, and the window with its controls.

/** Something that the user can do about a note. */
export interface Fix {
  /** When it is the right thing to do, as in "If they are northing first". */
  when?: string
  /** The command to run. Without one, the command that gave the note is run again. */
  command?: string
  /** The inputs to set. The user supplies those that are null. */
  input?: Record<string, unknown>
}

export interface Note {
  code: string
  /** The cause in plain sentences, which name no command, option or control. */
  text: string
  values: Record<string, unknown>
  fixes: Fix[]
}

type Details = Partial<Pick<Note, 'values' | 'fixes'>>

export function note(code: string, text: string, { values = {}, fixes = [] }: Details = {}): Note {
  return { code, text, values, fixes }
}

export function isNote(value: unknown): value is Note {
  return typeof value === 'object' && value !== null && 'code' in value && 'text' in value && 'fixes' in value
}

/** A failure that the user can put right, shown without a stack. */
export class UserError extends Error {
  override name = 'UserError'
  readonly note: Note

  constructor(code: string, text: string, details?: Details & ErrorOptions) {
    super(text, details)
    this.note = note(code, text, details)
  }

  /** For a note that has crossed from another thread. */
  static of(carried: Note): UserError {
    return new UserError(carried.code, carried.text, carried)
  }
}
