import { Pencil, Plus, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ResultOf } from '../../src/commands/table.ts'
import type { RockGroup } from '../../src/model/answers/map-units.ts'
import { run, useCall, useCommand } from '../client/commands.ts'
import { closeDialog } from '../state/dialog.ts'
import { Button, Checkbox, Dialog, IconButton, Loaded, Notice, TextField } from '../ui/index.ts'

interface EditorProps {
  group: RockGroup
  labels: ResultOf<'groups'>
  onDone: () => void
}

function GroupEditor({ group, labels: { strata, lithologies }, onDone }: EditorProps): ReactNode {
  const [name, setName] = useState(group.name)
  const [members, setMembers] = useState(group.members.filter((member) => [...strata, ...lithologies].includes(member)))
  const save = useCall('set-group')
  const choices = (legend: string, names: string[]): ReactNode =>
    names.length > 0 && (
      <fieldset className="members">
        <legend className="field-label">{legend}</legend>
        {names.map((label) => (
          <Checkbox
            key={label}
            label={label}
            value={members.includes(label)}
            onChange={(isIn) => setMembers(isIn ? [...members, label] : members.filter((member) => member !== label))}
          />
        ))}
      </fieldset>
    )
  const footer = (
    <>
      <Button onPress={onDone}>Back</Button>
      <Button type="submit" variant="primary" isDisabled={!name.trim() || members.length === 0}>
        Save the group
      </Button>
    </>
  )
  const submit = (): void => save.mutate({ name, members, replaces: group.name || undefined }, { onSuccess: onDone })
  return (
    <Dialog title={group.name ? 'Change the group' : 'New group'} size="medium" footer={footer} onSubmit={submit}>
      <TextField label="Name" placeholder="Rock" value={name} onChange={setName} />
      {choices('Strata', strata)}
      {choices(
        'Lithologies, in any stratum',
        lithologies.filter((label) => !strata.includes(label)),
      )}
      {save.error && <Notice tone="danger">{save.error.message}</Notice>}
    </Dialog>
  )
}

export default function GroupsDialog(): ReactNode {
  const query = useCommand('groups', {})
  const [edited, edit] = useState<RockGroup | null>(null)
  if (edited && query.data) return <GroupEditor group={edited} labels={query.data} onDone={() => edit(null)} />
  const footer = (
    <>
      <Button icon={Plus} onPress={() => edit({ name: '', members: [] })}>
        New group
      </Button>
      <Button variant="primary" onPress={closeDialog}>
        Done
      </Button>
    </>
  )
  return (
    <Dialog
      title="Groups"
      description="A group is mapped as one body. The top of all the rock strata is rockhead."
      footer={footer}
    >
      <Loaded query={query}>
        {({ groups }) =>
          groups.length === 0 ? (
            <p className="muted">There are no groups yet.</p>
          ) : (
            groups.map((group) => (
              <div key={group.name} className="row">
                <div className="grow">
                  <h3>{group.name}</h3>
                  <p className="muted small">{group.members.join(', ')}</p>
                </div>
                <IconButton icon={Pencil} label={`Change ${group.name}`} onPress={() => edit(group)} />
                <IconButton
                  icon={Trash2}
                  label={`Delete ${group.name}`}
                  onPress={() => void run('delete-group', { name: group.name })}
                />
              </div>
            ))
          )
        }
      </Loaded>
    </Dialog>
  )
}
