import { sort } from 'd3-array'
import { materialsOfLog, principalMaterial } from '../boreholes/descriptions.ts'
import { lithologyOfCode } from '../boreholes/legend-codes.ts'
import type { LegendCode, LoggedInterval } from '../boreholes/records.ts'
import { remembered } from '../common/remembered.ts'
import type { Lined } from '../formats/tables/reading.ts'
import { selectRows } from '../project/data-tables.ts'
import { readRenames } from '../project/labels.ts'
import type { Project } from '../project/project.ts'
import { compare, type Batch, type Changes } from './changes.ts'

/** Gives a lithology to each interval that has only a legend code. The user's own choice for a code stands. */
export function applyLegend(project: Project, batches: Batch<Lined<LoggedInterval>>[]): Changes {
  const known = new Map<string, LegendCode>(selectRows(project, 'legend_codes').map((entry) => [entry.code, entry]))
  const added: LegendCode[] = []
  for (const { reading, rows } of batches) {
    const { legend } = reading.table
    const entryFor = (written: string): LegendCode => {
      const description = legend?.get(written) || null
      const lithology = legend || /^\d{3}(\+|$)/.test(written) ? lithologyOfCode(written, description) : written
      const namesake = known.get(written)
      // Two contractors may use one code for different things.
      const clashes = namesake && description !== null && lithologyOfCode(written, namesake.description) !== lithology
      const code = clashes ? `${written} (${description})` : written
      return remembered(known, code, () => added[added.push({ code, description, lithology }) - 1])
    }
    const entries = new Map<string, LegendCode>()
    for (const row of rows) {
      const { legend: written } = row
      if ('lithology' in reading.columns && (row.lithology !== null || legend)) row.legend = null
      else if (written !== null)
        ({ code: row.legend, lithology: row.lithology } = remembered(entries, written, () => entryFor(written)))
    }
    if (entries.size > 0 && legend)
      reading.remark(
        'legend-codes',
        'Lithologies come from the legend codes, by the table legend-codes, which you can edit.',
      )
  }
  return compare('legend_codes', [], added, ({ code }) => code)
}

/** Gives each interval that has only a description its lithology, unless the hole is logged in words of its own. */
export function lithologyDeriver(project: Project): (log: LoggedInterval[]) => LoggedInterval[] {
  const [renames, found] = [readRenames(project, 'lithology'), new Map<string, string | null>()]
  return (log) => {
    const isBare = ({ lithology, description }: LoggedInterval): boolean => lithology === null && description !== null
    if (!log.some(isBare) || log.some(({ lithology, legend, derived }) => lithology && !legend && !derived)) return log
    const downward = sort(log, ({ from }) => from)
    const materialOf = (text: string): string | null => remembered(found, text, () => principalMaterial(text))
    const materials = materialsOfLog(
      downward.map(({ description }) => description ?? ''),
      materialOf,
    )
    return downward.map((interval, at) => {
      const material = isBare(interval) && materials[at]
      return material ? { ...interval, lithology: renames.get(material) ?? material, derived: 'description' } : interval
    })
  }
}
