// What a geologist could know of the example site besides its holes. It is all read from the true geology.
import { range } from 'd3-array'
import type { ExampleSite } from '../../example/site.ts'
import { azimuthOf, RADIANS, type Point2, type Point3 } from '../../geometry/points.ts'
import { pointBetween } from '../../geometry/polyline.ts'
import type { Piece } from '../../model/pieces.ts'
import { pointOn, sectionAcross } from './works.ts'

const PLAIN = { tolerance: null, enabled: true, source: null }

function topOf(site: ExampleSite, stratum: string, [x, y]: Point2): number {
  return site.bedsAt(x, y).find((bed) => bed.stratum === stratum)?.top ?? NaN
}

/** The edge of the alluvium on each side of the valley, in the stretch that no building plot hides. */
function valleySides(site: ExampleSite): Piece[] {
  const crossings = range(0.02, 0.3, 0.02).map((east) =>
    range(0, 1, 0.002)
      .map((north) => pointOn(site, east, north))
      .filter((point) => Number.isFinite(topOf(site, 'Alluvium', point))),
  )
  return [0, 1].map((end) => ({
    ...PLAIN,
    kind: 'contact',
    stratum: 'Glacial Till',
    note: 'The edge of the flood plain, from a walk-over survey',
    paths: [crossings.map((crossing): Point3 => [...crossing[end * (crossing.length - 1)], NaN])],
  }))
}

function rockheadOnSection(site: ExampleSite): Piece {
  const [[from, to], stratum] = [sectionAcross(site), 'Upper Sandstone']
  const points = range(0.36, 0.5, 0.02).map((share) => pointBetween(from, to, share))
  const path = points.map((point): Point3 => [...point, topOf(site, stratum, point)])
  const seen = path.filter(([, , level]) => Number.isFinite(level))
  return { ...PLAIN, kind: 'control', stratum, lies: 'at', note: 'Rockhead on a seismic line', paths: [seen] }
}

function dipAt(site: ExampleSite, [x, y]: Point2): Piece {
  const stratum = 'Grey Limestone'
  const [level, east, north] = [
    [x, y],
    [x + 1, y],
    [x, y + 1],
  ].map((point) => topOf(site, stratum, point as Point2))
  const dip = Number((Math.atan(Math.hypot(level - east, level - north)) / RADIANS).toFixed(1))
  const dipDirection = Math.round(azimuthOf(level - east, level - north)) % 360
  return { ...PLAIN, kind: 'dip', stratum, dip, dipDirection, note: 'From oriented core', paths: [[[x, y, level]]] }
}

export function exampleMapping(site: ExampleSite): Piece[] {
  const dips = [pointOn(site, 0.07, 0.12), pointOn(site, 0.42, 0.1), pointOn(site, 0.92, 0.88)]
  return [rockheadOnSection(site), ...valleySides(site), ...dips.map((point) => dipAt(site, point))]
}
