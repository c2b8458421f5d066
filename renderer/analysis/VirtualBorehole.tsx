import { Maximize2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { logTable } from '../../src/views/model/figures/answers.ts'
import type { ResultOf } from '../../src/commands/table.ts'
import { drawPredictedLog } from '../../src/drawing/charts/odds.ts'
import { useCommand } from '../client/commands.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import { Sized } from '../drawing/Sized.tsx'
import { OutOfDate, useShownModel } from '../legend/model-choice.tsx'
import { openDialog } from '../state/dialog.ts'
import { select, type Selection } from '../state/selection.ts'
import { Dialog, formatNumber, IconButton, Loaded, Notice, NumberField, Section } from '../ui/index.ts'
import { Figures, SaveCsv } from './Figures.tsx'

type Hole = ResultOf<'virtual-borehole'>

function PredictedLog({ hole }: { hole: Hole }): ReactNode {
  const { intervals, verticalUnit: unit, legend } = hole
  const length = intervals[intervals.length - 1].to
  const supported = (intervals.find(({ extrapolated }) => extrapolated)?.from ?? length) / length
  const log = { intervals, strikes: [], unit }
  return (
    <Sized>
      {({ width }) => (
        <DrawingView drawing={drawPredictedLog(log, { ...hole, supported }, legend, width)} label="The predicted log" />
      )}
    </Sized>
  )
}

function LogDialog({ hole }: { hole: Hole }): ReactNode {
  const description = `At ${hole.at.map(formatNumber).join(', ')}, from a ground level of ${formatNumber(hole.ground)}.`
  return (
    <Dialog title="Virtual borehole" description={description} size="large">
      <div className="predicted-log">
        <PredictedLog hole={hole} />
        <Figures label="The predicted log" table={logTable(hole, hole)} />
      </div>
    </Dialog>
  )
}

function moveTo(x: number, y: number): void {
  if (Number.isFinite(x + y)) select({ kind: 'point', at: [x, y] })
}

function Prediction({ x, y }: { x: number; y: number }): ReactNode {
  const { model } = useShownModel()
  const request = { at: [x, y] as [number, number], run: model?.id }
  const query = useCommand('virtual-borehole', model ? request : null)
  if (!model) return null
  const hole = query.data
  const [east, north] = [x, y].map((value) => Number(value.toFixed(2)))
  const actions = hole && (
    <>
      <IconButton icon={Maximize2} label="Show the figures" onPress={() => openDialog(<LogDialog hole={hole} />)} />
      <SaveCsv request={{ layer: 'virtual-borehole', ...request }} />
    </>
  )
  return (
    <Section title="Virtual borehole" actions={actions}>
      <div className="row even">
        <NumberField label="Easting" value={east} onChange={(typed) => moveTo(typed, north)} />
        <NumberField label="Northing" value={north} onChange={(typed) => moveTo(east, typed)} />
      </div>
      <OutOfDate />
      {hole?.intervals[0].extrapolated && (
        <Notice tone="warning">No hole is near enough to speak for this place, so all of this is a guess.</Notice>
      )}
      <Loaded query={query}>{(found) => <PredictedLog hole={found} />}</Loaded>
    </Section>
  )
}

export default function VirtualBorehole({ selection }: { selection: Selection }): ReactNode {
  if (selection.kind === 'point') return <Prediction x={selection.at[0]} y={selection.at[1]} />
  const isSuggested = selection.kind === 'feature' && selection.layer.layer === 'drill-next'
  return isSuggested && <Prediction x={Number(selection.values.x)} y={Number(selection.values.y)} />
}
