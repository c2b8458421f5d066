import { counted, someOf } from '../../common/text.ts'
import type { Grid3 } from '../../geometry/grid.ts'
import { findConflicts, findThinBeds } from '../../model/doubtful-logs.ts'
import { outlyingCollars } from '../../model/ground.ts'
import type { ModelInputs } from '../../model/inputs.ts'
import type { FittedModel } from '../../model/method.ts'

const MOST_NAMED = 5

/** What the model made of its inputs that the user might not expect. */
export function notesOn(inputs: ModelInputs, model: FittedModel, grid: Grid3): string[] {
  const outliers = [...outlyingCollars(inputs)].map(({ id }) => id)
  const conflicts = findConflicts(inputs).length
  const thin = findThinBeds(inputs.holes, grid).length
  const faults = model.faults.map(({ name, youngestStratum }) =>
    youngestStratum === null ? name : `${name} (up to ${youngestStratum})`,
  )
  return [
    faults.length > 0 && `Faults: ${someOf(faults, MOST_NAMED)}.`,
    faults.length < inputs.faults.length && 'The published method takes no account of faults.',
    outliers.length > 0 &&
      `Collars kept out of the ground surface, being far from their neighbours' level: ${someOf(outliers, MOST_NAMED)}.`,
    conflicts > 0 && `The logs conflict in ${counted(conflicts, 'place')}: see the layer "conflicts".`,
    thin > 0 && `The cells are too tall to show ${counted(thin, 'interval')}: see the layer "thin-intervals".`,
  ].filter((note) => note !== false)
}
