import { greatest } from 'd3-array'
import { Download, Printer, Sigma } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { InputOf } from '../../src/commands/table.ts'
import { formatNumber } from '../../src/common/text.ts'
import { plotResults } from '../../src/drawing/charts/results.ts'
import {
  boundedText,
  DESIGN_HEADINGS,
  designCells,
  methodSentences,
  SCORE_HEADINGS,
  scoreCells,
} from '../../src/model/design-words.ts'
import type { UnitResults } from '../../src/views/data/design-values.ts'
import { run, useCall, useCommand } from '../client/commands.ts'
import { DrawingView, pickOf } from '../drawing/DrawingView.tsx'
import { Sized } from '../drawing/Sized.tsx'
import { closeDialog, openDialog } from '../state/dialog.ts'
import { useViewState } from '../state/view-state.ts'
import {
  Button,
  Dialog,
  EmptyState,
  Facts,
  Failure,
  IconButton,
  Loaded,
  NumberField,
  Section,
  Segmented,
  Select,
  TableHead,
  TextField,
  Toolbar,
} from '../ui/index.ts'
import { AGAINST, type PageProps } from './state.ts'

type Settings = InputOf<'unit-results'>
type Result = UnitResults['results'][number]

const BY = [
  { value: undefined, label: 'By unit' },
  { value: 'lithology', label: 'By lithology' },
] as const
const DISTRIBUTIONS = [
  { value: undefined, label: 'Suited distribution' },
  { value: 'normal', label: 'Normal' },
  { value: 'lognormal', label: 'Lognormal' },
] as const
const MOST_LISTED = 300
/** Stands for no limit, as view state is JSON. */
const UNBOUNDED = 1e9

function ExcludeDialog({ result, property }: { result: Result; property: string }): ReactNode {
  const [reason, setReason] = useState(result.excluded ?? '')
  const editing = useCall('edit')
  const save = (excluded: string): void =>
    editing.mutate({ table: 'samples', row: [result.row ?? 0], set: { excluded } }, { onSuccess: closeDialog })
  const footer = (
    <>
      {result.excluded && <Button onPress={() => save('')}>Include it again</Button>}
      <Button onPress={closeDialog}>Cancel</Button>
      <Button variant="primary" type="submit" isDisabled={reason.trim() === ''}>
        Exclude
      </Button>
    </>
  )
  return (
    <Dialog
      title="Exclude a result"
      description={`${property} of ${boundedText(result)}, in ${result.holeId} at a depth of ${formatNumber(result.depth)}.`}
      footer={footer}
      onSubmit={() => reason.trim() && save(reason)}
    >
      <TextField
        label="Reason"
        help="It is then left out of every statistic and model, and printed with the plot."
        value={reason}
        onChange={setReason}
      />
      <Failure error={editing.error} />
    </Dialog>
  )
}

function Kriging({ property, unit }: UnitResults): ReactNode {
  const found = useCommand('kriging', { property }).data
  const own = found && 'units' in found ? found.units.find((kriged) => kriged.unit === unit) : undefined
  return (
    own?.score && (
      <Section title="Kriged within the unit">
        <Facts facts={scoreCells(own).map((cell, at) => [SCORE_HEADINGS[at], cell])} />
      </Section>
    )
  )
}

function UnitPlot({ plot }: { plot: UnitResults }): ReactNode {
  const { property, unit, results, values } = plot
  const exclude = (result?: Result): void => {
    if (result?.row) openDialog(<ExcludeDialog {...{ result, property }} />)
  }
  const rows = results.filter(({ row }) => row !== undefined).sort((a, b) => Number(!a.excluded) - Number(!b.excluded))
  return (
    <>
      <div className="unit-results">
        <Sized>
          {({ width }) => (
            <DrawingView
              drawing={plotResults(plot, width, 420)}
              label={`${property} in ${unit}`}
              onClick={(event) => exclude(results.find(({ key }) => key === pickOf(event)))}
            />
          )}
        </Sized>
        {rows.length > 0 && (
          <ul aria-label="Results; choose one to exclude it" className="small">
            {rows.slice(0, MOST_LISTED).map((result) => (
              <li key={result.row}>
                <button
                  type="button"
                  className="row"
                  title={result.excluded ?? 'Exclude…'}
                  onClick={() => exclude(result)}
                >
                  <span className="grow truncate">
                    {result.holeId}, {formatNumber(result.depth)}
                  </span>
                  {result.excluded ? <s>{boundedText(result)}</s> : boundedText(result)}
                </button>
              </li>
            ))}
          </ul>
        )}
      </div>
      {values && (
        <p className="muted small">
          {methodSentences(values).join(' ')} Arrowheads are bounds. Choose a result to exclude it.
        </p>
      )}
      <Kriging {...plot} />
    </>
  )
}

export function ValuesPage({ tests }: PageProps): ReactNode {
  const [kept, keep] = useViewState<Settings>('investigation:values', {})
  const { unit, ...settings } = { ...kept, property: tests.find((test) => test === kept.property) ?? tests[0] }
  const query = useCommand('unit-results', tests.length > 0 ? settings : null, { keepPrevious: true })
  const change = (changes: Settings): void => keep({ ...kept, ...changes })
  const [from, to] = settings.between ?? [-UNBOUNDED, UNBOUNDED]
  const limit = (label: string, value: number, onChange: (value: number) => void): ReactNode => (
    <NumberField
      label={label}
      hideLabel
      placeholder={label}
      value={Math.abs(value) === UNBOUNDED ? NaN : value}
      onChange={onChange}
    />
  )
  if (tests.length === 0)
    return (
      <EmptyState icon={Sigma} title="No test results yet">
        Import SPTs, laboratory results or cone tests.
      </EmptyState>
    )
  const shown =
    query.data?.find((plot) => plot.unit === unit) ?? greatest(query.data ?? [], ({ results }) => results.length)
  return (
    <>
      <Toolbar label="Design values">
        <Select
          label="Test"
          hideLabel
          choices={tests.map((value) => ({ value, label: value }))}
          value={settings.property}
          onChange={(property) => change({ property })}
        />
        <Select<Settings['by']>
          label="Units"
          hideLabel
          choices={BY}
          value={settings.by}
          onChange={(by) => change({ by })}
        />
        <Select<Settings['distribution']>
          label="Distribution"
          hideLabel
          choices={DISTRIBUTIONS}
          value={settings.distribution}
          onChange={(distribution) => change({ distribution })}
        />
        <Segmented
          label="Against"
          hideLabel
          choices={AGAINST}
          value={settings.against ?? 'depth'}
          onChange={(against) => change({ against, between: undefined })}
        />
        <div className="row result-limits">
          {limit('Least', from, (value) => change({ between: [Number.isNaN(value) ? -UNBOUNDED : value, to] }))}
          {limit('Greatest', to, (value) => change({ between: [from, Number.isNaN(value) ? UNBOUNDED : value] }))}
        </div>
        <span className="grow" />
        <IconButton
          icon={Printer}
          label="Save the plots of this test as PDF"
          onPress={() => void run('print-results', { ...settings, file: 'results.pdf' })}
        />
        <IconButton
          icon={Download}
          label="Save the values of all tests as CSV"
          onPress={() => void run('export', { layer: 'design-values', file: 'design-values.csv' })}
        />
      </Toolbar>
      <Loaded query={query}>
        {(plots) => (
          <div className="investigation-page stack">
            <table className="table unit-table" aria-label="Design values by unit">
              <TableHead titles={['Unit', ...DESIGN_HEADINGS]} />
              <tbody>
                {plots.map((plot) => (
                  <tr key={plot.unit} className={plot === shown ? 'chosen' : undefined}>
                    <td>
                      <button type="button" aria-pressed={plot === shown} onClick={() => change({ unit: plot.unit })}>
                        {plot.unit}
                      </button>
                    </td>
                    {plot.values ? (
                      designCells(plot.values).map((cell, at) => <td key={at}>{cell}</td>)
                    ) : (
                      <td colSpan={DESIGN_HEADINGS.length}>All are excluded</td>
                    )}
                  </tr>
                ))}
              </tbody>
            </table>
            {shown && <UnitPlot plot={shown} />}
          </div>
        )}
      </Loaded>
    </>
  )
}
