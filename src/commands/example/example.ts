import { counted } from '../../common/text.ts'
import { EXAMPLE_CRS, exampleSite, type ExampleSettings } from '../../example/site.ts'
import { insertRecords } from '../../project/boreholes.ts'
import { updateSite } from '../../project/site.ts'
import type { Context } from '../command.ts'
import { siteInCrs } from '../../importing/crs.ts'

const NORMAL_FAULT_DIP = 60

interface Created {
  holes: number
  intervals: number
  samples: number
  crs: string
  results: boolean
}

export async function run(settings: ExampleSettings & { results: boolean }, context: Context): Promise<Created> {
  const { project } = context
  const placed = await siteInCrs(EXAMPLE_CRS)
  const site = exampleSite({
    ...settings,
    faultDip: settings.faultDip ?? (settings.results ? NORMAL_FAULT_DIP : undefined),
  })
  const { records } = site
  project.write(() => {
    updateSite(project, { ...placed, synthetic: true })
    insertRecords(project, records)
  })
  if (settings.results) (await import('./results.ts')).addResults(site, settings.seed ?? 1, context)
  const { collars, intervals, samples } = records
  return {
    holes: collars.length,
    intervals: intervals.length,
    samples: samples.length,
    crs: EXAMPLE_CRS,
    results: settings.results,
  }
}

export function describe({ holes, intervals, samples, crs, results }: Created): string {
  return `Created a synthetic site in ${crs}: ${counted(holes, 'hole')}, ${counted(intervals, 'interval')} and ${counted(samples, 'test result')}.
Nothing in it was drilled. ${results ? 'It has been searched for faults, and has groundwater, mapping, a model, a section and works.' : 'Try "faults" and "model" next.'}`
}
