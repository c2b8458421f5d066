import './map.css'
import { Grid3x3, LandPlot, List, Map as MapIcon, Maximize, Ruler } from 'lucide-react'
import { commandQuery, queries } from '../client/commands.ts'
import type { Action, Feature } from '../slots.ts'
import { drawOnMap, revealMap, zoomMapTo } from '../state/map.ts'
import { notify } from '../state/notices.ts'
import { getViewState, toggleViewState } from '../state/view-state.ts'
import { MapSelection } from './inspect.tsx'
import { LayerList, ShownChoices } from './LayerList.tsx'
import { MapTab } from './MapTab.tsx'
import { describeShape } from './measure.ts'
import { SliceBar, SliceControls } from './SliceBar.tsx'

async function measure(shape: 'line' | 'polygon'): Promise<void> {
  const points = await drawOnMap({ shape, hint: 'Measure' })
  const { site } = await queries.fetchQuery(commandQuery('overview', {}))
  if (points) notify(describeShape(shape, points, site.horizontalUnit))
}

function zoomToAll(): void {
  zoomMapTo('all')
  revealMap()
}

const tool: Pick<Action, 'menu' | 'button' | 'enabled'> = {
  menu: 'View',
  button: { in: 'map' },
  enabled: ({ has }) => has.collars || has.picks,
}

export default {
  views: [{ id: 'map', title: 'Map', icon: MapIcon, order: 10, component: MapTab }],
  sidebar: [
    { order: 10, place: 'above', component: ShownChoices },
    { order: 10, place: 'Layers', component: LayerList },
  ],
  inspector: [{ order: 90, component: MapSelection }],
  mapOverlays: [SliceBar],
  layerControls: [{ layer: 'slice', component: SliceControls }],
  actions: [
    {
      ...tool,
      id: 'zoom-all',
      title: 'Zoom to the whole site',
      order: 100,
      icon: Maximize,
      shortcut: 'Mod+0',
      run: zoomToAll,
    },
    { ...tool, id: 'measure-line', title: 'Measure a distance', order: 101, icon: Ruler, run: () => measure('line') },
    {
      ...tool,
      id: 'measure-area',
      title: 'Measure an area',
      order: 102,
      icon: LandPlot,
      run: () => measure('polygon'),
    },
    {
      ...tool,
      id: 'map-grid',
      title: 'Show or hide the grid',
      order: 103,
      icon: Grid3x3,
      run: () => toggleViewState('map:grid', true),
    },
    {
      ...tool,
      id: 'map-legend',
      title: 'Show or hide a legend on the map',
      order: 104,
      icon: List,
      run: () => toggleViewState('map:legend', getViewState('leftHidden', false)),
    },
  ],
} satisfies Feature
