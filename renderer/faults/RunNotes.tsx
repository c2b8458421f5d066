import { Columns2 } from 'lucide-react'
import type { ReactNode } from 'react'
import type { FaultsRun } from '../../src/views/faults/results.ts'
import { formatCount, percent } from '../../src/common/text.ts'
import { Button, Facts, Section } from '../ui/index.ts'
import { compareRuns } from './actions.tsx'

export function RunNotes({ run: { id, summary } }: { run: FaultsRun }): ReactNode {
  const { horizons, skipped, threshold } = summary
  return (
    <>
      <Section title={`Triangles flagged, from ${percent(threshold)}`}>
        <Facts
          facts={horizons.map(({ name, flagged, classified }) => [
            name,
            `${formatCount(flagged)} of ${formatCount(classified)}`,
          ])}
        />
        <Button icon={Columns2} onPress={() => compareRuns(id)}>
          Beside another run…
        </Button>
      </Section>
      {skipped.length > 0 && (
        <Section title={`Horizons not searched (${skipped.length})`}>
          {skipped.map(({ name, reason }) => (
            <p key={name} className="small">
              {name}: <span className="muted">{reason}.</span>
            </p>
          ))}
        </Section>
      )}
    </>
  )
}
