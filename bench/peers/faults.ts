import { formatCount } from '../../src/common/text.ts'
import { picksFile } from '../picks.ts'
import { lithoscope, medianOf, projectOf } from '../product.ts'
import { printRace, type Entry } from '../report.ts'
import { runPeer, type Peer } from './programs.ts'
import { trainingRows } from './training-rows.ts'

const PICKS = 100_000

export function raceFaults(rivals: Peer[]): void {
  const picks = picksFile(PICKS)
  const project = projectOf(picks)
  const trained = lithoscope('train-svm', project).result.run
  const time = (name: string, ...options: (string | number)[]): Entry => {
    const { seconds, megabytes, result } = medianOf(3, () => lithoscope('faults', project, ...options))
    return { name, seconds, note: `${formatCount(result.horizons[0].flagged)} flagged, ${megabytes.toFixed(0)} MB` }
  }
  const ours = [time('Lithoscope, svm', '--method', 'svm', '--model', trained), time('Lithoscope, default')]
  const { files } = trainingRows()
  const peers = rivals.map((peer) => runPeer(peer, 'faults', { ...files, picks, attempts: 3 }))
  printRace(`Faults from ${formatCount(PICKS)} picks, whole command, against a trained SVM`, ours, peers)
}
