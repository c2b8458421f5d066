import { THEME_PAINTS } from '../../drawing/drawing.ts'
import { rockColour } from '../../drawing/legend/legend.ts'
import { PROPERTY_STOPS } from '../../drawing/legend/palette.ts'
import { UserError } from '../../common/notes.ts'
import { movedOn, planOf, type Point2, type Point3 } from '../../geometry/points.ts'
import { numberColumn, textColumn } from '../../layers/columns.ts'
import { extentAround, longerSide } from '../../geometry/extent.ts'
import type { Column, FeatureLayer } from '../../layers/layer.ts'
import { valueRange } from '../../layers/raster.ts'
import { pathShapes, pointShapes, polygonShapes } from '../../layers/shapes.ts'
import type { Colouring, Style } from '../../layers/style.ts'
import { type PieceKind } from '../../model/piece-kinds.ts'
import { listPieceKinds, readPieces } from '../../project/interpretation.ts'
import { readDataExtent } from '../../project/map-layers.ts'
import { listModelRuns } from '../../project/model-runs.ts'
import type { Project } from '../../project/project.ts'
import type { LayerSource } from '../layers/source.ts'
import { readLegend } from '../model/legend.ts'
import { listPieces, type ListedPiece } from './pieces.ts'
import { mainUnits } from '../../model/answers/map-units.ts'
import { onceModelled } from '../model/once-modelled.ts'

const INK = THEME_PAINTS.ink.light

/** Half the strike line of a dip's symbol, as a share of the site's length. */
const SYMBOL_SHARE = 1 / 55

function pieceColumns(pieces: ListedPiece[]): Column[] {
  return [
    numberColumn('tolerance', pieces, ({ tolerance }) => tolerance),
    textColumn('note', pieces, ({ note }) => note),
    numberColumn('enabled', pieces, ({ enabled }) => Number(enabled), 'integer'),
    textColumn('contradicts', pieces, ({ contradicts }) => contradicts.join(', ') || null),
    numberColumn('piece', pieces, ({ id }) => id, 'integer'),
  ]
}

function byStratum(project: Project, pieces: ListedPiece[], column: string): Colouring {
  const legend = readLegend(project)
  const strata = [...new Set(pieces.flatMap(({ stratum }) => stratum ?? []))].sort()
  const classes = strata.map((stratum) => ({
    value: stratum,
    label: stratum,
    colour: rockColour(legend, { stratum }, 'stratum'),
  }))
  return { kind: 'classes', column, classes }
}

function positionColumns(points: Point3[]): Column[] {
  return ['x', 'y', 'z'].map((name, axis) => numberColumn(name, points, (point) => point[axis]))
}

function shaped(
  project: Project,
  pieces: ListedPiece[],
  type: 'line' | 'polygon',
  style: Omit<Style, 'colouring'>,
): FeatureLayer {
  const lines = pieces.map(({ paths }) => paths[0])
  const lies = pieces[0]?.kind === 'control' ? [textColumn('lies', pieces, (piece) => piece.lies ?? null)] : []
  return {
    kind: 'features',
    count: pieces.length,
    columns: [textColumn('stratum', pieces, ({ stratum }) => stratum), ...lies, ...pieceColumns(pieces)],
    shapes: type === 'line' ? pathShapes(type, lines) : polygonShapes(pieces.map(({ paths }) => paths)),
    style: { ...style, colouring: byStratum(project, pieces, 'stratum') },
  }
}

/** A row for each point. Those of one line share its number. */
function controlPoints(project: Project, pieces: ListedPiece[]): FeatureLayer {
  const rows = pieces.flatMap((piece) => piece.paths[0].map(() => piece))
  const points = pieces.flatMap(({ paths }) => paths[0])
  const columns = [
    ...positionColumns(points),
    textColumn('top_of', rows, ({ stratum }) => stratum),
    textColumn('lies', rows, ({ lies }) => lies ?? null),
    numberColumn('line', rows, ({ id, paths }) => (paths[0].length > 1 ? id : null), 'integer'),
    ...pieceColumns(rows),
  ]
  const style = { colouring: byStratum(project, pieces, 'top_of'), outline: THEME_PAINTS.accent.light, size: 6 }
  return { kind: 'features', count: rows.length, columns, shapes: pointShapes(points), columnsHoldShape: true, style }
}

function dipPoints(_project: Project, pieces: ListedPiece[]): FeatureLayer {
  const points = pieces.map(({ paths }) => paths[0][0])
  const columns = [
    ...positionColumns(points),
    numberColumn('dip', pieces, ({ dip }) => dip ?? null),
    numberColumn('dip_direction', pieces, ({ dipDirection }) => dipDirection ?? null),
    textColumn('stratum', pieces, ({ stratum }) => stratum),
    ...pieceColumns(pieces),
  ]
  const style: Style = { colouring: { kind: 'single', colour: INK }, size: 3 }
  return { kind: 'features', count: pieces.length, columns, shapes: pointShapes(points), columnsHoldShape: true, style }
}

function symbolSize(project: Project, pieces: ListedPiece[]): number {
  const around = extentAround([readDataExtent(project), ...pieces.flatMap(({ paths }) => planOf(paths[0]))])
  return SYMBOL_SHARE * ((around && longerSide(around)) || 100)
}

/** Each angle stands off the end of its symbol's tick. */
function dipAngles(project: Project, pieces: ListedPiece[]): FeatureLayer {
  const half = symbolSize(project, pieces)
  return {
    kind: 'features',
    count: pieces.length,
    columns: [textColumn('angle', pieces, ({ dip = 0 }) => String(Math.round(dip))), ...pieceColumns(pieces)],
    shapes: pointShapes(pieces.map(({ paths: [[[x, y]]], dipDirection = 0 }) => movedOn([x, y], dipDirection, half))),
    style: { colouring: { kind: 'single', colour: INK }, size: 0.01, labelColumn: 'angle' },
  }
}

/** The strike line, with a tick down the dip. Level beds have a cross, and upright ones a tick to each side. */
function dipSymbols(project: Project, pieces: ListedPiece[]): FeatureLayer {
  const half = symbolSize(project, pieces)
  const symbols = pieces.map(({ paths: [[[x, y]]], dip = 0, dipDirection = 0 }) => {
    const arm = (turn: number, length: number): Point2[] => [
      movedOn([x, y], dipDirection + turn, length * half),
      [x, y],
    ]
    const tick = dip < 1 ? 1 : 0.45
    return [...arm(-90, 1), ...arm(0, tick), ...(dip < 1 || dip > 89 ? arm(180, tick) : []), arm(90, 1)[0]]
  })
  const { columns } = dipPoints(project, pieces)
  return {
    kind: 'features',
    count: pieces.length,
    columns,
    shapes: pathShapes('line', symbols),
    style: { colouring: { kind: 'single', colour: INK }, size: 1.5 },
  }
}

function source(
  name: string,
  title: string,
  kind: PieceKind,
  shownIn: LayerSource['shownIn'],
  build: (project: Project, pieces: ListedPiece[]) => FeatureLayer,
): LayerSource {
  return {
    name,
    group: 'Interpretation',
    kind: 'features',
    shownIn,
    visible: true,
    variants: (project) => (listPieceKinds(project).some((each) => each.kind === kind) ? [{ title, options: {} }] : []),
    build: (_options, { project }) =>
      build(
        project,
        listPieces(project).filter((piece) => piece.kind === kind),
      ),
  }
}

const guides: LayerSource = {
  name: 'guide',
  group: 'Interpretation',
  kind: 'raster',
  shownIn: ['map'],
  variants: (project) =>
    listPieceKinds(project).flatMap(({ kind, stratum }) =>
      kind === 'guide' && stratum ? { title: `Guide to the top of ${stratum}`, options: { of: stratum } } : [],
    ),
  build({ of }, { project }) {
    const surface = readPieces(project, 'guide').find(({ stratum }) => stratum === (of ?? stratum))?.surface
    if (!surface) throw new UserError('no-guide', `There is no guide surface${of === undefined ? '' : ` for ${of}`}.`)
    const [low, high] = valueRange(surface.values)
    return {
      kind: 'raster',
      ...surface,
      style: { colouring: { kind: 'ramp', range: [low, high], stops: PROPERTY_STOPS } },
    }
  },
}

const differences: LayerSource = {
  name: 'difference',
  onRequest: true,
  group: 'Model',
  kind: 'raster',
  shownIn: ['map'],
  variants: onceModelled(({ summary }, project) =>
    listModelRuns(project).length < 2
      ? []
      : mainUnits(summary.classes)
          .map(({ name: of }) => ({ title: `Change in ${of}`, options: { of } }))
          .reverse(),
  ),
  build: async (options, context) => (await import('./compare.ts')).differenceLayer(options, context),
}

const BOTH: LayerSource['shownIn'] = ['map', 'table']
const DRAWN = { size: 2.5, dashed: true }

export const interpretationLayers: LayerSource[] = [
  source('controls', 'Control points', 'control', BOTH, controlPoints),
  source('control-lines', 'Control lines', 'control', ['map'], (project, pieces) =>
    shaped(
      project,
      pieces.filter(({ paths }) => paths[0].length > 1),
      'line',
      DRAWN,
    ),
  ),
  source('dips', 'Dips', 'dip', ['table'], dipPoints),
  source('dip-symbols', 'Strike and dip', 'dip', ['map'], dipSymbols),
  source('dip-angles', 'Angles of dip', 'dip', ['map'], dipAngles),
  source('mapped-contacts', 'Mapped contacts', 'contact', BOTH, (project, pieces) =>
    shaped(project, pieces, 'line', DRAWN),
  ),
  source('limits', 'Limits of strata', 'limit', BOTH, (project, pieces) =>
    shaped(project, pieces, 'polygon', { ...DRAWN, opacity: 0.15, outline: THEME_PAINTS.accent.light }),
  ),
  source('outcrops', 'Mapped outcrops', 'outcrop', BOTH, (project, pieces) =>
    shaped(project, pieces, 'polygon', { opacity: 0.5, outline: INK }),
  ),
  guides,
  differences,
]
