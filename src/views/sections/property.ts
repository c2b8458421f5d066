import { UserError } from '../../common/notes.ts'
import type { PropertyValues } from '../../drawing/cell-column.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import { interpolator, measuredValue, type PropertyField } from '../../model/properties.ts'
import type { Surroundings } from './surroundings.ts'

const NEIGHBOURS = 6

/** Few holes are tested for any one property, so a reading speaks for more ground than a log does. */
const REACHES = 2

/** How far above its first reading and below its last a hole still speaks. */
const MARGIN_METRES = 2

function measuredNear(
  field: PropertyField,
  { reach, inputs }: Surroundings,
): (x: number, y: number, z: number) => boolean {
  const { starts, levels } = field
  const nearest = new NearestSweep(field.x, field.y, NEIGHBOURS)
  const margin = MARGIN_METRES * inputs.metre
  return (x, y, z) => {
    const found = nearest.find(x, y)
    for (let at = 0; at < found && nearest.distances[at] <= REACHES * reach; at++) {
      const profile = nearest.points[at]
      if (z >= levels[starts[profile]] - margin && z <= levels[starts[profile + 1] - 1] + margin) return true
    }
    return false
  }
}

/** A property interpolated just as the model's second stage sees it, but only near where it was measured. */
export function propertyValues(surroundings: Surroundings, name: string): PropertyValues {
  const field = surroundings.properties().find((property) => property.name === name)
  if (!field) throw new UserError('no-such-property', `There is no property "${name}".`)
  const interpolate = interpolator(field, surroundings.inputs.verticalScale)
  const isMeasured = measuredNear(field, surroundings)
  const [levels, found] = [new Float64Array(1), new Float32Array(1)]
  return {
    name,
    range: field.range,
    valueAt(x, y, z) {
      if (!isMeasured(x, y, z)) return NaN
      levels[0] = z
      interpolate({ x, y, ground: NaN, levels }, found, 0)
      return measuredValue(field, found[0])
    },
  }
}
