import { ChartColumn, Play } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import { topicsOf, type Findings } from '../../src/views/model/figures/topics.ts'
import { describeValidation, headlineScores } from '../../src/views/model/headline.ts'
import { formatCount } from '../../src/common/text.ts'
import type { Validation } from '../../src/model/analysis/validate.ts'
import { useCall, useCommand } from '../client/commands.ts'
import { OutOfDate, useShownModel } from '../legend/model-choice.tsx'
import { useViewState } from '../state/view-state.ts'
import { Button, EmptyState, Loaded, Loading, Notice, Segmented, Toolbar } from '../ui/index.ts'
import { FigureCard } from './FigureCard.tsx'
import { RunSelect } from '../run-choice/RunSelect.tsx'

function Headline({ validation, unit }: { validation: Validation; unit: Findings['verticalUnit'] }): ReactNode {
  const scores = [...headlineScores(validation, unit), ['Holes left out in turn', formatCount(validation.testedHoles)]]
  return (
    <dl className="headline">
      {scores.map(([name, value]) => (
        <div key={name}>
          <dt className="muted small">{name}</dt>
          <dd className="numeric">{value}</dd>
        </div>
      ))}
    </dl>
  )
}

function Report({ findings }: { findings: Findings }): ReactNode {
  const { run, validation, analysis } = findings
  const topics = useMemo(() => topicsOf(findings), [findings])
  const [chosen, choose] = useViewState('analysis:topic', topics[0].title)
  const { title, figures } = topics.find((topic) => topic.title === chosen) ?? topics[0]
  const validate = useCall('validate')
  const start = (
    <Button variant="primary" icon={Play} isDisabled={validate.isPending} onPress={() => validate.mutate({ run })}>
      Run the full analysis
    </Button>
  )
  return (
    <>
      <Toolbar label="Analysis">
        <Segmented
          label="Topic"
          hideLabel
          choices={topics.map((topic) => ({ value: topic.title, label: topic.title }))}
          value={title}
          onChange={choose}
        />
        <RunSelect kind="model" />
        <OutOfDate />
        <span className="grow" />
        {!analysis && figures.length > 0 && start}
      </Toolbar>
      <div className="analysis stack" key={title}>
        {validate.error && <Notice tone="warning">{validate.error.message}</Notice>}
        {validation && title === topics[0].title && <Headline validation={validation} unit={findings.verticalUnit} />}
        {figures.length > 0 ? (
          <div className="figures">
            {figures.map((figure) => (
              <FigureCard key={figure.name} figure={figure} run={run} />
            ))}
          </div>
        ) : (
          <EmptyState
            icon={ChartColumn}
            title={analysis ? 'Nothing to show' : 'Not analysed yet'}
            actions={!analysis && start}
          >
            {analysis
              ? describeValidation(validation, findings.verticalUnit)
              : 'The full analysis sets the model against simpler methods and other classifiers, counts its cells, and works out what touches what.'}
          </EmptyState>
        )}
      </div>
    </>
  )
}

export default function AnalysisView(): ReactNode {
  const { isKnown, model } = useShownModel()
  const query = useCommand('findings', model ? { run: model.id } : null)
  if (!isKnown) return <Loading />
  if (model) return <Loaded query={query}>{(findings) => <Report findings={findings} />}</Loaded>
  return (
    <EmptyState icon={ChartColumn} title="No model yet">
      Build a model, and this shows how often it is right at a new hole and how far to trust its probabilities.
    </EmptyState>
  )
}
