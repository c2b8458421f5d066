// The features of an imported layer as pieces of interpretation.
import { UserError } from '../../common/notes.ts'
import { unitScale, type LengthUnit } from '../../common/units.ts'
import { directionOfStrike, isSwitchedOn, joinPieceRows, liesOf } from '../../formats/tables/interpretation.ts'
import type { Point3 } from '../../geometry/points.ts'
import type { Shapes } from '../../layers/layer.ts'
import { mosaic } from '../../layers/raster.ts'
import type { LayerUse } from '../../layers/uses.ts'
import { readMapLayer } from '../../project/map-layers.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import { piecesNotes, planPieces, savePieces, type NewPiece } from '../interpretation.ts'

export interface MapFeature {
  layer: string
  type: Shapes['type']
  paths: Point3[][]
  /** The value in the first column whose name matches. */
  value(column: RegExp): string | number | undefined
}

export const LEVEL_COLUMN = /^(z|elev|elevation|level|height)$/i

const KIND_OF_USE = {
  outcrops: 'outcrop',
  contacts: 'contact',
  controls: 'control',
  dips: 'dip',
  limits: 'limit',
} as const
type PieceUse = keyof typeof KIND_OF_USE

export function isInterpretation(use: LayerUse): use is PieceUse {
  return use in KIND_OF_USE
}

function save(project: Project, pieces: NewPiece[]): string[] {
  const planned = planPieces(project, pieces)
  savePieces(project, planned)
  return piecesNotes(planned).map(({ text }) => text)
}

function noStratum(layer: string): UserError {
  return new UserError('no-stratum', `No column of ${layer} names a stratum.`, {
    fixes: [{ when: 'If it is all of one', input: { stratum: null } }],
  })
}

function pieceOf(
  feature: MapFeature,
  use: PieceUse,
  given: string | undefined,
  scale: number,
  place: string,
): NewPiece {
  const text = (column: RegExp): string | null => feature.value(column)?.toString().trim() ?? null
  const number = (column: RegExp): number => Number(text(column) ?? NaN)
  const kind = KIND_OF_USE[use]
  // A CAD file has no columns, and names its layers instead.
  const cadLayer =
    kind === 'dip'
      ? null
      : text(/^layer$/i)?.replace(/^(outcrops|(mapped.)?contacts|controls|control.lines|limits)[ _-]+/i, '')
  const stratum =
    given ?? text(/^(stratum|top_of)$/i) ?? text(/^(formation|unit|horizon|surface)$/i) ?? cadLayer ?? null
  if (stratum === null && kind !== 'dip') throw noStratum(feature.layer)
  const listed = scale * number(LEVEL_COLUMN)
  const hasLevel = kind === 'control' || kind === 'dip'
  // A GIS gives points with no level a z of 0, which a column of levels overrules.
  const paths = feature.paths.map((path) =>
    path.map(([x, y, z]): Point3 => [x, y, hasLevel ? (z || Number.isNaN(listed) ? z : listed) : NaN]),
  )
  if ((kind === 'outcrop' || kind === 'limit') && feature.type === 'line') {
    if (String(paths[0][0]) !== String(paths[0].pop()))
      throw new UserError('open-line', `${place}: the line is not closed, so it encloses nothing.`)
  }
  const tolerance = text(/^tolerance$/i) === null ? null : number(/^tolerance$/i)
  const enabled = isSwitchedOn(text(/^enabled$/i))
  if (enabled === undefined) throw new UserError('bad-value', `${place}: "enabled" must be "yes" or "no".`)
  const piece = {
    kind,
    stratum,
    paths,
    tolerance,
    note: text(/^(note|comment)s?$/i),
    enabled,
    source: feature.layer,
    place,
  }
  if (kind === 'control') {
    const lies = liesOf(text(/^lies$/i))
    if (lies) return { ...piece, lies }
    throw new UserError('bad-value', `${place}: "lies" must be "at", "above" or "below".`)
  }
  if (kind !== 'dip') return piece
  const direction = number(/^(dip_?(dir\w*|azi\w*)|azimuth)$/i)
  return {
    ...piece,
    dip: number(/^dip$/i),
    dipDirection: Number.isNaN(direction) ? directionOfStrike(number(/^strike$/i)) : direction,
  }
}

export function addFeatures(
  project: Project,
  features: MapFeature[],
  use: PieceUse,
  { stratum, verticalUnits }: { stratum?: string; verticalUnits?: LengthUnit },
): string[] {
  const scale = unitScale(verticalUnits, readSite(project).verticalUnit)
  const pieces = features.map((feature, at) =>
    pieceOf(feature, use, stratum, scale, `${feature.layer}, feature ${at + 1}`),
  )
  if (use !== 'controls' || features.some(({ type }) => type !== 'point')) return save(project, pieces)
  const rows = pieces.map(({ paths: [[[x, y, z]]], ...piece }, at) => {
    return { ...piece, x, y, z, line: at + 1, holeId: null, path: features[at].value(/^line$/i)?.toString() ?? null }
  })
  return save(project, joinPieceRows(rows, features[0].layer, 'feature'))
}

export function addGuides(project: Project, names: string[], stratum: string | undefined): string[] {
  if (stratum === undefined)
    throw new UserError('no-stratum', 'A guide is the top of one stratum.', {
      fixes: [{ when: 'To name it', input: { stratum: null } }],
    })
  const tiles = names.map((name) => readMapLayer(project, name)).filter((layer) => layer.kind === 'raster')
  const { grid, values } = mosaic(tiles)
  const piece = { stratum, paths: [], surface: { grid, values }, tolerance: null, note: null, enabled: true }
  return save(project, [{ ...piece, kind: 'guide', source: names[0], place: names[0] }])
}
