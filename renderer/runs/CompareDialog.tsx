import { Suspense, type ReactNode } from 'react'
import type { Run } from '../../src/project/runs.ts'
import { Badge, Dialog } from '../ui/index.ts'
import { runTitle, scoresOf, settingsOf, type Figures } from '../run-choice/describe.ts'
import { slot } from '../state/features.ts'

function Rows({ title, figures }: { title: string; figures: Figures[] }): ReactNode {
  const labels = [...new Set(figures.flat().map(([label]) => label))]
  if (labels.length === 0) return null
  return (
    <tbody>
      <tr>
        <th className="part" colSpan={figures.length + 1} scope="rowgroup">
          {title}
        </th>
      </tr>
      {labels.map((label) => {
        const values = figures.map((own) => new Map(own).get(label) ?? '–')
        return (
          <tr key={label} className={new Set(values).size > 1 ? 'differs' : undefined}>
            <th scope="row">{label}</th>
            {values.map((value, at) => (
              <td key={at} className="numeric">
                {value}
              </td>
            ))}
          </tr>
        )
      })}
    </tbody>
  )
}

export function CompareDialog({ runs }: { runs: Run[] }): ReactNode {
  const Changes = slot('runKinds').find(({ kind, comparison }) => kind === runs[0].kind && comparison)?.comparison
  return (
    <Dialog
      title="Compare runs"
      description="Rows that differ are in bold."
      size={Changes || runs.length > 4 ? 'large' : 'medium'}
    >
      {Changes && (
        <Suspense>
          <Changes runs={runs as Run<never, never>[]} />
        </Suspense>
      )}
      <table className="table comparison">
        <thead>
          <tr>
            <th scope="col">Run</th>
            {runs.map((run) => (
              <th key={run.id} scope="col" className="numeric part">
                {runTitle(run)} {run.outOfDate && <Badge tone="warning">Out of date</Badge>}
              </th>
            ))}
          </tr>
        </thead>
        <Rows title="Scores" figures={runs.map(scoresOf)} />
        <Rows title="Settings" figures={runs.map(settingsOf)} />
      </table>
    </Dialog>
  )
}
