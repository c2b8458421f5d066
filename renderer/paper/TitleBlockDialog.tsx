import { useState, type ReactNode } from 'react'
import type { InputOf } from '../../src/commands/table.ts'
import { useCall, useCommand } from '../client/commands.ts'
import { CommandFields } from '../forms/CommandDialog.tsx'
import { closeDialog, openDialog } from '../state/dialog.ts'
import { Button, Dialog, Failure } from '../ui/index.ts'

/** `then` is the dialog to go back to. */
export default function TitleBlockDialog({ then }: { then?: ReactNode }): ReactNode {
  const { hasLogo, ...known } = useCommand('outputs', {}).data?.titleBlock ?? {}
  const [typed, setTyped] = useState<InputOf<'set-title-block'>>()
  const values = typed ?? known
  const setting = useCall('set-title-block')
  const leave = (): void => (then ? openDialog(then) : closeDialog())
  // A field that has been emptied is cleared, not left as it was.
  const { client = '', job = '', author = '', checker = '' } = values as InputOf<'set-title-block'>
  const footer = (
    <>
      <Button onPress={leave}>Cancel</Button>
      <Button variant="primary" type="submit" isPending={setting.isPending}>
        Save
      </Button>
    </>
  )
  return (
    <Dialog
      title="Title block"
      description="Every sheet of this project carries these."
      footer={footer}
      onSubmit={() => setting.mutate({ ...values, client, job, author, checker }, { onSuccess: leave })}
    >
      <Failure error={setting.error} />
      <CommandFields
        name="set-title-block"
        only={['client', 'job', 'author', 'checker', 'logo', ...(hasLogo ? ['removeLogo'] : [])]}
        error={setting.error}
        values={values}
        onChange={setTyped}
      />
    </Dialog>
  )
}
