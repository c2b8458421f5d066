import type { ReactNode } from 'react'
import { ListBox, ListBoxItem } from 'react-aria-components'
import type { Run } from '../../src/project/runs.ts'
import { useCommand } from '../client/commands.ts'
import { select, useSelection } from '../state/selection.ts'
import { Badge, formatDate, Section } from '../ui/index.ts'
import { runTitle, scoresOf, subjectOf } from '../run-choice/describe.ts'

const SCORES_LISTED = 2

function headlineOf(run: Run): string[] {
  const scores = scoresOf(run).slice(0, SCORES_LISTED)
  return scores.length > 0 ? scores.map((score) => score.join(' ')) : [formatDate(run.created)]
}

export function RunList(): ReactNode {
  const runs = useCommand('runs', {}).data?.runs ?? []
  const selection = useSelection()
  return (
    <Section title="Runs" flush>
      {runs.length === 0 ? (
        <p className="side-hint">Find faults or build a model, and each run is kept here with its settings.</p>
      ) : (
        <ListBox
          aria-label="Runs"
          selectionMode="single"
          selectedKeys={selection?.kind === 'run' ? [selection.run] : []}
          onSelectionChange={([id]) => select(id === undefined ? null : { kind: 'run', run: Number(id) })}
        >
          {runs.map((run) => (
            <ListBoxItem key={run.id} id={run.id} textValue={runTitle(run)} className="list-item run">
              <div className="row">
                <strong className="grow truncate">{runTitle(run)}</strong>
                {run.inUse && runs.some(({ id, kind }) => kind === run.kind && id !== run.id) && (
                  <Badge tone="success">In use</Badge>
                )}
                {run.outOfDate && <Badge tone="warning">Out of date</Badge>}
              </div>
              <p className="small truncate">{subjectOf(run).join(' · ')}</p>
              <p className="muted small row wrap">
                {headlineOf(run).map((text) => (
                  <span key={text}>{text}</span>
                ))}
              </p>
            </ListBoxItem>
          ))}
        </ListBox>
      )}
    </Section>
  )
}
