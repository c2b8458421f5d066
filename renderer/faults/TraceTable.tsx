import { greatest } from 'd3-array'
import type { ReactNode } from 'react'
import { formatCount } from '../../src/common/text.ts'
import { compassPoint } from '../../src/geometry/points.ts'
import type { FaultReview, ListedTrace } from '../../src/views/faults/review.ts'
import { classOf, measureText, throwText, TRACE_CLASSES } from '../../src/views/faults/wording.ts'
import { useCommand } from '../client/commands.ts'
import { Button, TableHead } from '../ui/index.ts'
import { Dash } from './controls.tsx'
import { bringIntoView, selectTrace } from './selecting.ts'

const MOST_SHOWN = 60

function Linked({ traces, found }: { traces: ListedTrace[]; found: FaultReview }): ReactNode {
  const leader = greatest(traces, ({ length }) => length) ?? traces[0]
  const open = (trace: ListedTrace): void => {
    selectTrace(trace)
    bringIntoView(trace.line)
  }
  return (
    <tbody>
      {traces.map((trace, at) => (
        <tr key={trace.number}>
          {at === 0 && (
            <th scope="rowgroup" rowSpan={traces.length}>
              <strong>{leader.fault ?? `Down to the ${compassPoint(leader.downthrown)}`}</strong>
              <p>{`${leader.agreement.seen} of ${leader.agreement.drilled} drilled there`}</p>
            </th>
          )}
          <td>
            <Button variant="quiet" onPress={() => open(trace)}>
              <Dash colour={TRACE_CLASSES[classOf(trace)].colour} />
              Trace {trace.number}
            </Button>
          </td>
          <td>{trace.horizon}</td>
          <td className="numeric">{throwText(trace, found.verticalUnit)}</td>
          <td className="numeric">{measureText(trace.length, found.horizontalUnit)}</td>
          <td>{TRACE_CLASSES[classOf(trace)].label}</td>
        </tr>
      ))}
    </tbody>
  )
}

/** Every horizon's traces, grouped where they are one fault. Those that most horizons agree on come first. */
export function TraceTable(): ReactNode {
  const found = useCommand('interpretation', {}).data
  if (!found || found.traces.length === 0) return null
  const links = [...Map.groupBy(found.traces, ({ link }) => link)].sort(([, a], [, b]) => b.length - a.length)
  return (
    <article className="figure stack" aria-label="Traces linked across horizons">
      <h2>Traces linked across horizons</h2>
      <table className="table linked">
        <TableHead
          titles={['Fault, and horizons that show it', 'Trace', 'Horizon', 'Throw', 'Length', 'Status']}
          numeric={['Throw', 'Length']}
        />
        {links.slice(0, MOST_SHOWN).map(([link, traces]) => (
          <Linked key={link} {...{ traces, found }} />
        ))}
      </table>
      <p className="muted small">
        {links.length > MOST_SHOWN && `Tables lists the other ${formatCount(links.length - MOST_SHOWN)}. `}
        Accepting one trace accepts the whole fault.
      </p>
    </article>
  )
}
