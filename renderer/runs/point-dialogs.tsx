// Asks the model about a table of points.
import type { ReactNode } from 'react'
import { counted, formatCount } from '../../src/common/text.ts'
import { mainUnits } from '../../src/model/answers/map-units.ts'
import { useCommand } from '../client/commands.ts'
import { CommandDialog } from '../forms/CommandDialog.tsx'
import { useShownModel } from '../legend/model-choice.tsx'
import { notify } from '../state/notices.ts'

function announce(text: string, outOfDate: boolean): void {
  notify(text)
  if (outOfDate) notify('These answers are out of date: the data has changed since the model was built.', 'danger')
}

export function PredictDialog(): ReactNode {
  return (
    <CommandDialog
      name="predict"
      title="Predict"
      main={['points']}
      hidden={['file']}
      initial={{ file: 'predictions.csv' }}
      onDone={({ points, extrapolated, aboveGround, outOfDate }) => {
        const counts = `${formatCount(extrapolated)} extrapolated, ${formatCount(aboveGround)} above the ground`
        announce(`Predicted ${counted(points, 'point')}: ${counts}.`, outOfDate)
      }}
    />
  )
}

export function LevelsDialog(): ReactNode {
  const groups = useCommand('groups', {}).data?.groups ?? []
  const units = [...groups, ...mainUnits(useShownModel().model?.summary.classes ?? [])]
  return (
    <CommandDialog
      name="levels"
      title="Find levels"
      main={['points', 'of', 'level']}
      hidden={['file']}
      choices={{ of: units.map(({ name }) => ({ value: name, label: name })) }}
      initial={{ file: 'levels.csv' }}
      onDone={({ points, extrapolated, outOfDate }) =>
        announce(`Found levels at ${counted(points, 'point')}: ${formatCount(extrapolated)} extrapolated.`, outOfDate)
      }
    />
  )
}
