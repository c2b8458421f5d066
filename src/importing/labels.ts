// Labels are kept as written, since letter case tells some codes apart, unless the user has renamed them.
import { rollups, sum } from 'd3-array'
import { nearDuplicates } from '../boreholes/near-duplicates.ts'
import type { LabelKind } from '../boreholes/table-kinds.ts'
import { UserError } from '../common/notes.ts'
import { inQuotes } from '../common/text.ts'
import { countLabels, readRenames, relabel } from '../project/labels.ts'
import type { Project } from '../project/project.ts'
import { recodeUnits, renameInRules } from '../project/unit-rules.ts'
import type { Batch } from './changes.ts'

type Labelled<Kind extends LabelKind> = Record<Kind, string | null>

function rename<Kind extends LabelKind>(
  { reading, rows }: Batch<Labelled<Kind>>,
  kind: Kind,
  renames: Map<string, string>,
): void {
  let example: string | undefined
  for (const row of rows) {
    const name = renames.get(row[kind] ?? '')
    if (name === undefined) continue
    example ??= `"${row[kind]}" to "${name}"`
    row[kind] = name
  }
  if (example) reading.remark('renamed', `Labels that you have renamed were renamed here too, such as ${example}.`)
}

function remarkOnLikeness<Kind extends LabelKind>({ reading, rows }: Batch<Labelled<Kind>>, kind: Kind): void {
  const counts = rollups(
    rows,
    ({ length }) => length,
    (row): string | null => row[kind],
  )
  const [first] = nearDuplicates(counts.flatMap(([label, count]) => (label === null ? [] : { label, count })))
  if (!first) return
  const pair = `"${first.labels[0]}" and "${first.into}"`
  reading.remark(
    'similar-labels',
    `Some labels look alike, such as ${pair}. Check the data, and merge them if they are one.`,
  )
}

/** Changes the rows in place. */
export function settleLabels<Kind extends LabelKind>(
  project: Project,
  kind: Kind,
  batches: Batch<Labelled<Kind>>[],
): void {
  const renames = readRenames(project, kind)
  for (const batch of batches) {
    if (renames.size > 0) rename(batch, kind, renames)
    if (kind !== 'property') remarkOnLikeness(batch, kind)
  }
}

/** Returns how many rows took the new name. */
export function mergeLabels(project: Project, kind: LabelKind, labels: string[], into: string): number {
  const what = labels.length === 1 ? `rename "${labels[0]}" to` : `merge ${labels.length} labels into`
  return project.edit(`${what} "${into}"`, () => {
    const counts = new Map(countLabels(project, kind).map(({ label, count }) => [label, count]))
    const unknown = labels.filter((label) => !counts.has(label))
    if (unknown.length > 0)
      throw new UserError('unknown-label', `There is no ${kind} ${inQuotes(unknown)}.`, {
        fixes: [{ when: 'To list them', command: 'labels' }],
      })
    relabel(project, kind, labels, into)
    renameInRules(project, kind, labels, into)
    recodeUnits(project)
    return sum(new Set(labels), (label) => (label === into ? 0 : counts.get(label)))
  })
}
