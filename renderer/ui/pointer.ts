import type { MouseEvent } from 'react'
import type { Point2 } from '../../src/geometry/points.ts'

/** Where the pointer is, from the top left of the element that listens. */
export function pixelOf({ clientX, clientY, currentTarget }: MouseEvent): Point2 {
  const { left, top } = currentTarget.getBoundingClientRect()
  return [clientX - left, clientY - top]
}
