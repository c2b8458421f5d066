import type { FeatureLayer } from '../../layers/layer.ts'
import { pointShapes } from '../../layers/shapes.ts'
import type { DrillSite } from '../../model/answers/drill-sites.ts'
import type { ViewContext } from '../layers/source.ts'
import type { LayerOptions } from '../layers/options.ts'
import { logTable, rangeTable, siteTable, volumeTable } from './figures/answers.ts'
import { tableLayer, type FigureTable } from './figures/figure.ts'
import { findFigure, readFindings } from './findings.ts'
import { askBorehole, askDrillSites, askVolumes } from './questions.ts'

export function validationLayer({ run, table }: LayerOptions, { project }: ViewContext): FeatureLayer {
  const found = readFindings(project, { run })
  return tableLayer(
    findFigure(found, table ?? (found.validation?.reliability.length === 0 ? 'contact-error' : 'accuracy')),
  )
}

export function boreholeLayer(options: LayerOptions, context: ViewContext): FeatureLayer {
  const hole = askBorehole(options, context)
  const shapes = pointShapes(hole.intervals.map(({ from }) => [...hole.at, hole.ground - from]))
  return { ...tableLayer(logTable(hole, hole)), shapes }
}

export function volumeLayer(options: LayerOptions, context: ViewContext): FeatureLayer {
  const result = askVolumes(options, context)
  return tableLayer(volumeTable(result.classes, result))
}

export function volumeRangeLayer(options: LayerOptions, context: ViewContext): FeatureLayer {
  return tableLayer(rangeTable(askVolumes(options, context)))
}

export function drillLayer(options: LayerOptions, context: ViewContext): FeatureLayer {
  const result = askDrillSites(options, context)
  return proposedHolesLayer(siteTable(result.sites, result), result.sites)
}

export function proposedHolesLayer(table: FigureTable, sites: Pick<DrillSite, 'x' | 'y' | 'ground'>[]): FeatureLayer {
  return {
    ...tableLayer(table),
    shapes: pointShapes(sites.map(({ x, y, ground }) => [x, y, ground])),
    columnsHoldShape: true,
    style: { colouring: { kind: 'single', colour: '#e6268f' }, outline: '#ffffff', size: 13, labelColumn: 'rank' },
  }
}
