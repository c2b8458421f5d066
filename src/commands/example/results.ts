// What a geologist would do first with the example, so that every view has something to show.
import { stageOf } from '../../common/progress.ts'
import { Random } from '../../common/random.ts'
import { monitorWater } from '../../example/groundwater.ts'
import type { ExampleSite } from '../../example/site.ts'
import { planPieces, savePieces } from '../../importing/interpretation.ts'
import { insertRows } from '../../project/data-tables.ts'
import type { Project } from '../../project/project.ts'
import { exampleMapping } from './mapping.ts'
import { exampleWorks, sectionAcross } from './works.ts'
import { addWorks } from '../../importing/works.ts'
import { keepViewState } from '../../project/view-state.ts'
import { FaultEditor } from '../../views/faults/editor.ts'
import { requireTraces } from '../../views/faults/traces.ts'
import { classOf } from '../../views/faults/wording.ts'
import { buildRun } from '../../views/model/build.ts'
import { addSection } from '../../views/sections/lines.ts'
import type { Context } from '../command.ts'
import { faultCommands } from '../faults/commands.ts'
import { run as findFaults } from '../faults/search.ts'
import { modelCommands } from '../model/commands.ts'

function addFieldwork(site: ExampleSite, seed: number, project: Project): void {
  const { strikes, piezometers, readings } = monitorWater(site, new Random(seed))
  project.write(() => {
    insertRows(project, 'water_strikes', strikes)
    insertRows(project, 'piezometers', piezometers)
    insertRows(project, 'water_readings', readings)
  })
  project.edit('add the mapping', () => savePieces(project, planPieces(project, exampleMapping(site))))
}

export function addResults(site: ExampleSite, seed: number, context: Context): void {
  const { project, progress } = context
  addFieldwork(site, seed, project)
  findFaults(faultCommands.faults.input.parse({}), {
    ...context,
    progress: stageOf(progress, 0, 0.2, 'Finding faults'),
  })
  const proposed = requireTraces(project, {}).filter((trace) => classOf(trace) === 'proposed')
  FaultEditor.edit(project, (editor) => {
    for (const trace of proposed) editor.accept(trace)
    return ['accept the traces', undefined]
  })
  buildRun(modelCommands.model.input.parse({}), {
    ...context,
    progress: stageOf(progress, 0.2, 1, 'Building the model'),
  })
  for (const works of exampleWorks(site)) addWorks(project, works)
  addSection(project, { line: sectionAcross(site).flat() })
  const hidden = ['triangles', 'traces', 'throw-ticks', 'suspects', 'controls'].map((layer) => [
    layer,
    { listed: false },
  ])
  keepViewState(project, {
    'map:layers': { ...Object.fromEntries(hidden), top: { listed: true, variant: 'Top of Red Mudstone' } },
  })
}
