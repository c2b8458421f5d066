import { sum } from 'd3-array'
import { counted, formatCount } from '../../common/text.ts'
import { writeCsv } from '../../formats/writers/csv.ts'
import { readPointTable } from '../../formats/tables/points.ts'
import type { LayerOptions } from '../../views/layers/options.ts'
import { logTable, rangeTable, siteTable, volumeTable } from '../../views/model/figures/answers.ts'
import { tableText, titled } from '../../views/model/figures/figure.ts'
import { predictionsAt, unitLevelsAt, type PointAnswers } from '../../views/model/points.ts'
import { askBorehole, askDrillSites, askVolumes, type Volumes } from '../../views/model/questions.ts'
import { aimInWords, aimTable } from '../../views/works/figures.ts'
import { askAimedHoles, type Aim } from '../../views/works/quantities.ts'
import type { Handler } from '../command.ts'
import { staleNote } from '../wording.ts'
import type { LevelsInput, PredictInput } from './commands.ts'

export const predict: Handler<PredictInput, PointAnswers['summary'] & { aboveGround: number }> = {
  async run({ points, file, run, ...reading }, context) {
    const { table, summary, aboveGround } = predictionsAt(await readPointTable(points, reading), run, context)
    context.deliver([{ name: file, content: writeCsv(table) }])
    return { ...summary, aboveGround }
  },
  describe: (result) =>
    `${counted(result.points, 'point')} from run ${result.run}: ${formatCount(result.extrapolated)} extrapolated, ` +
    `${formatCount(result.aboveGround)} above the ground.${staleNote(result)}`,
}

export const levels: Handler<LevelsInput, PointAnswers['summary']> = {
  async run(input, context) {
    const { table, summary } = unitLevelsAt(
      await readPointTable(input.points, { ...input, inPlan: true }),
      input,
      context,
    )
    context.deliver([{ name: input.file, content: writeCsv(table) }])
    return summary
  },
  describe: (result) =>
    `${counted(result.points, 'point')} from run ${result.run}: ${formatCount(result.extrapolated)} extrapolated.${staleNote(result)}`,
}

export const borehole: Handler<LayerOptions, ReturnType<typeof askBorehole>> = {
  run: askBorehole,
  describe(hole) {
    const guess = hole.intervals[0].extrapolated
      ? '\nNo hole is near enough to speak for this place, so all of this is a guess.'
      : ''
    return `Predicted at ${hole.at.join(', ')}, from a ground level of ${hole.ground.toFixed(2)}.${guess}\n${tableText(logTable(hole, hole))}${staleNote(hole)}`
  },
}

export const volumes: Handler<LayerOptions, Volumes> = {
  run: askVolumes,
  describe(result) {
    const { area, levels: between, classes, horizontalUnit } = result
    const total = (kind: 'weighted' | 'extrapolatedWeighted'): string =>
      formatCount(Math.round(sum(classes, (row) => row[kind])))
    return [
      `${titled('Area', horizontalUnit, '²')}: ${formatCount(Math.round(area))}. Levels: ${between.join(' to ')}.`,
      `${titled('Ground', horizontalUnit, '³')}: ${total('weighted')}, and ${total('extrapolatedWeighted')} more that is extrapolated.`,
      `${tableText(rangeTable(result))}\n`,
      tableText(volumeTable(classes, result)) + staleNote(result),
    ].join('\n')
  },
}

export const drillNext: Handler<LayerOptions, ReturnType<typeof askDrillSites> | Aim> = {
  run: (options, context) =>
    ((options.works ?? options.of) === undefined ? askDrillSites : askAimedHoles)(options, context),
  describe(result) {
    if (result.sites.length === 0) return `The model has no doubt left for a hole to remove.${staleNote(result)}`
    const table =
      'works' in result
        ? `${aimInWords(result)}
${tableText(aimTable(result))}`
        : tableText(siteTable(result.sites, result))
    return table + staleNote(result)
  },
}
