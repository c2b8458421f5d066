import { UserError } from '../../common/notes.ts'
import { toFigures } from '../../common/rounding.ts'
import { verticalScale, withUnit } from '../../common/units.ts'
import { tidyCoordinate, type Chunks } from '../../formats/export.ts'
import { writeDxf } from '../../formats/writers/dxf.ts'
import { lineLength, pointAlong } from '../../geometry/polyline.ts'
import type { Solid, SolidLayer } from '../../layers/ground.ts'
import { pathShapes } from '../../layers/shapes.ts'
import { unitOutlines } from '../../model/solids/outlines.ts'
import { SHORTEST_EDGE } from '../../model/solids/plan-mesh.ts'
import { buildSolids } from '../../model/solids/solids.ts'
import { readHolePositions } from '../../project/boreholes.ts'
import { jobName } from '../../project/issuing.ts'
import { findModelRun } from '../../project/model-runs.ts'
import type { Project } from '../../project/project.ts'
import { findSection } from '../../project/sections.ts'
import { readSite } from '../../project/site.ts'
import type { LayerOptions } from '../layers/options.ts'
import type { ViewContext } from '../layers/source.ts'
import { cautionsOn } from '../model/headline.ts'
import { boundedText } from '../../model/design-words.ts'
import { readUnitResults, type UnitResults } from '../data/design-values.ts'
import { leftOutError } from '../model/units.ts'
import { realLogs } from './logs.ts'
import { readProfiles } from './profiles.ts'

const OUTLINE_TOLERANCE = 0.05

const MODELS = {
  best: 'The best model',
  low: 'Every surface at the low end of its 90% range',
  high: 'Every surface at the high end of its 90% range',
  range: '',
}

type Properties = Solid['properties'][string]

function designProperties(results: UnitResults[]): Properties {
  return results.flatMap(({ property, values }): Properties => {
    if (!values) return []
    const { count, median, characteristic } = values
    const figures = {
      results: count,
      median: median.bound ? boundedText(median) : toFigures(median.value),
      ...(characteristic && {
        'characteristic mean': toFigures(characteristic.lowMean),
        '5% fractile': toFigures(characteristic.lowFractile),
      }),
    }
    return Object.entries(figures).map(([name, value]) => [`${property}: ${name}`, value])
  })
}

function errorProperties(project: Project, run: number, name: string): Properties {
  const error = leftOutError(project, findModelRun(project, run), { name, strata: [name], lithologies: [] }, 'top')
  const unit = readSite(project).verticalUnit ?? 'units'
  const figures: [string, number | null | undefined][] = [
    [`Mean error of its top at holes left out (${unit})`, error?.mean],
    ['Share of them that the 90% range held', error?.held],
  ]
  const known = figures.flatMap(([key, value]): [string, number][] =>
    typeof value === 'number' ? [[key, toFigures(value, 2)]] : [],
  )
  return error ? [...known, ['Holes tested', error.contacts]] : [['Error of its top', 'Not tested']]
}

export function solidLayer(options: LayerOptions, { project, progress }: ViewContext): SolidLayer {
  const { answer, polygons, units, profileAt } = readProfiles(project, options)
  const plan = {
    rings: polygons.flat(),
    holes: [...readHolePositions(project).values()],
    profileAt,
    tolerance: options.tolerance,
  }
  const { solids, tolerance } = buildSolids(plan, (done) => progress(done, 'Meshing'))
  if (solids.length === 0) throw new UserError('no-area', 'The polygon encloses no area.')
  const results = project.read(() => readUnitResults(project, { against: 'depth' }))
  const [vertical, across] = [
    withUnit(tolerance, answer.verticalUnit),
    withUnit(SHORTEST_EDGE * tolerance, answer.horizontalUnit),
  ]
  return {
    kind: 'solids',
    job: jobName(project),
    about: [
      `${MODELS[options.estimate ?? 'best']}, from run ${answer.run}, simplified to ${vertical} in level, or ${across} in plan at steep faces.`,
      ...cautionsOn({ id: answer.run, outOfDate: answer.outOfDate }),
    ].join(' '),
    solids: solids.map(({ unit, mesh, top }) => ({
      ...units[unit],
      mesh,
      top,
      properties: {
        Lithoscope_Uncertainty: errorProperties(project, answer.run, units[unit].name),
        Lithoscope_DesignValues: designProperties(results.filter((each) => each.unit === units[unit].name)),
      },
    })),
    logs: realLogs(project, options, false),
  }
}

/** A section as closed polygons alone, with a CAD layer for each unit. x is the distance along it and y the level. */
export function sectionOutlines(
  options: LayerOptions & { section: string },
  { project, progress }: ViewContext,
): Chunks {
  const { name, line } = findSection(project, options.section)
  const { units, profileAt } = readProfiles(project, options)
  const site = readSite(project)
  const outlines = unitOutlines(lineLength(line), (along) => profileAt(...pointAlong(line, along)), OUTLINE_TOLERANCE)
  const layers = Array.from(outlines, ([unit, rings]) => ({
    name: units[unit].name,
    layer: {
      kind: 'features' as const,
      count: rings.length,
      columns: [],
      shapes: pathShapes(
        'polygon',
        rings.map((ring) =>
          ring.map(([along, level]) => [tidyCoordinate(along), tidyCoordinate(level * verticalScale(site))]),
        ),
      ),
      style: { colouring: { kind: 'single' as const, colour: units[unit].colour } },
    },
  }))
  return writeDxf(layers, { name, crs: null, unit: site.horizontalUnit, synthetic: site.synthetic, progress })
}
