import type { InputOf, ResultOf } from '../../src/commands/table.ts'
import type { SectionLine } from '../../src/project/sections.ts'
import { run, useCommand } from '../client/commands.ts'
import { drawOnMap } from '../state/map.ts'
import { setViewState, showView } from '../state/view-state.ts'

export function chooseSection(name: string): void {
  setViewState('section', name)
}

export function showSection(name: string): void {
  chooseSection(name)
  showView('section')
}

export async function addSection(input: InputOf<'add-section'>, view = 'section'): Promise<void> {
  const added = await run('add-section', input)
  if (!added) return
  chooseSection(added.name)
  showView(view)
}

/** Then shows it in `view`. */
export async function drawSectionLine(view?: string): Promise<void> {
  const line = await drawOnMap({ shape: 'line', hint: 'Draw the section line' })
  if (line) await addSection({ line: line.flat() }, view)
}

export async function reshapeSection({ name, line }: SectionLine): Promise<void> {
  const reshaped = await drawOnMap({ shape: 'line', hint: `Reshape ${name}`, points: line })
  if (reshaped && (await run('change-section', { section: name, line: reshaped.flat() }))) showSection(name)
}

/** On every horizon. */
export function useUndecidedTraces(): ResultOf<'interpretation'>['traces'] {
  return useCommand('interpretation', {}).data?.traces.filter(({ status }) => status === 'proposed') ?? []
}
