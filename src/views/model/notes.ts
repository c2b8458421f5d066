import { note, type Note } from '../../common/notes.ts'
import { counted, someOf } from '../../common/text.ts'
import type { Grid3 } from '../../geometry/grid.ts'
import { collarSweep } from '../../model/analysis/splits.ts'
import { findConflicts, findThinBeds } from '../../model/doubtful-logs.ts'
import type { ModelInputs } from '../../model/inputs.ts'
import type { FittedModel } from '../../model/method.ts'
import { givesSurfaces } from '../../model/methods.ts'
import { outlyingCollars } from '../../model/outlying-collars.ts'
import { cliffsOf } from '../../model/surfaces/honour.ts'
import type { SurfaceStages } from '../../model/surfaces/method.ts'
import type { Project } from '../../project/project.ts'
import { readTraces } from '../faults/traces.ts'

const MOST_NAMED = 5

function holesAtCliffs(inputs: ModelInputs, { stages }: FittedModel): string[] {
  if (!givesSurfaces(stages) || inputs.holes.length === 0) return []
  const nearest = collarSweep(inputs.holes, 1)
  const holes = cliffsOf((stages as SurfaceStages).pile, inputs).flatMap(({ x, y }) =>
    nearest.find(x, y) && nearest.distances[0] < inputs.metre * inputs.verticalScale
      ? inputs.holes[nearest.points[0]].id
      : [],
  )
  return [...new Set(holes)].sort()
}

/** What the model made of its inputs that the user might not expect. */
export function notesOn(
  project: Project,
  inputs: ModelInputs & { markers: string[] },
  model: FittedModel,
  grid: Grid3,
): Note[] {
  const { method } = model.stages
  const outliers = [...outlyingCollars(inputs)].map(({ id }) => id)
  const atCliffs = holesAtCliffs(inputs, model)
  const conflicts = findConflicts(inputs).length
  const thin = givesSurfaces(model.stages) ? 0 : findThinBeds(inputs.holes, grid).length
  const faults = model.faults.map(({ name, youngestStratum }) =>
    youngestStratum === null ? name : `${name} (up to ${youngestStratum})`,
  )
  const proposed =
    method === 'coordinates'
      ? 0
      : readTraces(project).filter(({ status, reading }) => status === 'proposed' && reading === 'fault').length
  const isSteered = Object.values(inputs.interpretation).some(({ length }: unknown[]) => length > 0)
  const toSurfaces = { fixes: [{ when: 'To use them', input: { method: 'surfaces' } }] }
  return [
    faults.length > 0 && note('faults', `Faults: ${someOf(faults, MOST_NAMED)}.`),
    faults.length < inputs.faults.length && note('faults-ignored', 'The published method takes no account of faults.'),
    proposed > 0 &&
      note(
        'faults-not-accepted',
        `The model leaves out ${counted(proposed, 'proposed trace')} of faults that you have not accepted.`,
        { values: { proposed }, fixes: [{ when: 'To review them', command: 'traces' }] },
      ),
    !givesSurfaces(model.stages) &&
      (inputs.picks.length > 0 || isSteered) &&
      note('picks-ignored', 'This method takes no account of tops, picks or interpretation.', toSurfaces),
    givesSurfaces(model.stages) &&
      inputs.markers.length > 0 &&
      note(
        'markers',
        `Horizons that lie among the logged strata and are named after none of them do not shape the model: ${someOf(inputs.markers, MOST_NAMED)}.`,
        {
          values: { horizons: inputs.markers },
          fixes: [{ when: 'If one is the top of a stratum', command: 'rename-label' }],
        },
      ),
    outliers.length > 0 &&
      note(
        'outlying-collars',
        `Collars kept out of the ground surface, being far from their neighbours' level: ${someOf(outliers, MOST_NAMED)}.`,
        { values: { holes: outliers } },
      ),
    atCliffs.length > 0 &&
      note(
        'cliffs',
        `A contact lies far higher or deeper than in a hole close by, as at a shaft, a quarry face or a mistake: ${someOf(atCliffs, MOST_NAMED)}. The model keeps the step to the ground right beside the hole, and it may be wider.`,
        { values: { holes: atCliffs } },
      ),
    conflicts > 0 &&
      note('conflicts', `The logs conflict in ${counted(conflicts, 'place')}: see the layer "conflicts".`),
    thin > 0 &&
      note(
        'thin-intervals',
        `The cells are too tall to show ${counted(thin, 'interval')}: see the layer "thin-intervals".`,
      ),
  ].filter((found) => found !== false)
}
