import { nearDuplicates, type CountedLabel, type SimilarLabels } from '../../boreholes/near-duplicates.ts'
import { LABEL_KINDS, type LabelKind } from '../../boreholes/table-kinds.ts'
import { counted, inQuotes, textTable } from '../../common/text.ts'
import { mergeLabels } from '../../importing/labels.ts'
import { countLabels } from '../../project/labels.ts'
import type { Handler } from '../command.ts'

export interface LabelList {
  kind: LabelKind
  labels: CountedLabel[]
  proposals: SimilarLabels[]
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

interface Merge extends SimilarLabels {
  kind: LabelKind
}

export const merge: Handler<Merge, Merge & { rows: number }> = {
  run: (merging, { project }) => ({
    ...merging,
    rows: mergeLabels(project, merging.kind, merging.labels, merging.into),
  }),
  describe: ({ kind, into, rows }) => `${counted(rows, 'more row has', 'more rows have')} the ${kind} "${into}".`,
}

export const rename: Handler<{ kind: LabelKind; label: string; name: string }, Merge & { rows: number }> = {
  ...merge,
  run: ({ kind, label, name }, context) => merge.run({ kind, labels: [label], into: name }, context),
}
