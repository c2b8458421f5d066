import { ArrowRight, Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link } from 'react-aria-components'
import { useCommand, useOverview } from '../client/commands.ts'
import { runAction } from '../state/features.ts'
import { Button } from '../ui/index.ts'
import { useActions } from './actions.ts'

interface Step {
  /** That of its action. */
  id: string
  title: string
  help: string
  isDone?: boolean
}

function useSteps(): Step[] {
  const { has, runKinds, site } = useOverview()
  return [
    { id: 'import', title: 'Import', help: 'Collars, logs, tests and horizon picks', isDone: has.collars || has.picks },
    {
      id: 'crs',
      title: 'Set the CRS and units',
      help: 'For true scales, and to export to GIS',
      isDone: site.crs !== null,
    },
    { id: 'rules', title: 'Check the strata', help: 'Or name them from tags and weathering grades' },
    {
      id: 'faults',
      title: 'Find faults',
      help: 'Then accept or reject each trace',
      isDone: runKinds.includes('faults'),
    },
    {
      id: 'model',
      title: 'Build the model',
      help: 'From the logs and accepted faults',
      isDone: runKinds.includes('model'),
    },
    { id: 'draw-section', title: 'Draw a section', help: 'Along any line on the map', isDone: has.sections },
    { id: 'show-top', title: 'Map a top', help: 'Such as rockhead, with contours' },
    { id: 'works', title: 'Measure quantities', help: 'Of an excavation, a tunnel or a road' },
    { id: 'print', title: 'Print', help: 'Maps, sections and logs, to scale' },
    { id: 'export', title: 'Export', help: 'For GIS, CAD or BIM' },
    { id: 'issue', title: 'Issue', help: 'Every kept drawing and export, up to date' },
  ]
}

/** Leads on from a run that has just ended, whose panel has taken the place of the steps. */
export function StepAfter({ run }: { run: number }): ReactNode {
  const kind = useCommand('runs', {}).data?.runs.find(({ id }) => id === run)?.kind
  const steps = useSteps()
  const at = steps.findIndex(({ id }) => id === kind)
  const next = steps[at + 1]
  if (at < 0 || next.isDone) return null
  return (
    <Button variant="quiet" icon={ArrowRight} onPress={() => runAction(next.id)}>
      Next: {next.title.toLowerCase()}
    </Button>
  )
}

/** Fills the inspector while nothing is selected. */
export function NextSteps(): ReactNode {
  const [steps, actions] = [useSteps(), useActions()]
  return (
    <section className="next-steps" aria-label="Steps">
      <h2>From logs to results</h2>
      {steps.map(({ id, title, help, isDone }, index) => {
        const action = actions.find((each) => each.id === id)
        return (
          <Link key={id} className="list-item" isDisabled={action?.isDisabled} onPress={() => void action?.run()}>
            <span className={`step-number ${isDone ? 'done' : ''}`}>
              {isDone ? <Check aria-label="Done" /> : index + 1}
            </span>
            <span className="grow">
              <strong>{title}</strong>
              <span className="muted small">{help}</span>
            </span>
          </Link>
        )
      })}
      <p className="muted small">Pick a hole, a feature, a layer or a run to see it here.</p>
    </section>
  )
}
