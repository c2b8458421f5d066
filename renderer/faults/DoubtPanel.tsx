import { Ban, Drill, RotateCcw } from 'lucide-react'
import type { ReactNode } from 'react'
import type { DoubtfulPick } from '../../src/views/faults/suspects.ts'
import { lengthText } from '../../src/drawing/symbols.ts'
import { run, useCommand, useOverview } from '../client/commands.ts'
import { select } from '../state/selection.ts'
import { Button, Facts, formatNumber } from '../ui/index.ts'
import { isSelectedDoubt, type Picked } from './selecting.ts'

const ADVICE: Record<DoubtfulPick['status'], string> = {
  suspect:
    'It disagrees with all its neighbours, which an error in the data explains better than a ring of faults. Check its log and its collar level.',
  conflicting:
    'Another pick at this spot gives a different level, so neither is used. Exclude the wrong one, and the other counts.',
  excluded: 'It is left out of the search for faults, their throws and the contours. Your data is unchanged.',
}

export function DoubtPanel({ picked }: { picked: Picked }): ReactNode {
  const horizon = String(picked.values.horizon)
  const { verticalUnit } = useOverview().site
  const pick = useCommand('suspects', { horizon }).data?.picks.find((each) => isSelectedDoubt(picked, each))
  if (!pick) return null
  const { holeId, x, y, z, expected, status } = pick
  const level = (value: number | null): string => (value === null ? '–' : lengthText(value, verticalUnit))
  // A suspect may be several picks that agree and were merged.
  const choice = { horizon, at: status === 'conflicting' ? [x, y, z] : [x, y] }
  return (
    <div className="reviewing stack">
      <p className="small">{ADVICE[status]}</p>
      <Facts
        facts={[
          ['Elevation', level(z)],
          ['Expected', level(expected)],
          ['Off by', level(expected === null ? null : z - expected)],
          ['Position', [x, y].map(formatNumber).join(', ')],
        ]}
      />
      <div className="row buttons">
        {status === 'excluded' ? (
          <Button icon={RotateCcw} onPress={() => void run('restore-pick', { horizon, at: [x, y, z] })}>
            Restore
          </Button>
        ) : (
          <Button variant="primary" icon={Ban} onPress={() => void run('exclude-pick', choice)}>
            Exclude
          </Button>
        )}
        {holeId !== null && (
          <Button icon={Drill} onPress={() => select({ kind: 'hole', holeId })}>
            Show the hole
          </Button>
        )}
      </div>
    </div>
  )
}
