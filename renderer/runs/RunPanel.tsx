import { Check, Columns2, Repeat, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Run } from '../../src/project/runs.ts'
import { run as runCommand, useCommand } from '../client/commands.ts'
import { closeDialog, openDialog } from '../state/dialog.ts'
import { slot } from '../state/features.ts'
import { select, type Selection } from '../state/selection.ts'
import { Button, Dialog, Facts, formatDate, IconButton, Notice, Section, TextField } from '../ui/index.ts'
import { CompareDialog } from './CompareDialog.tsx'
import { runTitle, scoresOf, settingsOf } from '../run-choice/describe.ts'
import { repeatRun } from './dialogs.tsx'

function DeleteDialog({ run }: { run: Run }): ReactNode {
  const remove = (): void => {
    closeDialog()
    select(null)
    void runCommand('delete-run', { run: run.id })
  }
  const footer = (
    <>
      <Button onPress={closeDialog}>Keep it</Button>
      <Button variant="danger" onPress={remove}>
        Delete
      </Button>
    </>
  )
  return (
    <Dialog title={`Delete ${runTitle(run)}?`} footer={footer}>
      <p>Its results go and its disk space is freed. This cannot be undone. Your data stays as it is.</p>
    </Dialog>
  )
}

function NameField({ run }: { run: Run }): ReactNode {
  const [name, setName] = useState(runTitle(run))
  const save = (): void => {
    if (name.trim() && name !== runTitle(run)) void runCommand('name-run', { run: run.id, name })
  }
  return (
    <form action={save}>
      <TextField label="Name" value={name} onChange={setName} onBlur={save} />
    </form>
  )
}

export function RunPanel({ selection }: { selection: Selection }): ReactNode {
  const runs = useCommand('runs', {}).data?.runs ?? []
  const run = selection.kind === 'run' && runs.find(({ id }) => id === selection.run)
  if (!run) return null
  const alike = runs.filter(({ kind }) => kind === run.kind)
  return (
    <>
      <Section title="Summary">
        {run.outOfDate && <Notice tone="warning">The data has changed since this run. Repeat it to catch up.</Notice>}
        <NameField key={run.id} run={run} />
        <Facts facts={[...scoresOf(run), ['Made', formatDate(run.created)]]} />
        <div className="row wrap">
          {!run.inUse && (
            <Button icon={Check} onPress={() => void runCommand('use-run', { run: run.id })}>
              Use this run
            </Button>
          )}
          <Button icon={Repeat} onPress={() => repeatRun(run)}>
            Repeat…
          </Button>
          <Button
            icon={Columns2}
            isDisabled={alike.length < 2}
            onPress={() => openDialog(<CompareDialog runs={alike} />)}
          >
            Compare
          </Button>
          <IconButton icon={Trash2} label="Delete this run" onPress={() => openDialog(<DeleteDialog run={run} />)} />
        </div>
      </Section>
      {slot('runKinds').map(
        ({ kind, component: Panel }, index) =>
          kind === run.kind && Panel && <Panel key={index} run={run as Run<never, never>} />,
      )}
      <Section title="Settings">
        <Facts facts={settingsOf(run)} />
      </Section>
    </>
  )
}
