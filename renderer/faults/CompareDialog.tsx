import { useState, type ReactNode } from 'react'
import type { FaultsRun } from '../../src/views/faults/results.ts'
import type { ResultOf } from '../../src/commands/table.ts'
import { formatCount } from '../../src/common/text.ts'
import { OWN_COLOUR, runMaps, SHARED_COLOUR, TRACE_COLOUR, UNMATCHED_COLOUR } from '../../src/drawing/faults/run-map.ts'
import { useCommand } from '../client/commands.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import { Sized } from '../drawing/Sized.tsx'
import { useHorizon } from '../map/layer-rows.ts'
import { runTitle } from '../run-choice/describe.ts'
import { Dialog, Loaded, Notice, Select } from '../ui/index.ts'
import { Dash } from './controls.tsx'

const [GAP, MOST_HEIGHT] = [16, 400]

function Maps({ both, onlyFirst, onlySecond, maps }: ResultOf<'comparison-maps'>): ReactNode {
  return (
    <>
      <Sized className="pair">
        {({ width }) =>
          runMaps(maps, (width - GAP) / 2, MOST_HEIGHT).map((drawing, at) => (
            <DrawingView key={at} drawing={drawing} label={`What the ${['first', 'second'][at]} run flags`} />
          ))
        }
      </Sized>
      <div className="row wrap small">
        <Dash colour={SHARED_COLOUR} isDot /> Flagged by both: {formatCount(both)}
        <Dash colour={OWN_COLOUR} isDot /> Only on the left: {formatCount(onlyFirst)}; only on the right:{' '}
        {formatCount(onlySecond)}
        <Dash colour={UNMATCHED_COLOUR} isDot /> Not classified by the other
        <Dash colour={TRACE_COLOUR} /> Traces
      </div>
    </>
  )
}

function Comparison({ runs, first }: { runs: FaultsRun[]; first: number }): ReactNode {
  const [ids, setIds] = useState([first, (runs.find(({ id }) => id !== first) ?? runs[0]).id])
  const [wanted, setHorizon] = useState(useHorizon().horizon)
  const [left, right] = ids.map(
    (id) => runs.find((run) => run.id === id)?.summary.horizons.map(({ name }) => name) ?? [],
  )
  const shared = left.filter((name) => right.includes(name))
  const horizon = shared.find((name) => name === wanted) ?? shared.at(0)
  const query = useCommand('comparison-maps', horizon === undefined ? null : { run: ids[0], against: ids[1], horizon })
  const choices = runs.map((run) => ({
    value: run.id,
    label: `${runTitle(run)} (${run.settings.method === 'svm' ? 'published SVM' : 'step detector'})`,
  }))
  return (
    <>
      {shared.length > 1 && (
        <Select
          label="Horizon"
          choices={shared.map((value) => ({ value, label: value }))}
          value={horizon}
          onChange={setHorizon}
        />
      )}
      <div className="pair">
        {['Left', 'Right'].map((label, at) => (
          <Select
            key={label}
            {...{ label, choices }}
            hideLabel
            value={ids[at]}
            onChange={(id) => setIds(ids.with(at, id))}
          />
        ))}
      </div>
      {horizon === undefined ? (
        <Notice>These two runs have no horizon in common.</Notice>
      ) : (
        <Loaded query={query}>{(data) => <Maps {...data} />}</Loaded>
      )}
    </>
  )
}

export default function CompareDialog({ first }: { first?: number }): ReactNode {
  return (
    <Dialog title="Compare fault runs" size="large">
      <Loaded query={useCommand('runs', {})}>
        {({ runs: all }) => {
          const runs = all.filter(({ kind }) => kind === 'faults') as FaultsRun[]
          if (runs.length < 2)
            return <Notice>Find faults a second time, with the other method or other data, to compare the two.</Notice>
          return <Comparison runs={runs} first={first ?? runs[0].id} />
        }}
      </Loaded>
    </Dialog>
  )
}
