// The method as published: two random forests on position.
import { extent } from 'd3-array'
import { stageOf, type Progress } from '../../common/progress.ts'
import { fitForest, RANDOM_FOREST } from '../../learn/forest/forest.ts'
import type { Forest } from '../../learn/forest/nodes.ts'
import { emptyMatrix, rowOf } from '../../learn/matrix.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { BLANK, labelCoder, unitCount, type ClassTable } from '../classes.ts'
import type { ModelInputs, ModelSettings } from '../inputs.ts'
import { propertiesAt, type PropertyField } from '../properties.ts'
import { resampleLogs } from '../samples.ts'
import { AXES, normalise, type CoordinateStages } from './stages.ts'

export function fitCoordinates(
  inputs: ModelInputs,
  table: ClassTable,
  properties: PropertyField[],
  { trees, seed }: ModelSettings,
  pool: ThreadPool,
  progress: Progress,
): CoordinateStages {
  const codesOf = labelCoder(table)
  const samples = resampleLogs(inputs)
  const ranges = (['x', 'y', 'z'] as const).map((axis) => extent(samples, (sample) => sample[axis]) as [number, number])
  const units = unitCount(table)
  const oneHot = units > 1 ? units : 0
  const valuesAt = propertiesAt(properties, inputs.verticalScale)

  const fitStage = (target: 'unit' | 'rock', columns: number, classes: number, report: Progress): Forest | null => {
    const labelled = samples.filter((sample) => codesOf(sample)[target] !== BLANK)
    if (labelled.length === 0) return null
    const features = emptyMatrix(labelled.length, columns)
    labelled.forEach((sample, at) => {
      const { x, y, z } = sample
      const row = rowOf(features, at)
      row[0] = normalise(ranges[0], x)
      row[1] = normalise(ranges[1], y)
      row[2] = normalise(ranges[2], z)
      if (target === 'unit') return
      row.set(valuesAt(x, y, z), AXES)
      if (oneHot) row[AXES + properties.length + codesOf(sample).unit] = 1
    })
    const labels = labelled.map((sample) => codesOf(sample)[target])
    return fitForest(features, labels, classes, { ...RANDOM_FOREST, trees, seed }, pool, report)
  }

  const classes = table.classes.length
  return {
    method: 'coordinates',
    ranges,
    first: units > 1 ? fitStage('unit', AXES, units, stageOf(progress, 0, 0.4)) : null,
    second:
      classes > units ? fitStage('rock', AXES + properties.length + oneHot, classes, stageOf(progress, 0.4, 1)) : null,
  }
}
