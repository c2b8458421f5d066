import './runs.css'
import { Box, Columns2, Crosshair, GraduationCap, Zap } from 'lucide-react'
import type { Feature } from '../slots.ts'
import { openDialog } from '../state/dialog.ts'
import { FaultsDialog, ModelDialog, showInterpretedChanges, SvmDialog } from './dialogs.tsx'
import { LevelsDialog, PredictDialog } from './point-dialogs.tsx'
import { RunList } from './RunList.tsx'
import { RunPanel } from './RunPanel.tsx'
import { faultScores, modelScores, svmScores } from './scores.ts'
import { notifyFailure } from '../state/notices.ts'

export default {
  sidebar: [{ order: 50, place: 'below', component: RunList }],
  inspector: [{ order: 1, component: RunPanel }],
  runKinds: [
    { kind: 'faults', scores: faultScores },
    { kind: 'train-svm', title: 'SVM', scores: svmScores },
    { kind: 'model', scores: modelScores },
  ],
  actions: [
    {
      id: 'faults',
      title: 'Find faults…',
      menu: 'Faults',
      order: 1,
      icon: Zap,
      shortcut: 'Mod+Shift+F',
      button: { in: 'bar', label: 'Find faults' },
      enabled: ({ has }) => has.picks || has.intervals,
      run: (initial) => openDialog(<FaultsDialog initial={initial} />),
    },
    {
      id: 'train-svm',
      title: 'Train the published SVM…',
      menu: 'Faults',
      order: 900,
      icon: GraduationCap,
      run: (initial) => openDialog(<SvmDialog initial={initial} />),
    },
    {
      id: 'model',
      title: 'Build the model…',
      menu: 'Model',
      order: 1,
      icon: Box,
      shortcut: 'Mod+Shift+M',
      button: { in: 'bar', label: 'Build model' },
      enabled: ({ has }) => has.intervals || has.picks,
      run: (initial) => openDialog(<ModelDialog initial={initial} />),
    },
    {
      id: 'compare-models',
      title: 'Show what the interpretation changed…',
      menu: 'Interpret',
      order: 200,
      icon: Columns2,
      enabled: ({ runKinds }) => runKinds.includes('model'),
      run: () => showInterpretedChanges().catch(notifyFailure),
    },
    {
      id: 'predict',
      title: 'Predict at points…',
      menu: 'Model',
      order: 2,
      icon: Crosshair,
      enabled: ({ runKinds }) => runKinds.includes('model'),
      run: () => openDialog(<PredictDialog />),
    },
    {
      id: 'levels',
      title: 'Levels at points…',
      menu: 'Model',
      order: 2.5,
      icon: Crosshair,
      enabled: ({ runKinds }) => runKinds.includes('model'),
      run: () => openDialog(<LevelsDialog />),
    },
  ],
} satisfies Feature
