import { median, range, sort } from 'd3-array'
import type { Hole } from '../../boreholes/holes.ts'
import { Random } from '../../common/random.ts'
import { placeOfPick } from '../../faults/picks.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import { randomSplit } from '../../learn/folds.ts'
import { withoutPlaces } from '../faults.ts'
import type { ModelInputs, StratumPick } from '../inputs.ts'
import { NO_INTERPRETATION } from '../interpretation.ts'
import { isLabelled, resampleLogs, withoutSamples, type LogSample } from '../samples.ts'

/** What a model may see, and the samples that then test it. Their `hole` is an index into `testHoles`. */
export interface TestSplit {
  training: ModelInputs
  testHoles: Hole[]
  testPicks: StratumPick[]
  samples: LogSample[]
}

const FOLDS = 5

/** Enough to fix a score to about a point. A larger site needs fewer folds to test so many. */
const ENOUGH_HOLES = 1000

const HOLES_AROUND = 5

/** Holes this close are one hole drilled twice, unless the whole site is drilled nearly as closely. */
const TWIN_METRES = 5
const TWIN_NEIGHBOURS = 8

export function isLogged({ intervals }: Hole): boolean {
  return intervals.some(isLabelled)
}

export function collarSweep(holes: Hole[], wanted: number): NearestSweep {
  const [x, y] = [0, 1].map((axis) => Float64Array.from(holes, ({ path }) => path.collar[axis]))
  return new NearestSweep(x, y, wanted)
}

/** Holes grouped with their twins, for a twin left in would give the answer away. */
function twinGroups({ holes, metre, verticalScale }: ModelInputs): Hole[][] {
  const nearest = collarSweep(holes, TWIN_NEIGHBOURS)
  const around = holes.map(({ path: { collar } }) =>
    range(nearest.find(collar[0], collar[1])).map((at) => ({ hole: nearest.points[at], gap: nearest.distances[at] })),
  )
  const spacing = median(around, (found) => found[found.length - 1].gap) ?? 0
  const radius = Math.min(TWIN_METRES * metre * verticalScale, spacing / 5)
  const leaders = range(holes.length)
  const leaderOf = (hole: number): number => {
    while (leaders[hole] !== hole) hole = leaders[hole] = leaders[leaders[hole]]
    return hole
  }
  around.forEach((found, hole) => {
    for (const other of found) if (other.gap <= radius) leaders[leaderOf(other.hole)] = leaderOf(hole)
  })
  return [...Map.groupBy(holes, (_, hole) => leaderOf(hole)).values()]
}

/**
 * Folds of whole holes; none where the data all come from one spot. A pick goes with its hole or, if it has none, with
 * the other picks on its spot. Interpretation was drawn with every hole in view, so no fold has any.
 */
export function splitsByHole(inputs: ModelInputs, seed: number): TestSplit[] {
  const picked = new Set(inputs.picks.map(placeOfPick))
  const hasData = (hole: Hole): boolean => isLogged(hole) || picked.has(hole.id)
  const ofHoles = twinGroups(inputs)
    .filter((group) => group.some(hasData))
    .map((group) => group.map(({ id }) => id))
  const loose = picked.difference(new Set(inputs.holes.map(({ id }) => id)))
  const groups = new Random(seed).shuffle([...ofHoles, ...Array.from(loose, (place) => [place])])
  if (groups.length < 2) return []
  const tested = groups.slice(0, ENOUGH_HOLES)
  const folds = Math.min(groups.length, Math.ceil((FOLDS * tested.length) / groups.length))
  return range(folds).map((fold) => {
    const leftOut = new Set(tested.filter((_, group) => group % folds === fold).flat())
    const byId = new Map(inputs.holes.map((hole) => [hole.id, hole]))
    const testHoles = [...leftOut].flatMap((id) => byId.get(id) ?? []).filter(hasData)
    const picks = Map.groupBy(inputs.picks, (pick) => leftOut.has(placeOfPick(pick)))
    return {
      training: {
        ...withoutPlaces(inputs, leftOut),
        picks: picks.get(false) ?? [],
        interpretation: NO_INTERPRETATION,
      },
      testHoles,
      testPicks: picks.get(true) ?? [],
      samples: resampleLogs({ holes: testHoles, step: inputs.step }),
    }
  })
}

/** On a very large site, keeps only the training holes around the test holes, for a learner that takes all it is given. */
export function aroundTestHoles(split: TestSplit): TestSplit {
  const holes = split.training.holes.filter(isLogged)
  if (holes.length <= HOLES_AROUND * ENOUGH_HOLES) return split
  const nearest = collarSweep(holes, HOLES_AROUND)
  const kept = new Set(
    split.testHoles.flatMap(({ path: { collar } }) => [
      ...nearest.points.subarray(0, nearest.find(collar[0], collar[1])),
    ]),
  )
  return { ...split, training: { ...split.training, holes: holes.filter((_, hole) => kept.has(hole)) } }
}

/** The paper's: a fifth of the samples, whose neighbours in the same hole stay in. */
export function splitBySample(inputs: ModelInputs, seed: number): TestSplit {
  const samples = resampleLogs(inputs)
  const test = randomSplit(samples.length, 0.2, new Random(seed)).test.sort()
  return {
    training: withoutSamples(inputs, samples, test),
    testHoles: inputs.holes,
    testPicks: [],
    samples: Array.from(test, (sample) => samples[sample]),
  }
}

/** The middle of a large site, at its own spacing of holes. */
export function middleOf(inputs: ModelInputs, holes: number): ModelInputs {
  const logged = inputs.holes.filter(isLogged)
  if (logged.length <= holes) return inputs
  const [x, y] = [0, 1].map((axis) => median(logged, ({ path }) => path.collar[axis]) as number)
  const central = new Set(
    sort(logged, ({ path }) => Math.hypot(path.collar[0] - x, path.collar[1] - y)).slice(0, holes),
  )
  return { ...inputs, holes: logged.filter((hole) => central.has(hole)) }
}
