import { expect, test } from 'vitest'
import { fromBinary, toBinary } from '../../src/common/binary.ts'
import { exampleSite } from '../../src/example/site.ts'
import { featureNames, type FeatureRuns } from '../../src/model/feature-names.ts'
import { renumberFeatures, type Forest } from '../../src/learn/forest/nodes.ts'
import type { FittedModel } from '../../src/model/method.ts'
import { decodeModel, encodeModel, MODEL_VERSION } from '../../src/model/model.ts'
import { fitted, inputsOf, QUICK } from '../answers/sites.ts'
import { probe } from './support.ts'

test.each(['neighbours', 'coordinates'] as const)(
  'a model by %s that was stored with its features in another order predicts the same',
  (method) => {
    const inputs = inputsOf(exampleSite({ holes: 20 }).records)
    const model = fitted(inputs, { ...QUICK, method, trees: 5, properties: true })
    const stored = fromBinary<
      FittedModel<{ features: FeatureRuns; first: Forest; second: Forest | (Forest | null)[] }>
    >(toBinary(encodeModel(model)))
    const today = featureNames(stored.stages.features)
    stored.stages.features.reverse()
    const moves = today.map((name) => featureNames(stored.stages.features).indexOf(name))
    for (const forest of [stored.stages.first, stored.stages.second].flat()) if (forest) renumberFeatures(forest, moves)
    const [before, after] = [probe(model), probe(decodeModel(stored as FittedModel<never>, MODEL_VERSION))]
    for (const {
      path: {
        collar: [x, y, z],
      },
    } of inputs.holes)
      expect(after(x + 20, y, z - 15).probability).toBe(before(x + 20, y, z - 15).probability)
  },
)
