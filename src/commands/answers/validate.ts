import { hasPart } from '../../project/runs.ts'
import { analyseRun } from '../../views/model/build.ts'
import type { Handler } from '../command.ts'
import { findModelRun } from '../../project/model-runs.ts'
import { tableText, type Figure } from '../../views/model/figures/figure.ts'
import { topicsOf, type Findings } from '../../views/model/figures/topics.ts'
import { findFigure, readFindings } from '../../views/model/findings.ts'
import { describeValidation } from '../../views/model/headline.ts'
import { staleNote } from '../wording.ts'

/** The terminal gets these, and the names of the rest. */
const PRINTED = [
  'accuracy',
  'stratum-scores',
  'lithology-scores',
  'contact-error',
  'classifiers',
  'properties',
  'stages',
]

function figureText(figure: Figure): string {
  return `${figure.title} [${figure.name}]\n${figure.note}\n${tableText(figure)}`
}

export const validate: Handler<{ run?: number; table?: string }, Findings & { table?: string }> = {
  run({ run, table }, context) {
    const { id } = findModelRun(context.project, run)
    if (!hasPart(context.project, id, 'analysis')) analyseRun(id, context)
    const found = readFindings(context.project, { run: id })
    return { ...found, table: table === undefined ? undefined : findFigure(found, table).name }
  },
  describe(found) {
    if (found.table !== undefined) return figureText(findFigure(found, found.table)) + staleNote(found)
    const all = topicsOf(found).flatMap(({ figures }) => figures)
    const others = all.map(({ name }) => name).filter((name) => !PRINTED.includes(name))
    return [
      `Run ${found.run}. ${describeValidation(found.validation, found.verticalUnit)}${staleNote(found)}`,
      ...all.filter(({ name }) => PRINTED.includes(name)).map(figureText),
      `More, with --table NAME: ${others.join(', ')}.`,
    ].join('\n\n')
  },
}
