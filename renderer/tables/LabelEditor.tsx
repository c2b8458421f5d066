import { Merge, Pencil, Tags } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { LABEL_KINDS, type LabelKind } from '../../src/boreholes/table-kinds.ts'
import type { LabelList } from '../../src/commands/data/labels.ts'
import { counted, formatCount } from '../../src/common/text.ts'
import { run, useCall, useCommand } from '../client/commands.ts'
import { LookEditor } from '../legend/LookEditor.tsx'
import { closeDialog, openDialog } from '../state/dialog.ts'
import { useViewState } from '../state/view-state.ts'
import {
  Button,
  Checkbox,
  Dialog,
  EmptyState,
  Failure,
  IconButton,
  Loaded,
  Notice,
  Select,
  TextField,
  titleOf,
  Toolbar,
} from '../ui/index.ts'

const MOST_LISTED = 500

function NameDialog({ kind, labels }: { kind: LabelKind; labels: string[] }): ReactNode {
  const [into, setInto] = useState(labels[0])
  const verb = labels.length > 1 ? 'Merge' : 'Rename'
  const footer = (
    <>
      <Button onPress={closeDialog}>Cancel</Button>
      <Button variant="primary" type="submit" isDisabled={into.trim() === ''}>
        {verb}
      </Button>
    </>
  )
  const merging = useCall('merge-labels')
  const submit = (): void => merging.mutate({ kind, labels, into }, { onSuccess: closeDialog })
  return (
    <Dialog
      title={`${verb} ${labels.length > 1 ? counted(labels.length, 'label') : `the ${kind}`}`}
      description={labels.join(', ')}
      footer={footer}
      onSubmit={submit}
    >
      <TextField
        label="New name"
        help="The name of another label merges with that one."
        value={into}
        onChange={setInto}
      />
      <Failure error={merging.error} />
    </Dialog>
  )
}

function Proposals({ kind, proposals }: LabelList): ReactNode {
  return proposals.slice(0, 20).map(({ into, labels }) => (
    <Notice key={into} tone="warning">
      <div className="row">
        <span className="grow">
          {labels.map((label) => `“${label}”`).join(', ')} may be “{into}”.
        </span>
        <Button aria-label={`Merge into ${into}`} onPress={() => void run('merge-labels', { kind, labels, into })}>
          Merge
        </Button>
      </div>
    </Notice>
  ))
}

function Look({ kind, label }: { kind: 'stratum' | 'lithology'; label: string }): ReactNode {
  const keys = useCommand('legend', {}).data?.[kind === 'stratum' ? 'strata' : 'lithologies']
  const key = keys?.find(({ name }) => name === label)
  return key && <LookEditor kind={kind} {...key} />
}

export function LabelEditor(): ReactNode {
  const query = useCommand('labels', {}, { keepPrevious: true })
  const firstFilled = query.data?.lists.find(({ labels }) => labels.length > 0)?.kind ?? 'stratum'
  const [kind, setKind] = useViewState<LabelKind>('tables:labels', firstFilled)
  const [ticked, setTicked] = useState(new Set<string>())
  const [sought, setSought] = useState('')
  const list = query.data?.lists.find((one) => one.kind === kind)
  const listed = list?.labels.filter(({ label }) => label.toLowerCase().includes(sought.toLowerCase())) ?? []
  const chosen = (list?.labels ?? []).filter(({ label }) => ticked.has(label)).sort((a, b) => b.count - a.count)
  const hasLooks = kind === 'stratum' || kind === 'lithology'
  function name(labels: string[]): void {
    setTicked(new Set())
    openDialog(<NameDialog kind={kind} labels={labels} />)
  }
  return (
    <>
      <Toolbar label="Labels">
        <Select
          label="Sort of label"
          hideLabel
          choices={LABEL_KINDS.map((value) => ({ value, label: titleOf(value) }))}
          value={kind}
          onChange={setKind}
        />
        <TextField label="Find a label" hideLabel placeholder="Find a label" value={sought} onChange={setSought} />
        <span className="grow" />
        <Button
          icon={Merge}
          variant="quiet"
          isDisabled={chosen.length < 2}
          onPress={() => name(chosen.map(({ label }) => label))}
        >
          Merge ticked…
        </Button>
      </Toolbar>
      <Loaded query={query}>
        {() =>
          list?.labels.length ? (
            <div className="tables-page stack">
              <Proposals {...list} />
              <table className="table label-list">
                <thead>
                  <tr>
                    <th scope="col">{titleOf(kind)}</th>
                    {hasLooks && <th scope="col">Look</th>}
                    <th scope="col">Rows</th>
                    <th scope="col">Rename</th>
                  </tr>
                </thead>
                <tbody>
                  {listed.slice(0, MOST_LISTED).map(({ label, count }) => (
                    <tr key={label}>
                      <td>
                        <Checkbox
                          label={label}
                          value={ticked.has(label)}
                          onChange={() => setTicked(ticked.symmetricDifference(new Set([label])))}
                        />
                      </td>
                      {hasLooks && (
                        <td>
                          <Look {...{ kind, label }} />
                        </td>
                      )}
                      <td className="numeric">{formatCount(count)}</td>
                      <td>
                        <IconButton icon={Pencil} label={`Rename ${label}`} onPress={() => name([label])} />
                      </td>
                    </tr>
                  ))}
                </tbody>
              </table>
              {listed.length > MOST_LISTED && (
                <p className="muted">Search to see the other {formatCount(listed.length - MOST_LISTED)}.</p>
              )}
            </div>
          ) : (
            <EmptyState icon={Tags} title={`No ${kind} is named in the data`} />
          )
        }
      </Loaded>
    </>
  )
}
