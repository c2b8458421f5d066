import type { Colour } from '../../layers/style.ts'
import { UserError } from '../../common/notes.ts'
import { rockColour, type Legend, type LegendEdit } from '../../drawing/legend/legend.ts'
import type { RockClass } from '../../layers/voxels.ts'
import { readLegendEdits, readLooks, writeLegendEdit } from '../../project/legend.ts'
import type { Project } from '../../project/project.ts'
import { findModelRun, hasModel } from '../../project/model-runs.ts'
import type { PatternName } from '../../drawing/patterns.ts'

function latestClasses(project: Project): RockClass[] {
  return hasModel(project) ? findModelRun(project).summary.classes : []
}

/** A model's classes give the order of the strata, and may hold labels that have since left the logs. */
export function readLegend(project: Project, modelClasses = latestClasses(project)): Legend {
  const legend = readLooks(project, modelClasses)
  const order = [...modelClasses.map(({ stratum }) => stratum), ...legend.strata.map(({ name }) => name)]
  return { ...legend, strata: legend.strata.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name)) }
}

export interface LookChange extends Pick<LegendEdit, 'kind' | 'name'> {
  colour?: string
  pattern?: PatternName
  reset: boolean
}

export function changeLook(project: Project, { kind, name, colour, pattern, reset }: LookChange): Legend {
  if (!colour && !pattern && !reset)
    throw new UserError('no-look-given', 'Give a colour or a pattern, or ask for a reset.')
  if (pattern && kind === 'stratum')
    throw new UserError('pattern-on-stratum', 'A stratum has a colour only. Patterns show lithology.')
  return project.edit(`change the look of ${name}`, () => {
    if (!readLegend(project)[kind === 'stratum' ? 'strata' : 'lithologies'].some((key) => key.name === name)) {
      throw new UserError('no-such-label', `The logs have no ${kind} "${name}".`, {
        values: { kind, name },
        fixes: [{ when: 'To list those they have', command: 'legend' }],
      })
    }
    const kept = reset ? undefined : readLegendEdits(project).find((row) => row.kind === kind && row.name === name)
    writeLegendEdit(project, {
      kind,
      name,
      colour: colour?.toLowerCase() ?? kept?.colour ?? null,
      pattern: pattern ?? kept?.pattern ?? null,
    })
    return readLegend(project)
  })
}

/** Of a stratum or, where there is none of that name, a lithology. */
export function unitColour(legend: Legend, name: string): Colour {
  const isStratum = legend.strata.some((stratum) => stratum.name === name)
  return rockColour(legend, isStratum ? { stratum: name } : { lithology: name })
}
