import type { ReactNode } from 'react'
import type { CommandName } from '../../src/commands/table.ts'
import type { Note } from '../../src/common/notes.ts'
import { counted } from '../../src/common/text.ts'
import { undecidedText } from '../../src/drawing/section/undecided.ts'
import type { Run } from '../../src/project/runs.ts'
import { call, useCommand } from '../client/commands.ts'
import { useUndecidedTraces } from '../section/lines.ts'
import { CommandDialog } from '../forms/CommandDialog.tsx'
import { changeLayer } from '../map/layer-rows.ts'
import { openDialog } from '../state/dialog.ts'
import { revealMap } from '../state/map.ts'
import { notify } from '../state/notices.ts'
import { select } from '../state/selection.ts'
import { getViewState, setViewState, showSideTab } from '../state/view-state.ts'
import { Notice } from '../ui/index.ts'
import { inputsOf, runTitle } from '../run-choice/describe.ts'
import type { ModelRun } from '../../src/project/model-runs.ts'
import { CompareDialog } from './CompareDialog.tsx'

/** Shows the run that has just ended. */
async function announce(kind: CommandName, notes: (string | Note)[] = []): Promise<void> {
  const runs = (await call('runs', {})).runs.filter((run) => run.kind === kind)
  if (runs.length === 0) return
  if (kind === 'model' && runs.length === 1) {
    changeLayer('slice', { listed: true })
    // Seen through the triangles, its colours would not be those of its key.
    changeLayer('triangles', { visible: false })
  }
  // These views show nothing of a run.
  if (['investigation', 'tables'].includes(getViewState('view', ''))) revealMap()
  showSideTab(kind === 'faults' ? 'Faults' : 'Layers')
  select({ kind: 'run', run: runs[0].id })
  notify([`${runTitle(runs[0])} is ready.`, ...notes], 'success', kind)
}

interface Props {
  initial?: object
}

export function FaultsDialog({ initial }: Props): ReactNode {
  const trained = useCommand('runs', {}).data?.runs.filter(({ kind }) => kind === 'train-svm') ?? []
  const horizons = useCommand('horizons', {}).data?.horizons.filter(({ isSearchable }) => isSearchable) ?? []
  const choices = {
    horizon: [
      { value: undefined, label: 'All horizons' },
      ...horizons.map(({ name, picks }) => ({ value: name, label: `${name} (${counted(picks, 'pick')})` })),
    ],
    method: [
      { value: 'step', label: 'Step detector: traces with their throws' },
      { value: 'svm', label: 'Published SVM: triangles only' },
    ],
    model: [
      { value: undefined, label: 'Train on slopes like each horizon' },
      ...trained.map((run) => ({ value: run.id, label: runTitle(run) })),
    ],
  }
  const main = ['horizon', 'method']
  return (
    <CommandDialog
      name="faults"
      title="Find faults"
      {...{ main, choices, initial }}
      onDone={({ horizons: searched }) => {
        if (searched.length === 1) setViewState('horizon', searched[0].name)
        void announce('faults')
      }}
    />
  )
}

export function SvmDialog({ initial }: Props): ReactNode {
  const main = ['surfaces', 'kernel', 'C', 'gamma', 'gridSearch']
  return (
    <CommandDialog
      name="train-svm"
      title="Train the SVM"
      {...{ main, initial }}
      onDone={() => void announce('train-svm')}
    />
  )
}

export function ModelDialog({ initial }: Props): ReactNode {
  const main = ['method', 'cell', 'validate']
  const undecided = useUndecidedTraces()
  return (
    <CommandDialog
      name="model"
      title="Build the model"
      {...{ main, initial }}
      // Its scores are in its panel.
      onDone={({ notes }) =>
        void announce(
          'model',
          notes.filter(({ code }) => code !== 'validated'),
        )
      }
    >
      {undecided.length > 0 && (
        <Notice tone="warning">
          Only accepted faults shape the model, so it will leave out {undecidedText(undecided)}.
        </Notice>
      )}
    </CommandDialog>
  )
}

function settingsToRepeat(run: Run): object {
  return Object.fromEntries(inputsOf(run).map(({ name, value }) => [name, value]))
}

/** Opens the settings of a run, to make it again as it was or with changes. */
export function repeatRun(run: Run): void {
  const initial = settingsToRepeat(run)
  const Settings = { faults: FaultsDialog, 'train-svm': SvmDialog, model: ModelDialog }[run.kind]
  if (Settings) openDialog(<Settings initial={initial} />)
}

/** Builds the model from the facts alone, if no such run is up to date, and compares the one in use with it. */
export async function showInterpretedChanges(): Promise<void> {
  const models = async (): Promise<ModelRun[]> =>
    (await call('runs', {})).runs.filter(({ kind }) => kind === 'model') as ModelRun[]
  const isFactual = ({ settings, outOfDate }: ModelRun): boolean => settings.interpretation === false && !outOfDate
  const before = await models()
  const inUse = before.find((run) => run.inUse) as ModelRun
  if (!before.some(isFactual)) {
    const { run } = await call(
      'model',
      { ...settingsToRepeat(inUse), interpretation: false, validate: false },
      { title: 'Model of the facts' },
    )
    await call('name-run', { run, name: 'Facts alone' })
    await call('use-run', { run: inUse.id })
  }
  const runs = await models()
  if (runs.length > 1) openDialog(<CompareDialog runs={runs} />)
  else notify('The only model was built from the facts alone.')
}
