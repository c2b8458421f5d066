import { generateSlope, type SlopeParameters, type SlopeRanges } from '../../faults/published/slopes.ts'
import { numberColumn } from '../../layers/columns.ts'
import { findRun, listRuns } from '../../project/runs.ts'
import type { LayerSource } from '../layers/source.ts'

const slopes: LayerSource = {
  name: 'slopes',
  group: 'Faults',
  kind: 'features',
  shownIn: ['table'],
  variants: (project) => (listRuns(project, 'train-svm').length > 0 ? [{ title: 'Training slopes', options: {} }] : []),
  build({ run }, { project }) {
    // The seed gives the same slopes again, so the run need not store them.
    const { settings } = findRun<SlopeRanges & { surfaces: number; seed: number }, unknown>(project, 'train-svm', run)
    const drawn = Array.from({ length: settings.surfaces }, (_, index) => ({
      index,
      ...generateSlope(settings, settings.seed, index).parameters,
    }))
    const reals: Record<string, (slope: SlopeParameters) => number> = {
      size: ({ size }) => size,
      dip: ({ dip }) => dip,
      dip_direction: ({ dipDirection }) => dipDirection,
      relief: ({ relief }) => relief,
      throw: (slope) => slope.throw,
      fault_x1: ({ fault }) => fault[0][0],
      fault_y1: ({ fault }) => fault[0][1],
      fault_x2: ({ fault }) => fault[1][0],
      fault_y2: ({ fault }) => fault[1][1],
    }
    const columns = [
      numberColumn('slope', drawn, ({ index }) => index + 1, 'integer'),
      numberColumn('points', drawn, ({ points }) => points, 'integer'),
      ...Object.entries(reals).map(([name, valueOf]) => numberColumn(name, drawn, valueOf)),
    ]
    return { kind: 'features', count: drawn.length, columns }
  },
}

export const svmLayers: LayerSource[] = [slopes]
