import type { ReactNode } from 'react'
import { run, useCommand } from '../client/commands.ts'
import { Select } from '../ui/index.ts'
import { kindTitle, runTitle, subjectOf } from './describe.ts'

/** Names the run of a kind that every view shows, where there is another to choose. */
export function RunSelect({ kind }: { kind: string }): ReactNode {
  const runs = useCommand('runs', {}).data?.runs.filter((each) => each.kind === kind) ?? []
  const inUse = runs.find((each) => each.inUse)
  if (!inUse || runs.length < 2) return null
  const choices = runs.map((each) => ({ value: each.id, label: [runTitle(each), ...subjectOf(each)].join(' · ') }))
  return (
    <Select
      label={`${kindTitle(kind)} in use`}
      choices={choices}
      value={inUse.id}
      onChange={(id) => void run('use-run', { run: id })}
    />
  )
}
