import { titleOf } from '../../src/common/text.ts'
import type { Feature } from '../slots.ts'
import { openDialog } from '../state/dialog.ts'
import { CommandDialog } from './CommandDialog.tsx'

export default {
  commandForms: [(name, initial) => openDialog(<CommandDialog {...{ name, initial }} title={titleOf(name)} />)],
} satisfies Feature
