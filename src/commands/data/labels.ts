import { nearDuplicates, type CountedLabel, type Proposal } from '../../boreholes/near-duplicates.ts'
import { LABEL_KINDS, type LabelKind } from '../../boreholes/table-kinds.ts'
import { counted, inQuotes, textTable } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { countLabels, relabel } from '../../project/labels.ts'
import type { Handler } from '../command.ts'

export interface LabelList {
  kind: LabelKind
  labels: CountedLabel[]
  proposals: Proposal[]
}

export const list: Handler<{ kind?: LabelKind }, { lists: LabelList[] }> = {
  run: (input, { project }) => ({
    lists: (input.kind ? [input.kind] : LABEL_KINDS).map((kind) => {
      const labels = countLabels(project, kind)
      return { kind, labels, proposals: nearDuplicates(labels) }
    }),
  }),
  describe: ({ lists }) =>
    lists
      .filter(({ labels }) => labels.length > 0)
      .map(({ kind, labels, proposals }) =>
        [
          textTable([[kind, 'rows'], ...labels.map(({ label, count }) => [label, count])]),
          ...proposals.map(({ into, labels: others }) => `${inQuotes(others)} may be "${into}": see "merge-labels".`),
        ].join('\n'),
      )
      .join('\n\n') || 'There are no labels yet.',
}

interface Merge extends Proposal {
  kind: LabelKind
}

export const merge: Handler<Merge, Merge & { rows: number }> = {
  run({ kind, into, labels }, { project }) {
    const what = labels.length === 1 ? `rename "${labels[0]}" to` : `merge ${labels.length} labels into`
    return project.edit(`${what} "${into}"`, () => {
      const counts = new Map(countLabels(project, kind).map(({ label, count }) => [label, count]))
      const unknown = labels.filter((label) => !counts.has(label))
      if (unknown.length > 0)
        throw new UserError(`There is no ${kind} ${inQuotes(unknown)}. "lithoscope labels" lists them.`)
      relabel(project, kind, labels, into)
      return {
        kind,
        into,
        labels,
        rows: [...new Set(labels)].reduce((sum, label) => sum + (label === into ? 0 : (counts.get(label) ?? 0)), 0),
      }
    })
  },
  describe: ({ kind, into, rows }) => `${counted(rows, 'more row has', 'more rows have')} the ${kind} "${into}".`,
}

export const rename: Handler<{ kind: LabelKind; label: string; name: string }, Merge & { rows: number }> = {
  ...merge,
  run: ({ kind, label, name }, context) => merge.run({ kind, labels: [label], into: name }, context),
}
