import { UserError } from '../../common/notes.ts'
import type { Polygons } from '../../model/answers/patches.ts'
import { wholePrism } from '../../model/answers/volumes.ts'
import { GroundModel } from '../../model/ground-model.ts'
import { modelProfiles } from '../../model/solids/model-profiles.ts'
import type { ProfileAt } from '../../model/solids/profile.ts'
import type { GroundUnit } from '../../layers/ground.ts'
import { UNLABELLED_COLOUR } from '../../drawing/legend/legend.ts'
import type { Project } from '../../project/project.ts'
import type { LayerOptions } from '../layers/options.ts'
import { readLegend, unitColour } from '../model/legend.ts'
import { chosenPolygons, openModel, type ModelAnswer } from '../model/questions.ts'

export interface ProfiledModel {
  answer: ModelAnswer
  polygons: Polygons
  /** By the numbers that the profiles use. */
  units: GroundUnit[]
  profileAt: ProfileAt
}

/** The model that the options choose, in their area and down to their lower level. */
export function readProfiles(project: Project, options: LayerOptions): ProfiledModel {
  const { run, estimate = 'best', levels } = options
  const { answer, model: fitted, grid } = openModel(project, run)
  const model = new GroundModel(fitted)
  if (estimate === 'range') throw new UserError('no-such-estimate', 'A model is the best, the low or the high one.')
  if (estimate !== 'best' && !model.hasSurfaces)
    throw new UserError('needs-surfaces', 'Only a model of surfaces has a low and a high form.', {
      fixes: [{ command: 'model', input: { method: 'surfaces' } }],
    })
  const whole = wholePrism(fitted, grid)
  const { units, profileAt } = modelProfiles(model, (levels ?? whole.levels)[0], estimate, levels?.[1])
  const legend = readLegend(project, fitted.classes)
  return {
    answer,
    polygons: chosenPolygons(project, options) ?? whole.polygons,
    units: [
      ...units.map((name) => ({ name, colour: unitColour(legend, name) })),
      { name: 'Not classed', colour: UNLABELLED_COLOUR },
    ],
    profileAt,
  }
}
