import './faults.css'
import { Columns2, Compass, ListChecks, PenLine } from 'lucide-react'
import { ContourControls } from '../map/ContourControls.tsx'
import type { Action, Feature } from '../slots.ts'
import { notifyFailure } from '../state/notices.ts'
import { showView } from '../state/view-state.ts'
import { lazy } from 'react'
import { showLayer } from '../map/layer-rows.ts'
import { compareRuns, reviewNextTrace } from './actions.tsx'
import { drawFault } from './editing.ts'
import FaultList from './FaultList.tsx'
import { ClusterControls, DetectableNote } from './layer-controls.tsx'
import { RunNotes } from './RunNotes.tsx'

const searched: Pick<Action, 'menu' | 'enabled'> = {
  menu: 'Faults',
  enabled: ({ runKinds }) => runKinds.includes('faults'),
}

const MAPS = {
  contours: 'Structure contours',
  surface: 'Surface of the horizon',
  corridors: 'Corridors of the traces',
  'detectable-throw': 'Smallest detectable throw',
  clusters: 'K-means clusters',
  triangles: 'Classified triangles',
}

export default {
  views: [
    {
      id: 'structure',
      title: 'Structure',
      icon: Compass,
      order: 45,
      component: lazy(() => import('./StructureView.tsx')),
    },
  ],
  sidebar: [{ order: 20, place: 'Faults', component: FaultList }],
  inspector: [{ order: 10, component: lazy(() => import('./FaultSelection.tsx')) }],
  runKinds: [{ kind: 'faults', component: RunNotes }],
  featureKinds: [
    { layer: 'traces', key: ['trace'], heading: ({ horizon, trace }) => [String(horizon), `Trace ${trace}`] },
    { layer: 'faults', key: ['name'], heading: ({ name }) => ['Accepted fault', String(name)] },
    {
      layer: 'triangles',
      key: ['x1', 'y1', 'x2', 'y2', 'x3', 'y3'],
      heading: ({ horizon }) => [String(horizon), 'Triangle'],
    },
    {
      layer: 'suspects',
      key: ['x', 'y', 'z'],
      heading: ({ horizon, hole_id: hole }) => [String(horizon), hole === null ? 'Suspect pick' : `Pick in ${hole}`],
    },
  ],
  layerControls: [
    { layer: 'clusters', component: ClusterControls },
    { layer: 'contours', component: ContourControls },
    { layer: 'detectable-throw', component: DetectableNote },
  ],
  actions: [
    {
      id: 'draw-fault',
      title: 'Draw a fault',
      menu: 'Faults',
      order: 2,
      icon: PenLine,
      button: { in: 'map' },
      enabled: ({ has }) => has.collars || has.picks,
      run: drawFault,
    },
    {
      ...searched,
      id: 'traces',
      title: 'Review the next trace',
      order: 1.5,
      icon: ListChecks,
      run: () => reviewNextTrace().catch(notifyFailure),
    },
    ...Object.entries(MAPS).map(([layer, title], at) => ({
      ...searched,
      id: `show-${layer}`,
      title,
      order: 100 + at,
      run: () => showLayer(layer, title),
    })),
    {
      ...searched,
      id: 'structure',
      title: 'Dip, rose and stereonet',
      order: 200,
      icon: Compass,
      run: () => showView('structure'),
    },
    {
      ...searched,
      id: 'compare-faults',
      title: 'Compare fault runs…',
      order: 201,
      icon: Columns2,
      run: () => compareRuns(),
    },
  ],
} satisfies Feature
