import { unitLabel, type LengthUnit } from '../../src/common/units.ts'
import { bearingText, type Point2 } from '../../src/geometry/points.ts'
import { lineLength, overallBearing } from '../../src/geometry/polyline.ts'
import { signedArea } from '../../src/geometry/rings.ts'
import { pointShapes } from '../../src/layers/shapes.ts'

/** A line's length and last bearing, or a polygon's area and perimeter. */
export function describeShape(shape: string, points: Point2[], lengthUnit: LengthUnit | null): string {
  const unit = unitLabel(lengthUnit) || 'units'
  const figure = (value: number): string =>
    value.toLocaleString('en-GB', { maximumFractionDigits: value < 100 ? 2 : 1 })
  if (points.length < 2) return ''
  if (shape === 'polygon') {
    const area = Math.abs(signedArea(pointShapes(points).vertices, 0, points.length)) / 2
    return `${figure(area)} ${unit}², perimeter ${figure(lineLength([...points, points[0]]))} ${unit}`
  }
  return `${figure(lineLength(points))} ${unit}, bearing ${bearingText(overallBearing(points.slice(-2)))}`
}
