import { triangulate } from '../../geometry/triangulation.ts'
import type { Example, Loss } from '../../learn/mesh/trainer.ts'
import { logistic } from '../../learn/platt.ts'
import { Arena } from '../../parallel/kernel.ts'
import type { SyntheticHorizon } from '../synthetic/horizon.ts'
import { truthOf, type Truth } from '../synthetic/truth.ts'
import { badPickLogOdds, OUTPUT, OUTPUTS, triangleLogOdds } from '../step/detector.ts'
import { edgeDescriber, FEATURES, featureScratch } from '../step/features.ts'
import { surveyGround } from '../step/ground.ts'
import { buildMesh } from '../step/mesh.ts'

const WEIGHT = { descends: 0.5, crossing: 0.3, touched: 0.15, badPick: 1.5 }

export interface LabelledExample {
  example: Example
  loss: Loss
}

/** Cross-entropy on every output. */
function lossOf(truth: Truth, isBad: Uint8Array, edgeOf: Int32Array, firstEdge: Int32Array): Loss {
  return (outputs, slopes) => {
    const setSlope = (at: number, answer: number, weight: number): void => {
      slopes[at] = weight * (logistic(outputs[at]) - answer)
    }
    for (let triangle = 0; triangle < truth.faulted.length; triangle++) {
      const slope = (logistic(triangleLogOdds(outputs, edgeOf, triangle)) - truth.faulted[triangle]) / 3
      for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
        const row = OUTPUTS * edgeOf[side]
        slopes[row + OUTPUT.faulted] = slope
        setSlope(row + OUTPUT.descends, truth.descends[side], WEIGHT.descends)
        setSlope(row + OUTPUT.touched, truth.touched[side], WEIGHT.touched)
        if (truth.descends[side]) setSlope(row + OUTPUT.crossing, truth.crossing[side], WEIGHT.crossing)
      }
    }
    for (let node = 0; node < isBad.length; node++) {
      const error = logistic(badPickLogOdds(outputs, firstEdge, node)) - isBad[node]
      const slope = (WEIGHT.badPick * error) / (firstEdge[node + 1] - firstEdge[node])
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++)
        slopes[OUTPUTS * edge + OUTPUT.badPick] = slope
    }
  }
}

export function labelledExample(horizon: SyntheticHorizon): LabelledExample {
  const arena = new Arena()
  const triangulation = triangulate(horizon.points.x, horizon.points.y)
  const mesh = buildMesh(horizon.points, triangulation, arena)
  const { nodes, edges } = mesh
  const describe = edgeDescriber(mesh, surveyGround(mesh, arena), arena.memory, featureScratch(nodes, arena))
  const features = arena.array(Float32Array, FEATURES * edges)
  describe([0, nodes], features, arena.array(Float32Array, 2 * edges))
  // Copies let the arena go: a process can hold only so many.
  const graph = { nodes, edges, firstEdge: mesh.firstEdge.slice(), links: mesh.links.slice() }
  const isBad = Uint8Array.from(mesh.pickOf, (pick) => Number(horizon.badPicks.has(pick)))
  return {
    example: { graph, features: features.slice() },
    loss: lossOf(truthOf(horizon, triangulation), isBad, mesh.edgeOf, graph.firstEdge),
  }
}
