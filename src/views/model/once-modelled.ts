import type { Project } from '../../project/project.ts'
import type { LayerSource, LayerVariant } from '../layers/source.ts'
import { listModelRuns, type ModelRun } from '../../project/model-runs.ts'

/** The variants of a layer that the latest model gives, and none before there is one. */
export function onceModelled(variantsOf: (run: ModelRun, project: Project) => LayerVariant[]): LayerSource['variants'] {
  return (project) =>
    listModelRuns(project)
      .slice(0, 1)
      .flatMap((run) => variantsOf(run, project))
}
