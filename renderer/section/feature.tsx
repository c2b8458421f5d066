import { Layers2, Spline } from 'lucide-react'
import { lazy } from 'react'
import type { Feature } from '../slots.ts'
import { drawSectionLine } from './lines.ts'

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
  ],
  inspector: [{ order: 5, component: lazy(() => import('./LineActions.tsx')) }],
} satisfies Feature
