import { ArrowDown, ArrowUp, FolderOpen, Pencil, Plus, Save, Tags, Trash2, WandSparkles } from 'lucide-react'
import type { ReactNode } from 'react'
import { FileTrigger } from 'react-aria-components'
import { ruleInWords, withProposed, type UnitRule } from '../../src/boreholes/unit-rules.ts'
import { counted, formatNumber, someOf } from '../../src/common/text.ts'
import { withUnit } from '../../src/common/units.ts'
import type { Tally } from '../../src/views/data/rules.ts'
import { run, upload, useCommand, useOverview } from '../client/commands.ts'
import { openDialog } from '../state/dialog.ts'
import { notifyFailure } from '../state/notices.ts'
import { useViewState } from '../state/view-state.ts'
import { showLabels } from '../tables/state.ts'
import { Badge, Button, Failure, IconButton, Notice, Toolbar } from '../ui/index.ts'
import { HoleChooser, showHole, useShownHole } from './HoleChooser.tsx'
import { PreviewedLog } from './PreviewedLog.tsx'
import { NEW_RULE, RuleDialog } from './RuleDialog.tsx'
import type { PageProps } from './state.ts'

const HOLES_OFFERED = 8
const STRATA_LISTED = 12

function LoggedStrata(): ReactNode {
  const strata = useCommand('labels', { kind: 'stratum' }).data?.lists[0].labels
  if (!strata) return null
  if (strata.length === 0) return <Notice tone="warning">The logs name no strata.</Notice>
  return (
    <div className="row">
      <p className="grow">
        <strong>The logs name {counted(strata.length, 'stratum', 'strata')}:</strong>{' '}
        {someOf(
          strata.map(({ label }) => label),
          STRATA_LISTED,
        )}
        .
      </p>
      <Button icon={Tags} onPress={() => showLabels('stratum')}>
        Rename or merge
      </Button>
    </div>
  )
}

export function UnitsPage({ holes, logs, tests, rules: saved }: PageProps): ReactNode {
  const [draft, setDraft] = useViewState<UnitRule[] | null>('investigation:rules', null)
  const rules = draft ?? saved
  const isChanged = JSON.stringify(rules) !== JSON.stringify(saved)
  const counts = useCommand('rule-counts', { rules }, { keepPrevious: true })
  const unit = useOverview().site.verticalUnit
  const tally = (taken?: Tally): string =>
    taken ? `${counted(taken.intervals, 'interval')}, ${withUnit(formatNumber(taken.length), unit)}` : ''

  function edit(at?: number): void {
    const rest = rules.findIndex(({ when }) => when.length === 0)
    const place = (rule: UnitRule): UnitRule[] =>
      at === undefined ? rules.toSpliced(rest < 0 ? rules.length : rest, 0, rule) : rules.with(at, rule)
    openDialog(
      <RuleDialog
        rule={at === undefined ? NEW_RULE : rules[at]}
        tracks={[...logs, ...tests]}
        onSave={(rule) => setDraft(place(rule))}
      />,
    )
  }
  const swap = (at: number): void => setDraft(rules.toSpliced(at, 2, rules[at + 1], rules[at]))
  async function propose(): Promise<void> {
    const proposed = await run('rule-proposals', {})
    if (proposed) setDraft(withProposed(rules, proposed))
  }
  async function apply(): Promise<void> {
    if (await run('set-rules', { rules })) setDraft(null)
  }
  async function load(file: File): Promise<void> {
    if (await run('load-rules', { file: await upload(file) })) setDraft(null)
  }

  return (
    <>
      <Toolbar label="Rules">
        <Button icon={WandSparkles} onPress={() => void propose()}>
          Propose rules
        </Button>
        <Button icon={Plus} onPress={() => edit()}>
          Add a rule
        </Button>
        <IconButton
          icon={Save}
          label="Save the rules for another job"
          isDisabled={isChanged || saved.length === 0}
          onPress={() => void run('save-rules', { file: 'rules.json' })}
        />
        <FileTrigger
          acceptedFileTypes={['.json']}
          onSelect={(files) => void (files && load(files[0]).catch(notifyFailure))}
        >
          <IconButton icon={FolderOpen} label="Load saved rules" />
        </FileTrigger>
        <span className="grow" />
        {isChanged && <Badge tone="warning">Only a preview</Badge>}
        <Button isDisabled={!isChanged} onPress={() => setDraft(null)}>
          Discard
        </Button>
        <Button variant="primary" isDisabled={!isChanged} onPress={() => void apply()}>
          Apply
        </Button>
      </Toolbar>
      <div className="investigation-page stack">
        {rules.length === 0 ? (
          <>
            <LoggedStrata />
            <p className="muted">
              With no rules, the models use the strata and lithologies as logged. Propose rules from tags such as
              “(ALLUVIUM)” and from weathering grades, or add your own. The first rule that fits an interval takes it.
            </p>
          </>
        ) : (
          <table className="table rule-list" aria-label="Rules, in order" aria-busy={counts.isFetching}>
            <tbody>
              {rules.map((rule, at) => (
                <tr key={at}>
                  <td className="numeric muted">{at + 1}</td>
                  <td>
                    {rule.sets === 'lithology' && <Badge>Lithology</Badge>} {ruleInWords(rule, unit)}
                  </td>
                  <td className="numeric muted">{tally(counts.data?.rules[at])}</td>
                  <td>
                    <div className="row">
                      <IconButton
                        icon={ArrowUp}
                        label={`Move rule ${at + 1} up`}
                        isDisabled={at === 0}
                        onPress={() => swap(at - 1)}
                      />
                      <IconButton
                        icon={ArrowDown}
                        label={`Move rule ${at + 1} down`}
                        isDisabled={at === rules.length - 1}
                        onPress={() => swap(at)}
                      />
                      <IconButton icon={Pencil} label={`Change rule ${at + 1}`} onPress={() => edit(at)} />
                      <IconButton
                        icon={Trash2}
                        label={`Remove rule ${at + 1}`}
                        onPress={() => setDraft(rules.toSpliced(at, 1))}
                      />
                    </div>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        <Failure error={counts.error} />
        {counts.data?.left.map((left) => (
          <Notice key={left.sets} tone={left.intervals > 0 ? 'warning' : 'success'}>
            <div className="row wrap">
              {left.intervals > 0
                ? `No rule sets the ${left.sets} of ${tally(left)}, left as logged in:`
                : `The rules set the ${left.sets} of every interval.`}
              {left.holes.slice(0, HOLES_OFFERED).map((holeId) => (
                <Button key={holeId} variant="quiet" onPress={() => showHole(holeId)}>
                  {holeId}
                </Button>
              ))}
              {left.holes.length > HOLES_OFFERED && 'and others'}
            </div>
          </Notice>
        ))}
        <HoleChooser holes={holes} />
        <PreviewedLog rules={rules} holeId={useShownHole(holes)} />
      </div>
    </>
  )
}
