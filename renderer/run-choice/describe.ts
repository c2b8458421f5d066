import type { CommandName } from '../../src/commands/table.ts'
import type { Run } from '../../src/project/runs.ts'
import { session } from '../host/transport.ts'
import { slot } from '../state/features.ts'
import { formatValue, titleOf } from '../ui/index.ts'

export type Figures = [label: string, value: string][]

export function kindTitle(kind: string): string {
  return slot('runKinds').find((each) => each.kind === kind && each.title)?.title ?? titleOf(kind)
}

export function runTitle({ id, name, kind }: Run): string {
  return name ?? `${kindTitle(kind)} ${id}`
}

/** What tells a run from others of its kind: the horizon that it searched, and its method. */
export function subjectOf({ kind, settings }: Run): string[] {
  const {
    horizon = kind === 'faults' ? 'All horizons' : undefined,
    method,
    updates,
  } = settings as Record<string, string | undefined>
  return [
    horizon ?? [],
    method === undefined ? [] : titleOf(method),
    updates ? `run ${updates}, reinterpreted` : [],
  ].flat()
}

export function scoresOf(run: Run): Figures {
  return slot('runKinds').flatMap(({ kind, scores }) => (kind === run.kind && scores?.(run as Run<never, never>)) || [])
}

/** The settings that the run's command takes, under the titles that its form gives them. */
export function inputsOf(run: Run): { name: string; title: string; value: unknown }[] {
  const settings = run.settings as Record<string, unknown>
  return (session.commands[run.kind as CommandName]?.fields ?? [])
    .map(({ name, field }) => ({ name, title: field.title ?? titleOf(name), value: settings[name] }))
    .filter(({ value }) => value !== undefined && value !== null)
}

export function settingsOf(run: Run): Figures {
  return inputsOf(run).map(({ title, value }) => [title, formatValue(value)])
}
