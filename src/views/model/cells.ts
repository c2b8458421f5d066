import type { Voxels, VoxelTile } from '../../layers/voxels.ts'
import { remembered } from '../../common/remembered.ts'
import { cached } from '../../project/cache.ts'
import type { Project } from '../../project/project.ts'
import { findRun } from '../../project/runs.ts'
import { readVoxels } from '../../project/model-runs.ts'

const BYTES_A_CELL = 6
const MOST_RECENT = 128

/** As `readVoxels`, but the thread keeps the tiles between commands, so that sliders answer at once. */
export function readCells(project: Project, run?: number): Voxels {
  const { id, created } = findRun(project, 'model', run)
  const voxels = readVoxels(project, id)
  const on = { state: [id, created], bytes: ({ classes }: VoxelTile) => BYTES_A_CELL * classes.length }
  // Callers ask once for each column, and a look in the cache costs a call to the file system.
  const recent = new Map<number, VoxelTile>()
  const tile = (index: number): VoxelTile => {
    if (recent.size > MOST_RECENT) recent.clear()
    return remembered(recent, index, () => cached(project, `tile ${index}`, on, () => voxels.tile(index)))
  }
  return { ...voxels, tile }
}
