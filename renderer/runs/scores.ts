import type { SvmSummary } from '../../src/commands/svm/train.ts'
import { formatCount } from '../../src/common/text.ts'
import type { FaultsSummary } from '../../src/faults/search.ts'
import type { ModelSummary } from '../../src/project/model-runs.ts'
import type { Figures } from '../run-choice/describe.ts'
import { formatNumber } from '../ui/index.ts'

export function faultScores({ summary: { horizons } }: { summary: FaultsSummary }): Figures {
  const total = (count: 'flagged' | 'classified'): string =>
    formatCount(horizons.reduce((sum, horizon) => sum + horizon[count], 0))
  return [
    ['Horizons', formatCount(horizons.length)],
    ['Faulted triangles', total('flagged')],
    ['Classified triangles', total('classified')],
  ]
}

export function svmScores({ summary }: { summary: SvmSummary }): Figures {
  const { kernel, cost } = summary.settings
  return [
    ['F1', summary.f1.toFixed(3)],
    ['Precision', summary.precision.toFixed(3)],
    ['Recall', summary.recall.toFixed(3)],
    ['F1 at the natural mix', summary.natural.f1.toFixed(3)],
    ['Triangles kept', formatCount(summary.kept)],
    ['Fitted with', `${kernel.type}, C ${cost}${'gamma' in kernel ? `, gamma ${kernel.gamma}` : ''}`],
  ]
}

export function modelScores({ summary }: { summary: ModelSummary }): Figures {
  return [
    ...summary.scores,
    ['Holes', formatCount(summary.holes)],
    ['Cells', formatCount(summary.cells)],
    ['Extrapolated cells', formatCount(summary.extrapolatedCells)],
    ['Cell size', summary.grid.cell.map(formatNumber).join(' × ')],
  ]
}
