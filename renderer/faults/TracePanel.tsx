import { Check, Minus, RotateCcw, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { percent } from '../../src/common/text.ts'
import { compassPoint } from '../../src/geometry/points.ts'
import type { FaultReview, ListedTrace } from '../../src/views/faults/review.ts'
import { classOf, faultDipText, NOT_MEASURABLE, throwText, TRACE_CLASSES } from '../../src/views/faults/wording.ts'
import { run } from '../client/commands.ts'
import { Button, Facts, Loading, Notice, Section } from '../ui/index.ts'
import { ThrowAlong, Why } from './Why.tsx'
import { NextProposal, ShapeButtons, strikeText, useKey } from './controls.tsx'
import { show } from './editing.ts'
import { isSelectedTrace, selectFault, useInterpretation, type Picked } from './selecting.ts'

interface Props {
  trace: ListedTrace
  found: FaultReview
}

async function accept({ number }: ListedTrace): Promise<void> {
  const result = await run('accept', { traces: [number] })
  show(result && { fault: result.faults[0] })
}

function Decision({ trace, found }: Props): ReactNode {
  const { number, status, fault, line } = trace
  const reject = (): void => void run('reject', { traces: [number] })
  useKey('A', status === 'proposed' ? () => accept(trace) : undefined)
  useKey('R', status === 'proposed' ? reject : undefined)
  if (fault !== null) {
    return (
      <div className="row buttons">
        <Button onPress={() => selectFault(fault)}>Open its fault</Button>
        <Button onPress={() => void accept(trace)}>Extend it to here</Button>
      </div>
    )
  }
  if (status === 'rejected') {
    return (
      <Button icon={RotateCcw} onPress={() => void run('reconsider', { traces: [number] })}>
        Reconsider
      </Button>
    )
  }
  return (
    <>
      <div className="row buttons">
        <Button variant="primary" icon={Check} onPress={() => void accept(trace)}>
          Accept <kbd aria-hidden>A</kbd>
        </Button>
        <Button icon={X} onPress={reject}>
          Reject <kbd aria-hidden>R</kbd>
        </Button>
      </div>
      <ShapeButtons fault={{ name: `trace ${number}`, line }} found={found} />
    </>
  )
}

function Agreement({ trace: { horizon, witnesses, agreement } }: { trace: ListedTrace }): ReactNode {
  const column = [...witnesses, { horizon, agrees: true, height: 0 }].sort((a, b) => b.height - a.height)
  return (
    <Section title={`Seen on ${agreement.seen} of the ${agreement.drilled} horizons drilled here`}>
      <ul className="agreements small">
        {column.map((other) => (
          <li key={other.horizon} className={`row ${other.agrees ? '' : 'muted'}`}>
            {other.agrees ? <Check aria-label="Seen on" /> : <Minus aria-label="Not seen on" />}
            {other.horizon === horizon ? <strong>{horizon}</strong> : other.horizon}
          </li>
        ))}
      </ul>
    </Section>
  )
}

export function TracePanel({ picked }: { picked: Picked }): ReactNode {
  const { found } = useInterpretation(String(picked.values.horizon))
  if (!found) return <Loading />
  const trace = found.traces.find((each) => isSelectedTrace(picked, each))
  if (!trace) return <p className="side-hint">This trace is below the threshold, or belongs to another run.</p>
  const { number, status, reading, fault, agreement } = trace
  return (
    <>
      <div className="reviewing stack">
        {status === 'proposed' && reading !== 'fault' && (
          <Notice tone="warning">Erosion may have cut this step: no deeper horizon confirms it.</Notice>
        )}
        <Facts
          facts={[
            ['Status', fault === null ? TRACE_CLASSES[classOf(trace)].label : `Accepted as ${fault}`],
            ['Throw', `${throwText(trace, found.verticalUnit)}, down to the ${compassPoint(trace.downthrown)}`],
            ['Length, strike', strikeText(trace, trace.shape, found)],
            ['Dip', trace.shape ? faultDipText(trace.shape) : NOT_MEASURABLE],
            [
              'Confidence',
              [
                percent(trace.confidence),
                ...(agreement.drilled > 1 ? [`on ${agreement.seen} of ${agreement.drilled} horizons`] : []),
              ].join(', '),
            ],
          ]}
        />
        <Decision {...{ trace, found }} />
        <NextProposal found={found} after={number} />
      </div>
      <Why title="Why it was flagged" question={{ trace: number, at: picked.at }} />
      <ThrowAlong stations={trace.stations} length={trace.length} units={found} />
      {agreement.drilled > 1 && <Agreement trace={trace} />}
    </>
  )
}
