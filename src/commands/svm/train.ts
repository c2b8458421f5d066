import { formatCount, textTable } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { PUBLISHED_GRID, runExperiment, type Experiment, type Scores } from '../../faults/published/experiment.ts'
import type { Kernel } from '../../learn/svm/kernel-space.ts'
import { saveRun } from '../../project/runs.ts'
import type { Context } from '../command.ts'
import type { TrainSvmInput } from './commands.ts'

const MOST_PICKS = 2_000_000

/** The scores at the top level are the paper's: those of the balanced test set. */
export type SvmSummary = Experiment['counts'] & Scores & Pick<Experiment, 'settings' | 'natural' | 'search' | 'seconds'>

function kernelOf({ kernel, gamma, degree, coef0 }: TrainSvmInput): Kernel {
  if (kernel === 'polynomial') return { type: kernel, gamma, degree, offset: coef0 }
  return kernel === 'rbf' ? { type: kernel, gamma } : { type: kernel }
}

export function run(input: TrainSvmInput, { project, pool, progress }: Context): SvmSummary & { run: number } {
  if (input.surfaces * input.points[1] > MOST_PICKS) {
    throw new UserError(
      'too-many-picks',
      `The limit is ${formatCount(MOST_PICKS)} picks over all slopes. Use fewer surfaces or points.`,
    )
  }
  if (input.dip[1] === 0 || input.throw[1] === 0) {
    throw new UserError('no-step', 'With no dip or no throw, the faults would leave no step to learn from.')
  }
  const design = { ranges: input, slopes: input.surfaces, seed: input.seed }
  const choice = input.gridSearch ? PUBLISHED_GRID : { kernel: kernelOf(input), cost: input.C }
  const { model, counts, balanced, ...rest } = runExperiment(design, choice, pool, progress)
  const summary: SvmSummary = { ...counts, ...balanced, ...rest }
  return {
    run: saveRun(project, { kind: 'train-svm', version: 1, settings: input, digest: {}, summary }, [['model', model]]),
    ...summary,
  }
}

function scoreRow(
  name: string,
  { precision, recall, f1, confusion: [[clear, falseAlarms], [missed, found]] }: Scores,
): string[] {
  return [
    name,
    ...[precision, recall, f1].map((share) => share.toFixed(3)),
    ...[found, missed, falseAlarms, clear].map(formatCount),
  ]
}

export function describe(result: SvmSummary & { run: number }): string {
  const { kernel, cost } = result.settings
  const [triangles, kept, faulted, train, test] = [
    result.triangles,
    result.kept,
    result.faultTriangles,
    result.trainRows,
    result.testRows,
  ].map(formatCount)
  const gamma = 'gamma' in kernel ? `, gamma ${kernel.gamma}` : ''
  return [
    `${triangles} triangles, ${kept} kept, ${faulted} faulted; ${train} to train and ${test} to test.`,
    `Run ${result.run}: ${kernel.type} kernel, C ${cost}${gamma}${result.search ? ', chosen by grid search' : ''}.`,
    textTable([
      ['', 'Precision', 'Recall', 'F1', 'Found', 'Missed', 'False alarms', 'Rightly clear'],
      scoreRow('Balanced', result),
      scoreRow('Natural mix', result.natural),
    ]),
  ].join('\n')
}
