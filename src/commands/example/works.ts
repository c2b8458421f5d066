// What is to be built on the example site, and where it is best cut open.
import type { Point2 } from '../../geometry/points.ts'
import type { Works } from '../../model/works/works.ts'
import { DISTRICT_SIZE } from '../../example/districts.ts'
import type { ExampleSite } from '../../example/site.ts'

/** The point at these shares of the width and height of the site's first district. */
export function pointOn({ origin, extent }: ExampleSite, east: number, north: number): Point2 {
  const [width, height] = extent.map((length, axis) => Math.min(length, DISTRICT_SIZE[axis]))
  return [Math.round(origin[0] + east * width), Math.round(origin[1] + north * height)]
}

/** Across the valley and all three faults. */
export function sectionAcross(site: ExampleSite): Point2[] {
  return [pointOn(site, 0.04, 0.78), pointOn(site, 0.98, 0.3)]
}

/** A basement on one of the building plots, and a tunnel through the graben. */
export function exampleWorks(site: ExampleSite): Works[] {
  const [x, y] = pointOn(site, 0.47, 0.82)
  const outline: Point2[] = [
    [x - 45, y - 30],
    [x + 45, y - 30],
    [x + 45, y + 30],
    [x - 45, y + 30],
  ]
  const floor = Math.round(site.bedsAt(x, y)[0].top) - 14
  const [west, east] = [pointOn(site, 0.1, 0.3), pointOn(site, 0.72, 0.3)]
  return [
    { name: 'Basement', kind: 'excavation', outline, floor, batter: 1 },
    {
      name: 'Tunnel',
      kind: 'tunnel',
      line: [
        [...west, 36],
        [...east, 30],
      ],
      start: 0,
      diameter: 6,
    },
  ]
}
