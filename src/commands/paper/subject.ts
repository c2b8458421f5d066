import { parse } from 'node:path'
import type { Box } from '../../drawing/drawing.ts'
import type { KeyGroup } from '../../drawing/legend/key.ts'
import { drawSheet, type Scaled } from '../../drawing/paper/sheet.ts'
import { SYNTHETIC_NOTE } from '../../formats/export.ts'
import { crsLabel } from '../../layers/crs.ts'
import type { Project } from '../../project/project.ts'
import { readSite, type Site } from '../../project/site.ts'
import type { ModelRun } from '../../project/model-runs.ts'
import type { SheetSettings } from './commands.ts'

type Room = Pick<Box, 'width' | 'height'>

/** A map, a section or some logs, ready to be drawn on a sheet or in the report. */
export interface Subject {
  title: string
  key: KeyGroup[]
  /** For the title block. */
  facts?: [name: string, value: string][]
  cautions: string[]
  /** Whether it suits an upright page. */
  isTall?: boolean
  draw(room: Room): Scaled | Promise<Scaled>
}

export const OUT_OF_DATE = 'Out of date: the data has changed since this result was made.'

/** A sheet goes its own way, so it must say for itself that the model is a prediction, and how good a one. */
export function modelCautions({ summary: { scores }, outOfDate }: ModelRun): string[] {
  const record = scores.slice(0, -1).map(([name, value]) => `${name.toLowerCase()} ${value}`)
  const tested = record.length > 0 ? `At holes left out: ${record.join(', ')}.` : 'Its accuracy has not been tested.'
  return [`The ground between the holes is predicted. ${tested}`, ...(outOfDate ? [OUT_OF_DATE] : [])]
}

export function siteCautions({ synthetic, horizontalUnit, verticalUnit }: Site): string[] {
  const isUnitless = horizontalUnit === null || verticalUnit === null
  return [
    ...(synthetic ? [`${SYNTHETIC_NOTE}.`] : []),
    ...(isUnitless ? ['No unit is stated: scales take lengths to be metres.'] : []),
  ]
}

export function projectName({ path }: Project): string {
  return parse(path).name
}

export function crsText({ crs }: Site): string {
  return crs ? crsLabel(crs) : 'Local grid'
}

export function today(): string {
  return new Date().toLocaleDateString('en-GB', { dateStyle: 'long' })
}

export function sheetOf(subject: Subject, settings: SheetSettings, project: Project): Promise<Scaled> {
  const site = readSite(project)
  const facts: [string, string][] = [
    ...(subject.facts ?? []),
    ['Project', projectName(project)],
    ['CRS', crsText(site)],
    ['Drawn', [today(), settings.author].filter(Boolean).join(', by ')],
  ]
  const block = {
    title: settings.title || subject.title,
    facts,
    cautions: [...siteCautions(site), ...subject.cautions],
  }
  const { paper, orientation = subject.isTall ? 'portrait' : 'landscape' } = settings
  return drawSheet({ paper, orientation }, block, subject.key, (room) => subject.draw(room))
}
