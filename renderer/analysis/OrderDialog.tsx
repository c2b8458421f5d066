import { ArrowDown, ArrowUp, RotateCcw } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Order } from '../../src/views/model/order.ts'
import { counted } from '../../src/common/text.ts'
import { rockColour } from '../../src/drawing/legend/legend.ts'
import { run, useCall, useCommand } from '../client/commands.ts'
import { closeDialog } from '../state/dialog.ts'
import { notify } from '../state/notices.ts'
import { Badge, Button, Select, type Choice, Dialog, IconButton, Loaded, Failure } from '../ui/index.ts'

type Strata = Order['strata']

interface ListProps {
  strata: Strata
  /** The counts of holes out of order are those of the stored order. */
  showsCounts: boolean
  onChange: (strata: Strata) => void
}

type Relation = NonNullable<Strata[number]['proposed']>

const BASES: Record<Relation, string> = {
  conformable: 'Conformable base',
  erosional: 'Erosional base',
  'follows-ground': 'Base follows the ground',
}

function choicesFor({ proposed }: Strata[number], isOldest: boolean): Choice<Relation | 'intrusion' | undefined>[] {
  const bases = (Object.keys(BASES) as Relation[]).map((value) => ({ value, label: BASES[value] }))
  const usual = isOldest ? 'Oldest, with no base' : proposed ? `${BASES[proposed]} (proposed)` : 'As the holes propose'
  return [
    { value: undefined, label: usual },
    ...(isOldest ? [] : bases),
    { value: 'intrusion', label: 'Lens or intrusion' },
  ]
}

function StrataList({ strata, showsCounts, onChange }: ListProps): ReactNode {
  const legend = useCommand('legend', {}).data
  const oldest = strata.findLast(({ intrusion }) => !intrusion)
  const swap = (at: number, other: number): void => {
    if (strata[other]) onChange(strata.with(at, strata[other]).with(other, strata[at]))
  }
  if (strata.length === 0) return <p className="muted">The logs name no strata.</p>
  return (
    <ol className="strata">
      {strata.map((rank, at) => (
        <li key={rank.stratum} className="list-item" aria-label={rank.stratum}>
          <span className="chip" style={{ background: legend && rockColour(legend, rank, 'stratum') }} />
          <span className="grow truncate">{rank.stratum}</span>
          {showsCounts && rank.outOfOrder > 0 && (
            <Badge tone="warning">Under older strata in {counted(rank.outOfOrder, 'hole')}</Badge>
          )}
          <div className="relation">
            <Select<Relation | 'intrusion' | undefined>
              label={`How ${rank.stratum} lies`}
              hideLabel
              choices={choicesFor(rank, rank === oldest)}
              value={rank.intrusion ? 'intrusion' : rank === oldest ? undefined : rank.relation}
              onChange={(lie) =>
                onChange(
                  strata.with(at, {
                    ...rank,
                    intrusion: lie === 'intrusion',
                    relation: lie === 'intrusion' ? undefined : lie,
                  }),
                )
              }
            />
          </div>
          <IconButton icon={ArrowUp} label={`Make ${rank.stratum} younger`} onPress={() => swap(at, at - 1)} />
          <IconButton icon={ArrowDown} label={`Make ${rank.stratum} older`} onPress={() => swap(at, at + 1)} />
        </li>
      ))}
    </ol>
  )
}

export default function OrderDialog(): ReactNode {
  const query = useCommand('order', {})
  const [draft, setDraft] = useState<Strata | null>(null)
  const save = useCall('set-order')
  const saved = (): void => {
    closeDialog()
    notify('The order is saved. Build the model to use it.')
  }
  const submit = (): void => {
    if (!draft) return
    const lying = (lie?: Relation | 'intrusion'): string[] =>
      draft
        .filter((rank) => (rank.intrusion ? 'intrusion' : (rank.relation ?? undefined)) === lie)
        .map(({ stratum }) => stratum)
    const relations = {
      conformable: lying('conformable'),
      erosional: lying('erosional'),
      followsGround: lying('follows-ground'),
    }
    save.mutate(
      { strata: draft.map(({ stratum }) => stratum), intrusion: lying('intrusion'), ...relations, proposed: lying() },
      { onSuccess: saved },
    )
  }
  const reset = (): void => {
    setDraft(null)
    if (query.data?.corrected) void run('reset-order', {})
  }
  const footer = (
    <>
      <Button icon={RotateCcw} isDisabled={!draft && !query.data?.corrected} onPress={reset}>
        As the logs propose
      </Button>
      <span className="grow" />
      <Button onPress={closeDialog}>Cancel</Button>
      <Button type="submit" variant="primary" isDisabled={!draft}>
        Save the order
      </Button>
    </>
  )
  const description =
    'Youngest first. A conformable base shares its shape with its neighbours, and an erosional one cuts what is older. A lens or an intrusion stands outside the order.'
  return (
    <Dialog title="Stratigraphic order" description={description} size="medium" footer={footer} onSubmit={submit}>
      <Loaded query={query}>
        {({ strata }) => <StrataList strata={draft ?? strata} showsCounts={!draft} onChange={setDraft} />}
      </Loaded>
      <Failure error={save.error} />
    </Dialog>
  )
}
