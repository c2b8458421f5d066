import { useMutation } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import type { ProjectCard } from '../../src/server/project-registry.ts'
import { call } from '../client/commands.ts'
import { desktop } from '../host/desktop.ts'
import { post, resultOf, session } from '../host/transport.ts'
import { closeDialog, openDialog } from '../state/dialog.ts'
import { notifyFailure } from '../state/notices.ts'
import { saveViewState } from '../state/view-state.ts'
import { Button, Dialog, Failure, TextField } from '../ui/index.ts'

/** Loads the page afresh, so that nothing of one project lingers in the next. Without an id: the start screen. */
export async function showProject(id?: string): Promise<void> {
  await saveViewState()
  location.assign(id ? `?project=${id}` : location.pathname)
}

async function create(command: 'new' | 'example', name: string): Promise<void> {
  const card = resultOf<ProjectCard | undefined>(await post('choose-new', name))
  if (!card) return
  // The example is made once, and after that simply opened.
  if (command === 'new') await call('new', {}, { project: card.id })
  else if (!card.modified) await call('example', { results: true }, { project: card.id, title: 'Making the example' })
  await showProject(card.id)
}

function NewProjectDialog(): ReactNode {
  const [name, setName] = useState('')
  const creation = useMutation({ mutationFn: () => create('new', name) })
  const footer = (
    <>
      <Button onPress={closeDialog}>Cancel</Button>
      <Button variant="primary" type="submit" isPending={creation.isPending}>
        Create
      </Button>
    </>
  )
  return (
    <Dialog title="New project" footer={footer} onSubmit={() => creation.mutate()}>
      {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- it is the dialog's only field */}
      <TextField autoFocus label="Name" help={`It is kept in ${session.folder}`} value={name} onChange={setName} />
      <Failure error={creation.error} />
    </Dialog>
  )
}

export function newProject(): void {
  if (desktop) create('new', 'Untitled').catch(notifyFailure)
  else openDialog(<NewProjectDialog />)
}

export function openExample(): Promise<void> {
  return create('example', 'Example site').catch(notifyFailure)
}

/** In a browser the start screen is the list to choose from. */
export async function openProject(): Promise<void> {
  if (!desktop) return showProject()
  const card = resultOf<ProjectCard | undefined>(await post('choose-existing'))
  if (card) await showProject(card.id)
}
