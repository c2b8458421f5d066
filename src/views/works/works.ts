import { extent, range } from 'd3-array'
import { verticalScale } from '../../common/units.ts'
import { planOf, type Point3 } from '../../geometry/points.ts'
import { lineLength } from '../../geometry/polyline.ts'
import { textColumn } from '../../layers/columns.ts'
import type { FeatureLayer } from '../../layers/layer.ts'
import { pathShapes, pointShapes } from '../../layers/shapes.ts'
import { linesOf, type WorksSite } from '../../model/works/footprint.ts'
import type { Works } from '../../model/works/works.ts'
import type { Project } from '../../project/project.ts'
import { readUnits } from '../../project/site.ts'
import { findWorks, readWorks } from '../../project/works.ts'
import { WORKS_COLOUR } from '../../drawing/symbols.ts'
import type { LayerOptions } from '../layers/options.ts'
import type { ViewContext } from '../layers/source.ts'
import { tableLayer } from '../model/figures/figure.ts'
import { cautionsOn } from '../model/headline.ts'
import { proposedHolesLayer } from '../model/tables.ts'
import { readSurroundings } from '../sections/surroundings.ts'
import { aimInWords, aimTable, chainageTable, quantityTable } from './figures.ts'
import { askAimedHoles, askQuantities } from './quantities.ts'

export interface WorksSummary extends Pick<Works, 'name' | 'kind'> {
  /** Its dimensions, in words. */
  about: string
}

export function worksSite(project: Project): WorksSite {
  return { groundAt: readSurroundings(project).groundAt, verticalScale: verticalScale(readUnits(project)) }
}

/** The lowest and the highest ground at these eastings and northings, or nothing where it is unknown. */
export function groundAlong(project: Project, { points = [] }: { points?: number[] }): number[] {
  const site = worksSite(project)
  const levels = range(0, points.length, 2).map((at) => site.groundAt(points[at], points[at + 1]))
  return extent(levels).flatMap((level) => level ?? [])
}

export function summaryOf(works: Works): WorksSummary {
  const { name, kind } = works
  if (works.kind === 'surface')
    return {
      name,
      kind,
      about: `${works.isClosed ? 'A closed mesh' : 'A design surface'} of ${works.mesh.triangles.length / 3} triangles`,
    }
  const sides =
    works.kind === 'tunnel'
      ? ''
      : works.batter > 0
        ? `, with sides of ${works.batter} across to 1 up`
        : ', with vertical sides'
  if (works.kind === 'excavation') return { name, kind, about: `An excavation to a level of ${works.floor}${sides}` }
  const size = works.kind === 'tunnel' ? `A tunnel of diameter ${works.diameter}` : `A road of width ${works.width}`
  const end = works.start + lineLength(planOf(works.line))
  return { name, kind, about: `${size} from chainage ${works.start.toFixed(0)} to ${end.toFixed(0)}${sides}` }
}

/** Every line of the works, for the 3D view. */
export function readWireframes(project: Project): Point3[][] {
  return readWorks(project).flatMap((works) => Object.values(linesOf(works, worksSite(project))).flat())
}

export function worksLayer({ works: name }: LayerOptions, { project }: ViewContext): FeatureLayer {
  const chosen = name === undefined ? readWorks(project) : [findWorks(project, name)]
  const lines = chosen.flatMap((works) =>
    linesOf(works, worksSite(project)).plan.map((line, at) => ({ works, line, at })),
  )
  return {
    kind: 'features',
    count: lines.length,
    columns: [
      textColumn('name', lines, ({ works }) => works.name),
      textColumn('kind', lines, ({ works }) => works.kind),
      textColumn('label', lines, ({ works, at }) => (at === 0 ? works.name : null)),
    ],
    shapes: pathShapes(
      'line',
      lines.map(({ line }) => line),
    ),
    style: { colouring: { kind: 'single', colour: WORKS_COLOUR }, size: 1.8, labelColumn: 'label' },
  }
}

export function quantityLayer(options: LayerOptions, context: ViewContext): FeatureLayer {
  return tableLayer(quantityTable(askQuantities(options, context)))
}

export function chainageLayer(options: LayerOptions, context: ViewContext): FeatureLayer {
  const found = askQuantities(options, context)
  return {
    ...tableLayer(chainageTable(found)),
    shapes: pointShapes(found.chainages.map(({ x, y, level }) => [x, y, level])),
  }
}

export function aimedLayer(options: LayerOptions, context: ViewContext): FeatureLayer {
  const aim = askAimedHoles(options, context)
  return {
    ...proposedHolesLayer(aimTable(aim), aim.sites),
    caption: {
      title: `Where to drill for ${aim.quantity.name} in ${aim.works}`,
      facts: [['Aim', aimInWords(aim)]],
      cautions: cautionsOn({ id: aim.run, outOfDate: aim.outOfDate }),
    },
  }
}
