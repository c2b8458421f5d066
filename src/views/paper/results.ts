// Sheets of test results and of water readings.
import { UserError } from '../../common/notes.ts'
import { formatNumber, someOf } from '../../common/text.ts'
import { plotResults, plotWater } from '../../drawing/charts/results.ts'
import type { Subject } from '../../drawing/paper/sheet.ts'
import { axisTitle } from '../../drawing/symbols.ts'
import { DESIGN_HEADINGS, designCells, methodSentences } from '../../model/design-words.ts'
import type { Project } from '../../project/project.ts'
import { readUnitResults, type DesignRequest } from '../data/design-values.ts'
import { readWaterRecords } from '../data/groundwater.ts'

const NO_SCALE = 'Not to scale'

export function resultSubjects(request: DesignRequest, project: Project): Subject[] {
  const all = project.read(() => readUnitResults(project, request))
  if (all.length === 0) throw new UserError('no-results', 'There are no test results to plot.')
  return all.map((plot) => {
    const { property, unit, values, results } = plot
    const excluded = results.flatMap((result) =>
      result.excluded ? `${result.holeId} at ${formatNumber(result.depth)}: ${result.excluded}` : [],
    )
    return {
      title: `${property} in ${unit}`,
      key: [],
      isTall: true,
      facts: values ? designCells(values).map((cell, at): [string, string] => [DESIGN_HEADINGS[at], cell]) : [],
      cautions: [
        ...(values ? methodSentences(values) : []),
        ...(values?.bounds ? ['Arrowheads are bounds.'] : []),
        ...(excluded.length > 0 ? [`Excluded, in grey: ${someOf(excluded, 8)}.`] : []),
      ],
      draw: ({ width, height }) => ({ drawing: plotResults(plot, width, height), scale: NO_SCALE }),
    }
  })
}

export interface WaterChoice {
  hole?: string[]
  against: 'depth' | 'level'
}

export function waterSubject(request: WaterChoice, project: Project): Subject {
  const { instruments, unit } = project.read(() => readWaterRecords(project, request))
  const series = instruments
    .map((instrument) => instrument.series[request.against])
    .filter(({ readings }) => readings.length > 0)
  if (series.length === 0) throw new UserError('no-water', 'There are no water readings to plot.')
  const title = axisTitle(`Water ${request.against}`, unit)
  return {
    title: 'Groundwater readings',
    key: [],
    facts: [],
    cautions: series.some(({ readings }) => readings.some(({ isDry }) => isDry))
      ? ['Open circles are dry readings, at the base of the response zone.']
      : [],
    draw: ({ width, height }) => ({
      drawing: plotWater(series, title, request.against === 'depth', width, height),
      scale: NO_SCALE,
    }),
  }
}
