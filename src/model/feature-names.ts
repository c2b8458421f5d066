// A tree refers to features by number. Stored with the name of each, it still works once they are laid out anew.
import { range } from 'd3-array'
import { renumberFeatures, type Forest } from '../learn/forest/nodes.ts'

/** Runs of features, in the order in which they are numbered. */
export type FeatureRuns = [name: string, count: number][]

export function featureNames(runs: FeatureRuns): string[] {
  return runs.flatMap(([name, count]) => range(count).map((at) => `${name} ${at}`))
}

/** Makes stored forests read today's features. */
export function matchFeatures(forests: (Forest | null)[], stored: FeatureRuns, today: FeatureRuns): void {
  const places = new Map(featureNames(today).map((name, place) => [name, place]))
  const moves = featureNames(stored).map((name) => places.get(name) ?? -1)
  if (moves.includes(-1)) throw new Error(`A stored model needs the feature ${featureNames(stored)[moves.indexOf(-1)]}`)
  for (const forest of forests) if (forest) renumberFeatures(forest, moves)
}
