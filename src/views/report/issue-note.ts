import { formatCount, percent, pointText } from '../../common/text.ts'
import type { Block, Report } from '../../drawing/paper/report.ts'
import { jobName, readTitleFields, type PastIssue, type SavedOutput } from '../../project/issuing.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import { LEAST_MOVE, type ModelChanges } from '../handover/changes.ts'
import { titled } from '../model/figures/figure.ts'
import { siteCautions, dateText } from '../paper/subject.ts'
import { caution, heading, table, text } from './blocks.ts'

export function changeBlocks(project: Project, last?: PastIssue<unknown>, changes?: ModelChanges): Block[] {
  if (!last || !changes) return [text('No earlier model was issued, so there is nothing to compare this one with.')]
  const { horizontalUnit, verticalUnit } = readSite(project)
  const since = `${last.revision ? `revision ${last.revision}` : 'the issue'} of ${dateText(new Date(last.created))}`
  const whole = (volume: number): string => formatCount(Math.round(volume))
  const { surfaces, quantities } = changes
  return [
    text(
      surfaces.length > 0
        ? `These surfaces have moved since ${since}.`
        : `No surface has moved by ${LEAST_MOVE} m since ${since}.`,
    ),
    ...table(
      [
        [
          'Top of',
          titled('Greatest rise', verticalUnit),
          titled('Greatest fall', verticalUnit),
          'Most at',
          'Nearest hole',
          `Area moved by ${LEAST_MOVE} m`,
        ],
        ...surfaces.map(({ unit, rise, fall, at, nearestHole, share }) => [
          unit,
          rise.toFixed(1),
          fall.toFixed(1),
          pointText(at),
          nearestHole ?? '–',
          percent(share),
        ]),
      ],
      Infinity,
    ),
    text(quantities.length > 0 ? 'These quantities have changed.' : 'No quantity has changed.'),
    ...table(
      [
        ['In', 'Unit', titled('Was', horizontalUnit, '³'), 'Is', 'Change', '90% range now'],
        ...quantities.map(({ works, unit, before, volume, low, high }) => [
          works,
          unit,
          whole(before),
          whole(volume),
          (volume > before ? '+' : '') + whole(volume - before),
          `${whole(low)} to ${whole(high)}`,
        ]),
      ],
      Infinity,
    ),
  ]
}

/** The covering note of an issue. */
export function issueNote(project: Project, outputs: SavedOutput[], moved: Block[]): Report {
  const title = `${jobName(project)}: issue of ${dateText()}`
  const { client } = readTitleFields(project)
  const rows = outputs.map(({ file, input }) => [
    file,
    ...['title', 'number', 'revision', 'status'].map((name) => (input[name] as string | undefined) ?? ''),
  ])
  return {
    title,
    blocks: [
      heading(title, 1),
      ...(client ? [text(`For ${client}.`)] : []),
      ...siteCautions(readSite(project)).map(caution),
      heading('Files'),
      ...table([['File', 'Title', 'Number', 'Revision', 'Status'], ...rows], Infinity),
      heading('What has moved'),
      ...moved,
    ],
  }
}
