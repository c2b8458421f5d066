import type { ReactNode } from 'react'
import { drawLog } from '../../src/drawing/log.ts'
import { useCommand } from '../client/commands.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import { Sized } from '../drawing/Sized.tsx'
import type { Selection } from '../state/selection.ts'
import { Facts, formatNumber, Loaded, Section } from '../ui/index.ts'

export default function HoleLog({ selection }: { selection: Selection }): ReactNode {
  const holeId = selection.kind === 'hole' ? selection.holeId : null
  const query = useCommand('hole-log', holeId === null ? null : { holeId, tracks: [] })
  if (holeId === null) return null
  const tops = query.data?.log.tops ?? []
  const described = query.data?.log.descriptions ?? []
  return (
    <>
      <Section title="Log">
        <Loaded query={query}>
          {({ log, legend }) =>
            log.intervals.length === 0 ? (
              <p className="muted">This hole has no intervals.</p>
            ) : (
              <Sized>
                {({ width }) => <DrawingView drawing={drawLog(log, legend, width)} label={`Log of ${holeId}`} />}
              </Sized>
            )
          }
        </Loaded>
      </Section>
      {tops.length > 0 && (
        <Section title="Levels of formation tops">
          <Facts facts={tops.map(({ horizon, z }) => [horizon, formatNumber(z)])} />
        </Section>
      )}
      {described.length > 0 && (
        <Section title="Descriptions" collapsed>
          {described.map(({ from, to, description }, index) => (
            <p key={index} className="small">
              <strong className="numeric">
                {formatNumber(from)} to {formatNumber(to)}
              </strong>{' '}
              {description}
            </p>
          ))}
        </Section>
      )}
    </>
  )
}
