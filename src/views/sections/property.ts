import { UserError } from '../../common/notes.ts'
import type { PropertyValues } from '../../drawing/cell-column.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import type { Point3 } from '../../geometry/points.ts'
import type { RockClass } from '../../layers/voxels.ts'
import { interpolator, measuredValue, type PropertyField } from '../../model/properties.ts'
import type { KrigedUnit, PropertyEstimate } from '../../model/unit-properties.ts'
import type { Project } from '../../project/project.ts'
import { readSurroundings, type Surroundings } from './surroundings.ts'

/** Few holes are tested for any one property, so a reading speaks for more ground than a log does. */
const REACHES = 2

/** How far above its top node and below its lowest a grid still speaks. */
const MARGIN_METRES = 2

type Estimator = (at: Point3, rock: RockClass) => PropertyEstimate | undefined

/** An imported grid is a model already: it is read between its nodes, whatever the units. */
function gridEstimator(field: PropertyField, { reach, inputs }: Surroundings): Estimator {
  const { starts, levels } = field
  const [nearest, interpolate] = [new NearestSweep(field.x, field.y, 1), interpolator(field, inputs.verticalScale)]
  const [level, found, margin] = [new Float64Array(1), new Float32Array(1), MARGIN_METRES * inputs.metre]
  return ([x, y, z]) => {
    nearest.find(x, y)
    const [profile] = nearest.points
    if (
      nearest.distances[0] > REACHES * reach ||
      z < levels[starts[profile]] - margin ||
      z > levels[starts[profile + 1] - 1] + margin
    )
      return undefined
    level[0] = z
    interpolate({ x, y, ground: NaN, levels: level }, found, 0)
    return { value: measuredValue(field, found[0]) }
  }
}

/** The one of that name, or all. */
function fieldsOf(surroundings: Surroundings, name?: string): PropertyField[] {
  const fields = surroundings.properties().filter((field) => field.name === (name ?? field.name))
  if (name !== undefined && fields.length === 0)
    throw new UserError('no-such-property', `There is no property "${name}".`)
  return fields
}

function estimatorOf(surroundings: Surroundings, field: PropertyField): Estimator {
  if (field.isGrid) return gridEstimator(field, surroundings)
  const kriged = surroundings.kriged(field.name)
  return (at, rock) => kriged.estimate(at, rock, REACHES * surroundings.reach)
}

export function propertyValues(surroundings: Surroundings, name: string): PropertyValues {
  const [field] = fieldsOf(surroundings, name)
  const estimate = estimatorOf(surroundings, field)
  return { name, range: field.range, valueAt: (at, rock) => estimate(at, rock)?.value ?? NaN }
}

export interface NamedEstimate extends PropertyEstimate {
  name: string
}

/** Those that have a value there. */
export function estimatesAt(surroundings: Surroundings, at: Point3, rock: RockClass, name?: string): NamedEstimate[] {
  return fieldsOf(surroundings, name).flatMap((field) => {
    const estimate = estimatorOf(surroundings, field)(at, rock)
    return estimate ? { name: field.name, ...estimate } : []
  })
}

export function readKrigedUnits(project: Project, name?: string): (KrigedUnit & { name: string })[] {
  const surroundings = readSurroundings(project)
  return fieldsOf(surroundings, name)
    .filter(({ isGrid }) => !isGrid)
    .flatMap((field) =>
      surroundings
        .kriged(field.name)
        .scores()
        .map((unit) => ({ name: field.name, ...unit })),
    )
}
