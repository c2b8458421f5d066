import { formatCount } from '../../src/common/text.ts'
import { PUBLISHED_GRID } from '../../src/faults/published/experiment.ts'
import { stratifiedFolds } from '../../src/learn/folds.ts'
import { lithoscope, medianOf, projectOf } from '../product.ts'
import { printRace } from '../report.ts'
import { scratchFile } from '../scratch.ts'
import { runPeer, type Peer } from './programs.ts'
import { trainingRows } from './training-rows.ts'

export function raceFit(rivals: Peer[]): void {
  const { train, files } = trainingRows()
  const project = projectOf()
  const ours = medianOf(5, () => {
    const { seconds, f1 } = lithoscope('train-svm', project).result
    return { name: 'Lithoscope', seconds: seconds.fit, note: `F1 ${f1.toFixed(4)}` }
  })
  const peers = rivals.map((peer) => runPeer(peer, 'fit', files))
  printRace(`SVM fit, ${formatCount(train.labels.length)} × 24`, [ours], peers)
}

export function raceSearch(): void {
  const { train, files } = trainingRows()
  const { seconds, search = [] } = lithoscope('train-svm', projectOf(), '--grid-search').result
  const { accuracy, cost, kernel } = search[0]
  const note = `accuracy ${accuracy.toFixed(4)} at C ${cost}, gamma ${'gamma' in kernel ? kernel.gamma : 'None'}`
  const peer = runPeer('oneDAL', 'search', {
    ...files,
    folds: scratchFile('folds', stratifiedFolds(train.labels, PUBLISHED_GRID.folds)),
    costs: PUBLISHED_GRID.costs,
    gammas: PUBLISHED_GRID.kernels.flatMap((each) => ('gamma' in each ? [each.gamma] : [])),
  })
  printRace("The paper's grid search, five folds", [{ name: 'Lithoscope', seconds: seconds.search, note }], [peer])
}
