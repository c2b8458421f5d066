// Surfaces, their ranges and a model of strata, beside the programs that geologists use for each.
import { cross, mean, quantile, range } from 'd3-array'
import { formatCount } from '../../src/common/text.ts'
import { REALISATIONS } from '../../src/model/beds.ts'
import { lithoscope, medianOf } from '../product.ts'
import { printRace, type Entry } from '../report.ts'
import { readCsv, scratchFile } from '../scratch.ts'
import { DEPTH, GROUND, knownSite, SIDE } from './known-site.ts'
import { runPeer } from './programs.ts'

interface Values {
  values: number[]
}

const NEIGHBOURS = 32
const STRATA = 6

/** The command alone, as the model is made once for all questions; and with the model's time added. */
function withModel(name: string, seconds: number, model: { seconds: number }, note: string): Entry[] {
  return [
    { name: `Lithoscope, ${name}`, seconds, note },
    { name: `Lithoscope, model and ${name}`, seconds: model.seconds + seconds },
  ]
}

export function raceSurface(): void {
  const [holes, nodes, parts] = [400, 1000, 10]
  const { project, contacts, points, unseen, basesAt } = knownSite(holes, 2)
  const errorOf = (levels: number[]): string =>
    `${mean(unseen, ([x, y], at) => Math.abs(levels[at] - basesAt(x, y)[0]))?.toFixed(3)} m out`
  const model = medianOf(3, () => lithoscope('model', project, '--no-validate'))
  const of = ['--of', 'Stratum 1']
  const map = medianOf(3, () =>
    lithoscope('export', project, 'top', scratchFile('top.tif'), ...of, '--spacing', SIDE / nodes, '--extrapolated'),
  )
  const levels = scratchFile('levels.csv')
  lithoscope('levels', project, points, levels, ...of)
  const peers = (['gstat', 'PyKrige'] as const).map((peer) => {
    const found = runPeer<Values>(peer, 'surface', {
      contacts,
      points,
      side: SIDE,
      nodes,
      parts,
      neighbours: NEIGHBOURS,
    })
    return { ...found, note: `${errorOf(found.values)}; one row in ${parts} timed, × ${parts}` }
  })
  const ours = withModel('map', map.seconds, model, errorOf(readCsv(levels).map(({ top }) => Number(top))))
  printRace(`One surface from ${holes} holes, on ${formatCount(nodes ** 2)} nodes`, ours, peers)
}

export function raceRanges(): void {
  const [holes, nodes] = [200, 200]
  const { project, contacts, basesAt } = knownSite(holes, STRATA)
  const centres = range(nodes).map((node) => ((node + 0.5) * SIDE) / nodes)
  const volumeOver = (level: number): number => SIDE ** 2 * (GROUND - level)
  const truth = volumeOver(mean(cross(centres, centres, (x, y) => basesAt(x, y)[0])) as number)
  const rangeOf = (ends: number[]): string =>
    `top stratum ${ends.map((end) => (100 * (end / truth - 1)).toFixed(2)).join(' to ')}% from the truth`
  const model = medianOf(3, () => lithoscope('model', project, '--no-validate'))
  const square = [0, 0, SIDE, 0, SIDE, SIDE, 0, SIDE].join()
  const volumes = medianOf(3, () => lithoscope('volumes', project, '--polygon', square))
  const [{ low, high }] = volumes.result.strata
  const given = { contacts, side: SIDE, nodes, neighbours: NEIGHBOURS, realisations: REALISATIONS }
  const { name, seconds, values } = runPeer<Values>('gstat', 'ranges', given)
  const ends = [0.05, 0.95].map((share) => quantile(values.map(volumeOver), share) as number)
  printRace(
    `Volume ranges of ${STRATA} strata from ${holes} holes and ${REALISATIONS} realisations`,
    withModel('volumes', volumes.seconds, model, rangeOf([low, high])),
    [{ name, seconds: (STRATA - 1) * seconds, note: `${rangeOf(ends)}; one surface timed, × ${STRATA - 1}` }],
  )
}

export function raceStrata(): void {
  const [holes, cells, parts] = [200, 100, 50]
  const { project, contacts, points, unseen, basesAt } = knownSite(holes, STRATA)
  const rightOf = (strata: number[]): string => {
    const isRight = unseen.map(([x, y, z], at) => basesAt(x, y).filter((base) => base > z).length === strata[at])
    return `${mean(isRight, Number)?.toFixed(3)} right`
  }
  const cell = [SIDE / cells, SIDE / cells, DEPTH / cells].join()
  const model = medianOf(3, () => lithoscope('model', project, '--cell', cell, '--no-validate'))
  const predicted = scratchFile('predicted.csv')
  lithoscope('predict', project, points, predicted)
  const note = rightOf(readCsv(predicted).map(({ stratum }) => Number(stratum.replace('Stratum', ''))))
  const grid = { side: SIDE, levels: [GROUND - DEPTH, GROUND], size: [cells, cells, cells] }
  const peer = runPeer<Values>('GemPy', 'strata', { contacts, points, ...grid, parts })
  printRace(
    `A model of ${STRATA} strata from ${holes} holes, in ${formatCount(model.result.cells)} cells`,
    [{ name: 'Lithoscope', seconds: model.seconds, note }],
    [{ ...peer, note: `${rightOf(peer.values)}; one cell in ${parts} timed, × ${parts}` }],
  )
}
