// A folder adds to the window by exporting a `Feature` as the default of its `feature.tsx`.
// That file loads at start-up, so it should bring in anything heavy with React's `lazy`.
import type { LucideIcon } from 'lucide-react'
import type { ComponentType } from 'react'
import type { LayerRequest } from '../src/views/layers/options.ts'
import type { CommandName } from '../src/commands/table.ts'
import type { Overview } from '../src/project/overview.ts'
import type { Run } from '../src/project/runs.ts'
import type { Point2, Point3 } from '../src/geometry/points.ts'

/** The one thing that every view lights up and the inspector describes. */
export type Selection =
  | { kind: 'hole'; holeId: string }
  | {
      kind: 'feature'
      layer: LayerRequest
      /** Of the layer. */
      title: string
      row: number
      values: Record<string, string | number | null>
      /** Where the user clicked. */
      at?: Point2
    }
  | { kind: 'point'; at: Point2 | Point3 }
  | { kind: 'run'; run: number }
  | { kind: 'layer'; key: string; title: string }

/** Lower comes first. */
interface Ordered {
  order: number
}

/** A tab in the middle of the window. It is mounted only while shown, so keep its state with `useViewState`. */
export interface View extends Ordered {
  id: string
  title: string
  icon: LucideIcon
  component: ComponentType
  /** `Section`s for the right-hand panel while the view is shown. */
  settings?: ComponentType
}

export const MENUS = ['File', 'Edit', 'View', 'Data', 'Faults', 'Model', 'Interpret'] as const

/** Something to do. It appears in its menu and in search. A menu draws a rule wherever `order` passes a hundred. */
export interface Action extends Ordered {
  id: string
  title: string
  menu: (typeof MENUS)[number]
  icon?: LucideIcon
  /** Such as `Mod+Shift+E`, where Mod is Ctrl, or Command on a Mac. */
  shortcut?: string
  /** Also a button: in the top bar with this short label, or among the map's tools. */
  button?: { in: 'bar'; label: string } | { in: 'map' }
  enabled?: (overview: Overview) => boolean
  /** The commands whose fixes lead here, besides the one that `id` names. */
  commands?: CommandName[]
  /** A fix passes the inputs that it sets. */
  run: (input?: Record<string, unknown>) => unknown
}

/** What the app knows of one kind of run. */
interface RunKind {
  /** The command that makes it. */
  kind: string
  title?: string
  /** A few headline figures, for the list and for comparing runs. */
  scores?: (run: Run<never, never>) => [label: string, value: string][]
  /** Heads the comparison of the runs of this kind. */
  comparison?: ComponentType<{ runs: Run<never, never>[] }>
  /** `Section`s for the inspector while the run is selected. */
  component?: ComponentType<{ run: Run<never, never> }>
}

export interface LayerControlProps {
  request: LayerRequest
  /** Changes the options that the map asks for the layer with. */
  setOptions: (options: Partial<LayerRequest>) => void
}

/** How to treat the picked features of a layer that has an inspector panel of its own. */
export interface FeatureKind {
  layer: string
  /** The columns that identify a feature while its other values change. */
  key: string[]
  heading: (values: Record<string, string | number | null>) => [kind: string, name: string]
}

export const SIDE_TABS = ['Layers', 'Faults', 'Interpretation'] as const
export type SideTab = (typeof SIDE_TABS)[number]

export interface Feature {
  views?: View[]
  actions?: Action[]
  /** Each renders `Section`s about the selection, or null where it has nothing to say. */
  inspector?: (Ordered & { component: ComponentType<{ selection: Selection }> })[]
  featureKinds?: FeatureKind[]
  runKinds?: RunKind[]
  /** For the left-hand panel: in one of its tabs, or above or below them all. */
  sidebar?: (Ordered & { place: SideTab | 'above' | 'below'; component: ComponentType })[]
  /** Shown in the inspector while a layer of this name is selected. */
  layerControls?: { layer: string; component: ComponentType<LayerControlProps> }[]
  /** Mounted over the map: to call `useMapMarks`, or to float a control. */
  mapOverlays?: ComponentType[]
  /** Asks for the inputs of a command that has no action of its own. */
  commandForms?: ((name: CommandName, input: Record<string, unknown>) => void)[]
  /** Offered the files dropped on the window, in order, until one returns true. */
  drops?: (Ordered & { take: (files: File[]) => boolean })[]
}
