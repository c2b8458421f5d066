import { UserError } from '../../common/notes.ts'
import type { RockClass } from '../../layers/voxels.ts'
import { checksOf, contactError, type ContactError } from '../../model/analysis/contacts.ts'
import { marginFor } from '../../model/analysis/margins.ts'
import { groupUnit, labelsOf, type MapUnit } from '../../model/answers/map-units.ts'
import type { Quantity } from '../../model/answers/measures.ts'
import { stratumUnder } from '../../model/picks.ts'
import { readModel, type ModelRun } from '../../project/model-runs.ts'
import { readGroups } from '../../project/model.ts'
import type { Project } from '../../project/project.ts'
import { isExact } from '../layers/model-maps.ts'
import { storedPart } from './findings.ts'

/** A stratum, lithology or group, or the horizon that is its top. A label comes before a group of the same name. */
export function unitNamed(project: Project, classes: RockClass[], name: string): MapUnit | undefined {
  const labels = [...labelsOf(classes, 'stratum'), ...labelsOf(classes, 'lithology')]
  const groups = [...labels.map((label) => ({ name: label, members: [label] })), ...readGroups(project)]
  const group = groups.find((other) => other.name === name) ?? groups.find((other) => other.name === stratumUnder(name))
  const lost = group?.members.find((member) => !labels.includes(member))
  if (lost === undefined) return group && groupUnit(group, classes)
  throw new UserError('group-outside-model', `The group "${name}" holds "${lost}", which this model has not.`, {
    values: { name, lost },
    fixes: [
      { when: 'If the logs have it now', command: 'model' },
      { when: 'Otherwise', command: 'set-group' },
    ],
  })
}

export function findUnit(project: Project, classes: RockClass[], name?: string): MapUnit {
  const unit = name === undefined ? undefined : unitNamed(project, classes, name)
  if (unit) return unit
  const names = [
    ...new Set([
      ...labelsOf(classes, 'stratum'),
      ...labelsOf(classes, 'lithology'),
      ...readGroups(project).map((group) => group.name),
    ]),
  ]
  const cause = name === undefined ? 'No stratum, lithology or group is named.' : `The model has no "${name}".`
  throw new UserError('no-such-unit', `${cause} It has: ${names.join(', ')}.`, {
    values: { name, names },
    fixes: name === undefined ? [{ input: { of: null } }] : [],
  })
}

/** What must be added to each end of a range. Surfaces are calibrated as they are fitted, and need nothing. */
export function marginOf(project: Project, run: ModelRun, quantity: Quantity, unit: MapUnit): number {
  if (isExact(run, unit)) return 0
  const validation = storedPart(project, run.id, 'validation')
  if (!validation)
    throw new UserError('not-validated', 'This range must be checked against holes left out.', {
      fixes: [{ command: 'validate' }],
    })
  const margin = marginFor(validation.margins, quantity, unit)
  if (margin === null) throw new UserError('too-few-for-range', `Too few holes log a ${quantity} to put a range on it.`)
  return margin
}

/** The error of a unit's top or base at the holes left out, if any of them met it. */
export function leftOutError(
  project: Project,
  { id }: ModelRun,
  unit: MapUnit,
  side: 'top' | 'base',
): ContactError | undefined {
  const validation = storedPart(project, id, 'validation')
  const ranks = validation
    ? readModel(project, id).order.flatMap(({ stratum }, rank) => (unit.strata.includes(stratum) ? rank : []))
    : []
  const checks = checksOf(validation?.checks ?? [], ranks, side)
  return checks.length > 0 ? contactError(unit.name, checks, validation?.hasSurfaces === true) : undefined
}
