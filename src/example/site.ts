import type { BoreholeRecords } from '../boreholes/records.ts'
import { Random } from '../common/random.ts'
import type { Point2 } from '../geometry/points.ts'
import { DISTRICT_SIZE, districtsOf, HOLES_A_DISTRICT } from './districts.ts'
import { drillInto, layPlots, planHoles, type PlannedHole } from './drilling.ts'
import { layFaults, type SyntheticFault } from './faults.ts'
import { layGeology, type ExampleBed, type BedsAt } from './geology.ts'
import { BEDROCK, COVER } from './succession.ts'

export const EXAMPLE_CRS = 'EPSG:27700'
const CORNER: Point2 = [452_000, 338_000]

/** Youngest first. */
export const EXAMPLE_STRATA: string[] = [...COVER, ...BEDROCK].map(({ name }) => name)

export interface ExampleSettings {
  seed?: number
  holes?: number
  /** Width and height in metres. By default it grows with the holes, which keeps their spacing. */
  extent?: Point2
  /** In degrees, towards the side that drops. */
  faultDip?: number
}

/** A fault as it truly is. A throw is how far the right-hand side drops, looking along the line. */
export interface ExampleFault {
  id: number
  name: string
  line: Point2[]
  throws: { stratum: string; throw: number }[]
  youngestStratum: string
}

/** A synthetic site: the records that drilling it gave, and the truth that they sample. */
export interface ExampleSite {
  records: BoreholeRecords
  /** The south-west corner. */
  origin: Point2
  extent: Point2
  faults: ExampleFault[]
  bedsAt: BedsAt
  /** Undefined above the ground. */
  bedAt(x: number, y: number, z: number): ExampleBed | undefined
  /** The records of further holes. */
  drill(holes: PlannedHole[]): BoreholeRecords
}

function onMap([x, y]: Point2): Point2 {
  return [x + CORNER[0], y + CORNER[1]]
}

function describeFault({ line, drop }: SyntheticFault, index: number): ExampleFault {
  return {
    id: index + 1,
    name: `Fault ${index + 1}`,
    line: line.map(onMap),
    throws: BEDROCK.slice(1).map(({ name }) => ({ stratum: name, throw: drop })),
    youngestStratum: BEDROCK[0].name,
  }
}

export function exampleSite({
  seed = 1,
  holes = HOLES_A_DISTRICT,
  extent,
  faultDip = 90,
}: ExampleSettings = {}): ExampleSite {
  extent ??= DISTRICT_SIZE.map((length) => Math.round(length * Math.sqrt(holes / HOLES_A_DISTRICT))) as Point2
  const [nature, planning, laboratory] = [0, 1, 2].map((stream) => new Random(seed, stream))
  const districts = districtsOf(extent)
  const plots = districts.map((district) => layPlots(district, nature))
  const faults = layFaults(districts, faultDip, nature)
  const localBeds = layGeology(districts[0], plots.flat(), faults, nature)
  const bedsAt: BedsAt = (x, y) => localBeds(x - CORNER[0], y - CORNER[1])

  let drilled = 0
  const drill = (planned: PlannedHole[]): BoreholeRecords => {
    const records: BoreholeRecords = { collars: [], intervals: [], samples: [], surveys: [] }
    for (const hole of planned) {
      drillInto(records, `SYN${String(++drilled).padStart(String(holes).length, '0')}`, hole, bedsAt, laboratory)
    }
    return records
  }
  const holesBefore = (district: number): number => Math.round((holes * district) / districts.length)
  const planned = districts.flatMap((district, index) =>
    planHoles(district, plots[index], holesBefore(index + 1) - holesBefore(index), planning),
  )
  return {
    records: drill(planned.map(({ position, depth }) => ({ position: onMap(position), depth }))),
    origin: CORNER,
    extent,
    faults: faults.map(describeFault),
    bedsAt,
    bedAt: (x, y, z) => bedsAt(x, y).find(({ top, base }) => z <= top && z > base),
    drill,
  }
}
