import type { Page } from '../../drawing/paper/paper.ts'
import { drawSheet, type Scaled, type Subject } from '../../drawing/paper/sheet.ts'
import type { TitleBlock } from '../../drawing/paper/title-block.ts'
import { SYNTHETIC_NOTE } from '../../formats/export.ts'
import { crsLabel } from '../../layers/crs.ts'
import { jobName, readTitleFields } from '../../project/issuing.ts'
import type { ModelRun } from '../../project/model-runs.ts'
import type { Project } from '../../project/project.ts'
import { readSite, type Site } from '../../project/site.ts'

export interface SheetSettings extends Partial<Record<'title' | 'author' | 'number' | 'revision' | 'status', string>> {
  paper: Page['paper']
  orientation?: Page['orientation']
  scale?: number
}

export const OUT_OF_DATE = 'Out of date: the data has changed since this result was made.'

/** A sheet goes its own way, so it must say for itself that the model is a prediction, and how good a one. */
export function modelCautions({ summary: { scores }, outOfDate }: ModelRun, withScores = true): string[] {
  const record = scores.slice(0, -1).map(([name, value]) => `${name.toLowerCase()} ${value}`)
  const tested = record.length > 0 ? `At holes left out: ${record.join(', ')}.` : 'Its accuracy has not been tested.'
  return [
    `The ground between the holes is predicted.${withScores ? ` ${tested}` : ''}`,
    ...(outOfDate ? [OUT_OF_DATE] : []),
  ]
}

export function siteCautions({ synthetic, horizontalUnit, verticalUnit }: Site): string[] {
  const isUnitless = horizontalUnit === null || verticalUnit === null
  return [
    ...(synthetic ? [`${SYNTHETIC_NOTE}.`] : []),
    ...(isUnitless ? ['No unit is stated: scales take lengths to be metres.'] : []),
  ]
}

export function crsText({ crs }: Site): string {
  return crs ? crsLabel(crs) : 'Local grid'
}

export function dateText(date = new Date()): string {
  return date.toLocaleDateString('en-GB', { dateStyle: 'long' })
}

export function sheetOf(subject: Subject, settings: SheetSettings, project: Project): Promise<Scaled> {
  const site = readSite(project)
  const { client, author, checker, logo } = readTitleFields(project)
  const block: TitleBlock = {
    title: settings.title || subject.title,
    job: jobName(project),
    client,
    logo,
    boxes: [
      [
        ['Drawn', settings.author || author, 0.33],
        ['Checked', checker, 0.3],
        ['Date', dateText(), 0.37],
      ],
      [
        ['Drawing number', settings.number, 0.5],
        ['Revision', settings.revision, 0.13],
        ['Status', settings.status, 0.37],
      ],
    ],
  }
  const { paper, orientation = subject.isTall ? 'portrait' : 'landscape' } = settings
  return drawSheet({ paper, orientation }, block, {
    ...subject,
    facts: [...subject.facts, ['CRS', crsText(site)]],
    cautions: [...siteCautions(site), ...subject.cautions],
  })
}
