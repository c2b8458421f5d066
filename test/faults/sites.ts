import { Random } from '../../src/common/random.ts'
import { insertRecords } from '../../src/project/boreholes.ts'
import type { LayerRequest } from '../../src/views/layers/options.ts'
import type { FeatureLayer } from '../../src/layers/layer.ts'
import { scratchProject } from '../support/scratch.ts'

export const [EAST, NORTH] = [500_000, 6_000_000]

type Relief = (x: number, y: number) => number | undefined

/** Dips 2° to the north. */
export const slope = (_x: number, y: number) => -y * Math.tan((2 * Math.PI) / 180)

/** Drops 12 to the east at x = 300, and 12 to the west at x = 700. */
export const graben = (x: number, y: number) => slope(x, y) - (x > 300 && x < 700 ? 12 : 0)

/** A kilometre square, with holes about 50 apart. A relief that gives nothing is undrilled there. */
export async function pickedSite(horizons: Record<string, Relief>) {
  const random = new Random(3)
  const picks = Object.entries(horizons).flatMap(([horizon, relief]) =>
    Array.from({ length: 400 }, (_, at) => {
      const [x, y] = [at % 20, Math.floor(at / 20)].map((cell) => 50 * (cell + random.between(0.1, 0.9)))
      const z = relief(x, y)
      return z === undefined
        ? []
        : { horizon, x: EAST + x, y: NORTH + y, z: z + 0.15 * random.normal(), holeId: `P${at}` }
    }).flat(),
  )
  const site = await scratchProject()
  site.open((project) => project.edit('add picks', () => insertRecords(project, { picks })))
  await site.call('faults', {}, 1)
  return {
    ...site,
    picks,
    traces: async (horizon?: string) => (await site.call('traces', { horizon })).traces,
    faults: async () => (await site.call('interpretation', {})).faults,
    async rows(request: LayerRequest) {
      const { count, columns } = (await site.call('layer', request)) as FeatureLayer
      return Array.from({ length: count }, (_, row) =>
        Object.fromEntries(columns.map(({ name, values }) => [name, values[row]])),
      )
    },
  }
}
