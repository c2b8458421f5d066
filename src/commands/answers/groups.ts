import { textTable } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { readLoggedClasses } from '../../project/legend.ts'
import { readGroups, writeGroup } from '../../project/model.ts'
import type { Project } from '../../project/project.ts'
import { labelsOf, type RockGroup } from '../../model/answers/map-units.ts'
import { readPickedStrata } from '../../views/model/inputs.ts'
import type { Handler } from '../command.ts'

/** The groups, and the labels that can be in one. */
interface Groups {
  groups: RockGroup[]
  strata: string[]
  lithologies: string[]
}

function groupsOf(project: Project): Groups {
  const classes = readLoggedClasses(project)
  return {
    groups: readGroups(project),
    strata: [...new Set([...labelsOf(classes, 'stratum'), ...readPickedStrata(project)])],
    lithologies: labelsOf(classes, 'lithology'),
  }
}

function describe({ groups }: Groups): string {
  if (groups.length === 0) return 'There are no groups. "set-group" makes one.'
  return textTable([['Group', 'Members'], ...groups.map(({ name, members }) => [name, members.join(', ')])])
}

function dropGroup(project: Project, name: string): void {
  if (!readGroups(project).some((group) => group.name === name))
    throw new UserError('no-such-group', `There is no group "${name}".`)
  writeGroup(project, name, [])
}

export const list: Handler<unknown, Groups> = {
  run: (_input, { project }) => project.read(() => groupsOf(project)),
  describe,
}

export const set: Handler<RockGroup & { replaces?: string }, Groups> = {
  run: ({ name, members, replaces }, { project }) =>
    project.edit(`set the group ${name}`, () => {
      const { groups, strata, lithologies } = groupsOf(project)
      const labels = [...new Set([...strata, ...lithologies])]
      if (labels.includes(name))
        throw new UserError('name-taken', `"${name}" is already a label in the logs. Choose another name.`)
      const unknown = members.find((member) => !labels.includes(member))
      if (unknown !== undefined)
        throw new UserError('no-such-label', `The logs have no "${unknown}". They have: ${labels.join(', ')}.`)
      if (replaces !== undefined && replaces !== name) {
        if (groups.some((group) => group.name === name))
          throw new UserError('name-taken', `There is already a group "${name}".`)
        dropGroup(project, replaces)
      }
      writeGroup(project, name, members)
      return groupsOf(project)
    }),
  describe,
}

export const remove: Handler<{ name: string }, Groups> = {
  run: ({ name }, { project }) =>
    project.edit(`delete the group ${name}`, () => {
      dropGroup(project, name)
      return groupsOf(project)
    }),
  describe,
}
