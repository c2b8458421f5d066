import type { Hole } from '../boreholes/holes.ts'
import { positionAt } from '../boreholes/path.ts'
import type { Interval } from '../boreholes/records.ts'
import type { RockClass } from '../layers/voxels.ts'
import type { ModelInputs } from './inputs.ts'

export interface LogSample extends RockClass {
  /** An index into the inputs' holes. */
  hole: number
  depth: number
  x: number
  y: number
  z: number
}

export function isLabelled({ from, to, stratum, lithology }: Interval): boolean {
  return to > from && (stratum !== null || lithology !== null)
}

/** One sample in the middle of each step down each hole, wherever the log has a label. */
export function resampleLogs({ holes, step }: Pick<ModelInputs, 'holes' | 'step'>): LogSample[] {
  const samples: LogSample[] = []
  holes.forEach(({ path, intervals }, hole) => {
    for (const { from, to, stratum, lithology } of intervals.filter(isLabelled)) {
      for (let count = Math.ceil(from / step - 0.5); (count + 0.5) * step < to; count++) {
        const depth = (count + 0.5) * step
        const [x, y, z] = positionAt(path, depth)
        samples.push({ hole, depth, x, y, z, stratum, lithology })
      }
    }
  })
  return samples
}

function withoutSteps(hole: Hole, depths: number[], step: number): Hole {
  const remainsOf = (interval: Interval): Interval[] => {
    const cuts = depths.filter((depth) => depth + step / 2 > interval.from && depth - step / 2 < interval.to)
    const starts = [interval.from, ...cuts.map((depth) => depth + step / 2)]
    const ends = [...cuts.map((depth) => depth - step / 2), interval.to]
    return starts.map((from, at) => ({ ...interval, from, to: ends[at] })).filter(({ from, to }) => to > from)
  }
  return { ...hole, intervals: hole.intervals.flatMap(remainsOf) }
}

/** The same site with the step around each of the `heldOut` samples cut from its log, for the paper's split. */
export function withoutSamples(inputs: ModelInputs, samples: LogSample[], heldOut: ArrayLike<number>): ModelInputs {
  const depths = inputs.holes.map((): number[] => [])
  for (const { hole, depth } of Array.from(heldOut, (sample) => samples[sample])) depths[hole].push(depth)
  for (const list of depths) list.sort((a, b) => a - b)
  return { ...inputs, holes: inputs.holes.map((hole, at) => withoutSteps(hole, depths[at], inputs.step)) }
}
