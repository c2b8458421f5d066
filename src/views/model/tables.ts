import type { FeatureLayer } from '../../layers/layer.ts'
import { pointShapes } from '../../layers/shapes.ts'
import type { ViewContext } from '../layers/source.ts'
import type { LayerOptions } from '../layers/options.ts'
import { logTable, siteTable, volumeTable } from './figures/answers.ts'
import { tableLayer } from './figures/figure.ts'
import { findFigure, readFindings } from './findings.ts'
import { borehole, drillNext, volumes } from './questions.ts'

export function validationLayer({ run, table = 'accuracy' }: LayerOptions, { project }: ViewContext): FeatureLayer {
  return tableLayer(findFigure(readFindings(project, { run }), table))
}

export function boreholeLayer(options: LayerOptions, context: ViewContext): FeatureLayer {
  const hole = borehole.run(options, context)
  const shapes = pointShapes(hole.intervals.map(({ from }) => [...hole.at, hole.ground - from]))
  return { ...tableLayer(logTable(hole, hole)), shapes }
}

export function volumeLayer(options: LayerOptions, context: ViewContext): FeatureLayer {
  const result = volumes.run(options, context)
  return tableLayer(volumeTable(result.classes, result))
}

export function drillLayer(options: LayerOptions, context: ViewContext): FeatureLayer {
  const result = drillNext.run(options, context)
  return {
    ...tableLayer(siteTable(result.sites, result)),
    shapes: pointShapes(result.sites.map(({ x, y, ground }) => [x, y, ground])),
    columnsHoldShape: true,
    style: { colouring: { kind: 'single', colour: '#e6268f' }, outline: '#ffffff', size: 13, labelColumn: 'rank' },
  }
}
