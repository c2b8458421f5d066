import { Layers2, PenLine, Spline } from 'lucide-react'
import { lazy } from 'react'
import type { Feature } from '../slots.ts'
import { drawSectionLine } from './lines.ts'
import { showView } from '../state/view-state.ts'
import { useInterpreting } from './settings.ts'

export default {
  views: [
    {
      id: 'section',
      title: 'Section',
      icon: Layers2,
      order: 30,
      component: lazy(() => import('./SectionView.tsx')),
      settings: lazy(() => import('./SectionPanel.tsx')),
    },
  ],
  actions: [
    {
      id: 'draw-section',
      commands: ['add-section'],
      title: 'Draw a section',
      menu: 'Model',
      order: 300,
      icon: Spline,
      button: { in: 'map' },
      enabled: ({ has }) => has.collars || has.picks,
      run: () => drawSectionLine(),
    },
    {
      id: 'interpret-section',
      title: 'Draw on the section',
      menu: 'Interpret',
      order: 1,
      icon: PenLine,
      enabled: ({ has }) => has.intervals || has.picks,
      run() {
        useInterpreting.setState({ isOn: true })
        showView('section')
      },
    },
  ],
  inspector: [{ order: 5, component: lazy(() => import('./LineActions.tsx')) }],
} satisfies Feature
