import './analysis.css'
import {
  ChartColumn,
  Cuboid,
  Drill,
  FoldVertical,
  Grid2x2Plus,
  Grid2x2X,
  Group,
  Layers,
  ListOrdered,
  ListX,
  MapPinPlus,
  Percent,
  Ruler,
  Split,
} from 'lucide-react'
import { lazy } from 'react'
import { CommandDialog } from '../forms/CommandDialog.tsx'
import { showLayer } from '../map/layer-rows.ts'
import type { Action, Feature } from '../slots.ts'
import { openDialog } from '../state/dialog.ts'
import { drawOnMap } from '../state/map.ts'
import { notify } from '../state/notices.ts'
import { select } from '../state/selection.ts'
import { showView } from '../state/view-state.ts'
import { showRow } from '../tables/state.ts'
import { titleOf } from '../ui/index.ts'
import { ChanceControls, DrillControls, MeasureControls, ProbabilityControls } from './layer-controls.tsx'

const VolumesDialog = lazy(() => import('./VolumesDialog.tsx'))
const OrderDialog = lazy(() => import('./OrderDialog.tsx'))
const GroupsDialog = lazy(() => import('./GroupsDialog.tsx'))

async function placeBorehole(): Promise<void> {
  const points = await drawOnMap({ shape: 'point', hint: 'Click where the virtual borehole stands' })
  if (points) select({ kind: 'point', at: points[0] })
}

const modelled: Pick<Action, 'menu' | 'enabled'> = {
  menu: 'Model',
  enabled: ({ runKinds }) => runKinds.includes('model'),
}

function showing(layer: string, title: string): Pick<Action, 'id' | 'title' | 'run' | 'menu' | 'enabled'> {
  return { ...modelled, id: `show-${layer}`, title, run: () => showLayer(layer, titleOf(layer)) }
}

export default {
  views: [
    {
      id: 'analysis',
      title: 'Analysis',
      icon: ChartColumn,
      order: 50,
      component: lazy(() => import('./AnalysisView.tsx')),
    },
  ],
  inspector: [{ order: 25, component: lazy(() => import('./VirtualBorehole.tsx')) }],
  layerControls: [
    ...['top', 'base', 'depth', 'thickness'].map((layer) => ({ layer, component: MeasureControls })),
    { layer: 'probability', component: ProbabilityControls },
    { layer: 'chance-above', component: ChanceControls },
    { layer: 'drill-next', component: DrillControls },
  ],
  actions: [
    {
      ...modelled,
      id: 'validation',
      title: 'Validation and analysis',
      order: 3,
      icon: ChartColumn,
      run: () => showView('analysis'),
    },
    {
      ...modelled,
      id: 'virtual-borehole',
      title: 'Virtual borehole',
      order: 150,
      icon: Drill,
      button: { in: 'map' },
      run: placeBorehole,
    },
    { ...showing('top', 'Map a top'), order: 151, icon: Layers },
    { ...showing('base', 'Map a base'), order: 152, icon: Layers },
    { ...showing('depth', 'Map a depth'), order: 153, icon: Ruler },
    { ...showing('thickness', 'Map a thickness'), order: 154, icon: Ruler },
    { ...showing('probability', 'Map the probability of a lithology'), order: 155, icon: Percent },
    { ...showing('chance-above', 'Map the chance of a top above a level'), order: 155.5, icon: Percent },
    {
      ...modelled,
      id: 'volumes',
      title: 'Volumes…',
      order: 156,
      icon: Cuboid,
      run: () => openDialog(<VolumesDialog />),
    },
    { ...showing('drill-next', 'Where to drill next'), order: 157, icon: MapPinPlus },
    {
      id: 'order',
      title: 'Stratigraphic order…',
      menu: 'Model',
      order: 200,
      icon: ListOrdered,
      enabled: ({ has }) => has.intervals || has.picks,
      run: () => openDialog(<OrderDialog />),
    },
    {
      id: 'import-grid',
      title: 'Import a property grid…',
      menu: 'Model',
      order: 202,
      icon: Grid2x2Plus,
      run: () =>
        openDialog(
          <CommandDialog
            name="import-grid"
            title="Import a property grid"
            main={['file', 'property']}
            onDone={() => notify('The grid is imported. Build the model to use it.')}
          />,
        ),
    },
    {
      id: 'delete-grid',
      title: 'Delete a property grid…',
      menu: 'Model',
      order: 203,
      icon: Grid2x2X,
      run: () => openDialog(<CommandDialog name="delete-grid" title="Delete a property grid" />),
    },
    {
      ...modelled,
      id: 'worst-holes',
      title: 'Holes predicted worst',
      order: 300,
      icon: ListX,
      run: () => showRow('worst-holes'),
    },
    {
      ...modelled,
      id: 'conflicts',
      title: 'Logs that conflict',
      order: 301,
      icon: Split,
      run: () => showRow('conflicts'),
    },
    {
      ...modelled,
      id: 'thin-intervals',
      title: 'Intervals too thin for the grid',
      order: 302,
      icon: FoldVertical,
      run: () => showRow('thin-intervals'),
    },
    {
      id: 'groups',
      title: 'Groups of strata…',
      menu: 'Model',
      order: 201,
      icon: Group,
      enabled: ({ has }) => has.intervals || has.picks,
      run: () => openDialog(<GroupsDialog />),
    },
  ],
} satisfies Feature
