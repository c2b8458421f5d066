import { z } from 'zod'
import { tidyText } from './text.ts'

/** Tidied as a file's cells are, so that a pasted name is the imported one that it looks like. */
export const nameInput = z.string().overwrite(tidyText).min(1).max(200)
