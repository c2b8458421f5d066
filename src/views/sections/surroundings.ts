import type { Hole } from '../../boreholes/holes.ts'
import { remembered } from '../../common/remembered.ts'
import { pickedHorizons, withPickedDepths, type PickedHorizon } from '../../drawing/picked-horizons.ts'
import { valueAt } from '../../layers/raster.ts'
import { coverageFloor, fitCoverage } from '../../model/coverage.ts'
import { fitGround, groundSurface } from '../../model/ground.ts'
import type { ModelInputs } from '../../model/inputs.ts'
import { outlyingCollars } from '../../model/outlying-collars.ts'
import { fitProperties, type PropertyField } from '../../model/properties.ts'
import type { Segment } from '../../model/segments.ts'
import { UnitProperty } from '../../model/unit-properties.ts'
import { cached } from '../../project/cache.ts'
import { selectRows } from '../../project/data-tables.ts'
import type { Project } from '../../project/project.ts'
import { MODEL_TABLES, readModelInputs } from '../model/inputs.ts'

/** What sections and the 3D view show besides the model's cells, as the project holds it now. */
export interface Surroundings {
  inputs: ModelInputs
  /** As they are drawn, which takes in those that have only formation tops. */
  holes: Hole[]
  picks: PickedHorizon[]
  /** How far from a hole its log still speaks for the ground. */
  reach: number
  /** NaN where nothing tells it. */
  groundAt: (x: number, y: number) => number
  /** Whether there is terrain there, or a hole within reach. */
  isGroundKnown: (x: number, y: number) => boolean
  properties: () => PropertyField[]
  kriged: (property: string) => UnitProperty
}

function surroundingsOf(project: Project): Surroundings {
  const inputs = readModelInputs(project)
  const picks = selectRows(project, 'picks')
  const holes = withPickedDepths(inputs.holes, picks)
  const { terrain } = inputs
  // Any hole with a level tells of the ground, whether or not its intervals have labels.
  const legs = holes.map(({ path: { collar }, intervals }, hole): Segment => ({
    hole,
    x: collar[0],
    y: collar[1],
    from: 0,
    to: intervals.at(-1)?.to ?? 1,
    intervals: [],
  }))
  const coverage = legs.length > 0 ? fitCoverage(inputs, legs) : undefined
  const floorAt = coverage ? coverageFloor(coverage) : () => Infinity
  let properties: PropertyField[] | undefined
  const kriged = new Map<string, UnitProperty>()
  const groundAt = groundSurface(fitGround({ ...inputs, picks: [] }, outlyingCollars(inputs)))
  return {
    inputs,
    holes,
    picks: pickedHorizons(picks),
    reach: coverage?.reach ?? 0,
    groundAt,

    isGroundKnown: (x, y) => floorAt(x, y) < Infinity || (terrain !== null && !Number.isNaN(valueAt(terrain, x, y))),
    properties: () => (properties ??= fitProperties(inputs)),
    kriged: (name) => remembered(kriged, name, () => new UnitProperty(inputs, name, groundAt)),
  }
}

export function readSurroundings(project: Project): Surroundings {
  return project.read(() =>
    cached(project, 'surroundings', { tables: [...MODEL_TABLES, 'picks'] }, () => surroundingsOf(project)),
  )
}
