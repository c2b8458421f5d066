import type { InputOf, ResultOf } from '../../src/commands/table.ts'
import type { SectionLine } from '../../src/project/sections.ts'
import { run, useCommand } from '../client/commands.ts'
import { drawAndSave } from '../state/map.ts'
import { setViewState, showView } from '../state/view-state.ts'
import type { Point2 } from '../../src/geometry/points.ts'

export function chooseSection(name: string): void {
  setViewState('section', name)
}

export function showSection(name: string): void {
  chooseSection(name)
  showView('section')
}

export async function addSection(input: InputOf<'add-section'>, view = 'section'): Promise<SectionLine | undefined> {
  const added = await run('add-section', input)
  if (!added) return undefined
  chooseSection(added.name)
  showView(view)
  return added
}

/** Then shows it in `view`. */
export async function drawSectionLine(view?: string): Promise<void> {
  await drawAndSave({ shape: 'line', hint: 'Draw the section line' }, (line) => addSection({ line: line.flat() }, view))
}

export async function reshapeSection({ name, line }: SectionLine): Promise<void> {
  const save = (points: Point2[]): Promise<unknown> => run('change-section', { section: name, line: points.flat() })
  if (await drawAndSave({ shape: 'line', hint: `Reshape ${name}`, points: line }, save)) showSection(name)
}

/** On every horizon. */
export function useUndecidedTraces(): ResultOf<'interpretation'>['traces'] {
  return useCommand('interpretation', {}).data?.traces.filter(({ status }) => status === 'proposed') ?? []
}
