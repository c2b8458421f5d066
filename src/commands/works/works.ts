import type { Note } from '../../common/notes.ts'
import { textTable } from '../../common/text.ts'
import { addWorks, readWorksShape, removeWorks } from '../../importing/works.ts'
import { findWorks, readWorks } from '../../project/works.ts'
import type { LayerOptions } from '../../views/layers/options.ts'
import { tableText } from '../../views/model/figures/figure.ts'
import { chainageTable, quantityTable, totalInWords } from '../../views/works/figures.ts'
import { askQuantities, type Quantities } from '../../views/works/quantities.ts'
import { summaryOf, type WorksSummary } from '../../views/works/works.ts'
import type { Handler } from '../command.ts'
import { inWords, staleNote } from '../wording.ts'
import type { NewWorks } from './commands.ts'

export const list: Handler<unknown, { works: WorksSummary[] }> = {
  run: (_input, { project }) => ({ works: readWorks(project).map(summaryOf) }),
  describe: ({ works }) => textTable([['Works', 'Is'], ...works.map(({ name, about }) => [name, about])]),
}

export const add: Handler<NewWorks, WorksSummary & { notes: Note[] }> = {
  async run({ name, ...input }, context) {
    const { shape, notes } = await readWorksShape(input, context)
    addWorks(context.project, { ...shape, name })
    return { ...summaryOf({ ...shape, name }), notes }
  },
  describe: ({ name, about, notes }) => [`Added "${name}". ${about}.`, ...notes.map(inWords)].join('\n'),
}

export const remove: Handler<{ works: string }, { works: string }> = {
  run(input, { project }) {
    project.edit(`delete ${input.works}`, () => removeWorks(project, findWorks(project, input.works).name))
    return input
  },
  describe: ({ works }) => `Deleted "${works}".`,
}

export const quantities: Handler<LayerOptions, Quantities> = {
  run: askQuantities,
  describe(result) {
    const along =
      result.chainages.length > 0 ? `\n\nThe chance of meeting each unit:\n${tableText(chainageTable(result))}` : ''
    return `${totalInWords(result)}\n${tableText(quantityTable(result))}${along}${staleNote(result)}`
  },
}
