import type { Progress } from '../../common/progress.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import type { Layer } from '../../layers/layer.ts'
import type { Project } from '../../project/project.ts'
import type { LayerOptions } from './options.ts'

/** What a view may use. */
export interface ViewContext {
  readonly project: Project
  pool: ThreadPool
  progress: Progress
}

/** One form in which a layer can be had now, such as the triangles of one horizon. */
export interface LayerVariant {
  title: string
  options: LayerOptions
  /** In place of the source's own setting. */
  visible?: boolean
  /** The map starts on this one, and otherwise on the first. */
  preferred?: boolean
}

/** Declares a layer once, for the map, the tables, the printed page and every export format. */
export interface LayerSource {
  /** As typed after `export`. */
  name: string
  group: 'Data' | 'Interpretation' | 'Faults' | 'Model' | 'Backdrop'
  kind: Layer['kind']
  /** Where the app offers it. */
  shownIn: ('map' | 'table')[]
  /** Whether the map shows it until the user says otherwise. */
  visible?: boolean
  /** Layers that are printed over it, with the same options: its contours, and the values logged in the holes. */
  overlays?: string[]
  /** It answers a question that the user must put, so an export of the whole project leaves it out. */
  onRequest?: boolean
  /** Empty while the project has nothing to show. The app asks after every change, so it must be quick. */
  variants(project: Project): LayerVariant[]
  /** Sets other threads to its slow part, for a command that has other things to do before it builds this. */
  start?(options: LayerOptions, context: ViewContext): Promise<void>
  build(options: LayerOptions, context: ViewContext): Layer | Promise<Layer>
}
