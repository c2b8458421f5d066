import { CheckCheck, PenLine, RefreshCw, RotateCcw } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { ListBox, ListBoxItem } from 'react-aria-components'
import { toFigures } from '../../src/common/rounding.ts'
import { formatCount, percent } from '../../src/common/text.ts'
import { compassPoint, type Point2 } from '../../src/geometry/points.ts'
import type { DescribedFault } from '../../src/views/faults/accepted.ts'
import type { FaultReview } from '../../src/views/faults/review.ts'
import type { DoubtfulPick } from '../../src/views/faults/suspects.ts'
import {
  classOf,
  PICK_CLASSES,
  downthrownBearing,
  FAULT_COLOUR,
  measureText,
  NOT_MEASURABLE,
  TRACE_CLASSES,
} from '../../src/views/faults/wording.ts'
import { run, useCommand } from '../client/commands.ts'
import { notify } from '../state/notices.ts'
import { useSelection, type Selection } from '../state/selection.ts'
import { Button, Checkbox, IconButton, NoteView, Section, Slider } from '../ui/index.ts'
import { showLayer } from '../map/layer-rows.ts'
import { Dash } from './controls.tsx'
import { drawFault } from './editing.ts'
import {
  bringIntoView,
  isPicked,
  isSelectedDoubt,
  isSelectedTrace,
  selectDoubt,
  selectFault,
  selectTrace,
  useInterpretation,
} from './selecting.ts'

/** The Tables view has them all. */
const MOST_LISTED = 100

interface Item {
  id: string
  title: string
  detail: string
  colour: string
  points: Point2[]
  isSelected: boolean
  select: () => void
}

function lineItems(
  { faults, traces, verticalUnit }: FaultReview,
  selection: Selection | null,
  horizon?: string,
): Item[] {
  const drop = (size: number, bearing: number): string =>
    `${measureText(toFigures(size, 2), verticalUnit)} ${compassPoint(bearing)}`
  const dropOn = ({ throws, strike, throw: largest }: DescribedFault): string => {
    const here = throws.find((entry) => entry.horizon === horizon)
    if (horizon === undefined && largest !== null) return `up to ${measureText(toFigures(largest, 2), verticalUnit)}`
    if (!here || here.source === 'assumed') return NOT_MEASURABLE
    return here.throw === 0 ? 'not moved here' : drop(Math.abs(here.throw), downthrownBearing(strike, here.throw))
  }
  const accepted = faults.map(({ name, line }, at) => ({
    id: `fault ${name}`,
    title: name,
    detail: dropOn(faults[at]),
    colour: FAULT_COLOUR,
    points: line,
    isSelected: isPicked(selection, 'faults') && selection.values.name === name,
    select: () => selectFault(name),
  }))
  const open = traces
    .filter(({ status }) => status !== 'accepted')
    .map((trace) => ({
      id: `trace ${trace.number}`,
      title: `Trace ${trace.number}`,
      detail:
        trace.status === 'rejected'
          ? 'rejected'
          : `${drop(trace.throw, trace.downthrown)} · ${trace.reading === 'fault' ? percent(trace.confidence) : 'erosion?'}`,
      colour: TRACE_CLASSES[classOf(trace)].colour,
      points: trace.line,
      isSelected: isPicked(selection, 'traces') && isSelectedTrace(selection, trace),
      select: () => selectTrace(trace),
    }))
  return [...accepted, ...open]
}

function doubtItems(picks: DoubtfulPick[], { verticalUnit }: FaultReview, selection: Selection | null): Item[] {
  return picks.map((pick, at) => ({
    id: String(at),
    title: pick.holeId ?? `${Math.round(pick.x)}, ${Math.round(pick.y)}`,
    detail:
      pick.status === 'suspect' && pick.expected !== null
        ? `${pick.z > pick.expected ? '+' : ''}${measureText(pick.z - pick.expected, verticalUnit)}`
        : pick.status,
    colour: PICK_CLASSES[pick.status].colour,
    points: [[pick.x, pick.y]],
    isSelected: isPicked(selection, 'suspects') && isSelectedDoubt(selection, pick),
    select: () => selectDoubt(pick),
  }))
}

function Items({ label, items }: { label: string; items: Item[] }): ReactNode {
  const choose = (id: unknown): void => {
    const item = items.find((each) => each.id === id)
    item?.select()
    if (item) bringIntoView(item.points)
  }
  return (
    <>
      <ListBox
        aria-label={label}
        className="findings reviewing"
        selectionMode="single"
        selectedKeys={items
          .filter(({ isSelected }) => isSelected)
          .slice(0, 1)
          .map(({ id }) => id)}
        onSelectionChange={([id]) => choose(id)}
      >
        {items.slice(0, MOST_LISTED).map(({ id, title, detail, colour, points }) => (
          <ListBoxItem key={id} id={id} textValue={title} className="list-item">
            <Dash colour={colour} isDot={points.length === 1} />
            <span className="grow truncate">{title}</span>
            <span className="muted small numeric">{detail}</span>
          </ListBoxItem>
        ))}
      </ListBox>
      {items.length > MOST_LISTED && (
        <p className="side-hint">Tables lists the other {formatCount(items.length - MOST_LISTED)}.</p>
      )}
    </>
  )
}

function ThresholdSlider({ stored }: { stored: number }): ReactNode {
  const [dragged, setDragged] = useState({ from: stored, to: stored })
  if (dragged.from !== stored) setDragged({ from: stored, to: stored })
  return (
    <Slider
      label="Flag from a probability of"
      minValue={0.05}
      maxValue={0.95}
      step={0.05}
      format={percent}
      value={dragged.to}
      onChange={(to: number) => setDragged({ from: stored, to })}
      onChangeEnd={(threshold: number) => void (threshold !== stored && run('set-threshold', { threshold }))}
    />
  )
}

function HorizonSettings({ searched }: { searched: FaultReview['horizons'][0] }): ReactNode {
  const { name: horizon, erosional, looksEroded, isOneOfAll, outOfDate } = searched
  const mark = (wanted: boolean): void =>
    void run('set-erosional', { horizon, erosional: wanted === looksEroded ? 'proposed' : wanted ? 'yes' : 'no' })
  return (
    <>
      {outOfDate && (
        <Button
          icon={RefreshCw}
          onPress={() => void run('faults', isOneOfAll ? {} : { horizon }, { title: 'Find faults' })}
        >
          Data changed: find again
        </Button>
      )}
      <Checkbox
        label={`Erosional contact${erosional && looksEroded ? ' (proposed)' : ''}`}
        value={erosional}
        onChange={mark}
      />
    </>
  )
}

function NothingFound(): ReactNode {
  return (
    <>
      <p className="side-hint">No trace was found on this horizon. A fault could still lie between the holes.</p>
      <Button variant="quiet" onPress={() => showLayer('detectable-throw', 'Smallest detectable throw')}>
        Map the detectable throw
      </Button>
    </>
  )
}

export default function FaultList(): ReactNode {
  const { found, horizon } = useInterpretation()
  const searched = found?.horizons.at(0)
  const doubts = useCommand('suspects', searched ? { horizon } : null).data?.picks ?? []
  const selection = useSelection()
  if (!found || (found.threshold === null && found.faults.length === 0))
    return <p className="side-hint">Find faults, and each trace is listed here for you to accept or reject.</p>
  const items = lineItems(found, selection, horizon)
  const acceptAll = async (): Promise<void> => {
    const result = await run('accept', { all: true, horizon })
    if (result) notify(result.message)
  }
  const isOpen = found.traces.some((trace) => classOf(trace) === 'proposed')
  const actions = (
    <>
      <IconButton
        icon={CheckCheck}
        label="Accept the proposed faults of this horizon"
        isDisabled={!isOpen}
        onPress={() => void acceptAll()}
      />
      <IconButton icon={PenLine} label="Draw a fault" onPress={() => void drawFault()} />
    </>
  )
  return (
    <>
      <Section title="Faults and traces" actions={actions} flush>
        {found.threshold !== null && (
          <div className="fault-settings stack">
            <ThresholdSlider stored={found.threshold} />
            {found.isThresholdSet && (
              <Button variant="quiet" icon={RotateCcw} onPress={() => void run('set-threshold', {})}>
                Use the method’s own threshold
              </Button>
            )}
            {searched && <HorizonSettings searched={searched} />}
            {found.notes.map((note) => (
              <NoteView key={note.text} note={note} tone="info" />
            ))}
          </div>
        )}
        {items.length > 0 && <Items label="Faults and traces" items={items} />}
        {searched && found.traces.length === 0 && found.notes.length === 0 && <NothingFound />}
        {!searched && <p className="side-hint">Find faults with the step detector, and its traces are listed here.</p>}
      </Section>
      {doubts.length > 0 && (
        <Section title={`Suspect picks (${formatCount(doubts.length)})`} flush>
          <Items label="Suspect picks" items={doubtItems(doubts, found, selection)} />
        </Section>
      )}
    </>
  )
}
