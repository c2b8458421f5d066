import { textTable } from '../../common/text.ts'
import type { Legend } from '../../drawing/legend/legend.ts'
import { lineLength } from '../../geometry/polyline.ts'
import { deleteSection, findSection, readSections, type SectionLine } from '../../project/sections.ts'
import { changeLook, readLegend, type LookChange } from '../../views/model/legend.ts'
import { addSection, changeSection, type NewSection } from '../../views/sections/lines.ts'
import type { Handler } from '../command.ts'

function tableOf(sections: SectionLine[]): string {
  const rows = sections.map(({ name, line, buffer }) => [name, lineLength(line).toFixed(1), line.length, buffer])
  return textTable([['Section', 'Length', 'Points', 'Buffer'], ...rows])
}

export const list: Handler<unknown, { sections: SectionLine[] }> = {
  run: (_input, { project }) => ({ sections: readSections(project) }),
  describe: ({ sections }) => tableOf(sections),
}

export const add: Handler<NewSection, SectionLine> = {
  run: (input, { project }) => addSection(project, input),
  describe: (section) => tableOf([section]),
}

export const change: Handler<NewSection & { section: string }, SectionLine> = {
  run: (input, { project }) => changeSection(project, input.section, input),
  describe: (section) => tableOf([section]),
}

export const remove: Handler<{ section: string }, { section: string }> = {
  run(input, { project }) {
    project.edit(`delete ${input.section}`, () => deleteSection(project, findSection(project, input.section).name))
    return input
  },
  describe: ({ section }) => `Deleted "${section}".`,
}

export const legend: Handler<unknown, Legend> = {
  run: (_input, { project }) => project.read(() => readLegend(project)),
  describe: ({ strata, lithologies }) =>
    textTable([
      ['Kind', 'Name', 'Colour', 'Pattern'],
      ...strata.map(({ name, colour }) => ['stratum', name, colour, '']),
      ...lithologies.map(({ name, colour, pattern }) => ['lithology', name, colour, pattern]),
    ]),
}

export const setLegend: Handler<LookChange, Legend> = {
  ...legend,
  run: (input, { project }) => changeLook(project, input),
}
