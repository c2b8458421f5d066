import { counted } from '../../common/text.ts'
import { EXAMPLE_CRS, exampleSite, type ExampleSettings } from '../../example/site.ts'
import { insertRecords } from '../../project/boreholes.ts'
import { updateSite } from '../../project/site.ts'
import type { Context } from '../command.ts'
import { siteInCrs } from '../../importing/crs.ts'

interface Created {
  holes: number
  intervals: number
  samples: number
  crs: string
}

export async function run(settings: ExampleSettings, { project }: Context): Promise<Created> {
  const placed = await siteInCrs(EXAMPLE_CRS)
  const { records } = exampleSite(settings)
  project.write(() => {
    updateSite(project, { ...placed, synthetic: true })
    insertRecords(project, records)
  })
  const { collars, intervals, samples } = records
  return { holes: collars.length, intervals: intervals.length, samples: samples.length, crs: EXAMPLE_CRS }
}

export function describe({ holes, intervals, samples, crs }: Created): string {
  return `Created a synthetic site in ${crs}: ${counted(holes, 'hole')}, ${counted(intervals, 'interval')} and ${counted(samples, 'test result')}.
Nothing in it was drilled. Try "faults" and "model" next.`
}
