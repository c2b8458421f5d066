// npm run bench -- [PART...] [--logs FOLDER] [--holes COUNT]... [--peer scikit-learn|oneDAL]
import { availableParallelism, cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { timeClicks } from './clicks.ts'
import { checkAimedHoles, timeHandover } from './handover.ts'
import { timeInvestigation } from './investigation.ts'
import { timeLoops } from './loops.ts'
import { raceFaults } from './peers/faults.ts'
import { raceModel } from './peers/model.ts'
import { racePackages } from './peers/packages.ts'
import { LEARNING_PEERS } from './peers/programs.ts'
import { raceRanges, raceStrata, raceSurface } from './peers/surfaces.ts'
import { raceFit, raceSearch } from './peers/svm.ts'
import { timeHoles, timeScale } from './scale.ts'
import { timeViews } from './views.ts'
import { timeWidth } from './width.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { logs: { type: 'string' }, holes: { type: 'string', multiple: true }, peer: { type: 'string' } },
})

const rivals = LEARNING_PEERS.filter((peer) => peer === (values.peer ?? peer))
if (rivals.length === 0) throw new Error(`The peer must be ${LEARNING_PEERS.join(' or ')}.`)

const parts: Record<string, () => unknown> = {
  fit: () => raceFit(rivals),
  faults: () => raceFaults(rivals),
  model: () => raceModel(rivals, values.logs),
  surface: raceSurface,
  ranges: raceRanges,
  strata: raceStrata,
  holes: () => timeHoles(values.holes?.map(Number)),
  packages: racePackages,
  search: raceSearch,
  loops: timeLoops,
  width: () => timeWidth(values.holes?.map(Number)),
  views: timeViews,
  clicks: timeClicks,
  scale: timeScale,
  investigation: timeInvestigation,
  handover: timeHandover,
  aimed: checkAimedHoles,
}

const unknown = positionals.find((name) => !Object.hasOwn(parts, name))
if (unknown) throw new Error(`There is no part "${unknown}". The parts are: ${Object.keys(parts).join(', ')}.`)

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`)
for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) await parts[name]()
