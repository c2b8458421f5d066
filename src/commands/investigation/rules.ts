import type { UnitRule } from '../../boreholes/unit-rules.ts'
import { formatCount, formatNumber, someOf, textTable } from '../../common/text.ts'
import {
  acceptProposal,
  addRule,
  readRulesFile,
  removeRules,
  setRules,
  writeRulesFile,
  type NewRule,
} from '../../importing/rules.ts'
import { Project } from '../../project/project.ts'
import { countRules, type RuleCounts, type Tally } from '../../views/data/rules.ts'
import { delivered, type Handler, type InputFile } from '../command.ts'

function describe({ rules, overridden, left }: RuleCounts): string {
  const figures = ({ intervals, length }: Tally): string[] => [formatCount(intervals), formatNumber(length)]
  if (rules.length === 0) return 'There are no rules.'
  return textTable([
    ['', 'Sets', 'Rule', 'Intervals', 'Length'],
    ...rules.map((taken, at) => [at + 1, taken.rule.sets, taken.text, ...figures(taken)]),
    ...(overridden.intervals > 0 ? [['', '', 'Overrides', ...figures(overridden)]] : []),
    ...left.map((rest) => [
      '',
      rest.sets,
      `Left as logged${rest.intervals > 0 ? `, in ${someOf(rest.holes, 3).replace(/ and [\d,]+ more$/, ' and others')}` : ''}`,
      ...figures(rest),
    ]),
  ])
}

/** Each change ends by showing what the rules now take. */
function changing<Input>(change: (project: Project, input: Input) => void): Handler<Input, RuleCounts> {
  return {
    run(input, { project }) {
      change(project, input)
      return countRules(project)
    },
    describe,
  }
}

export const list: Handler<unknown, RuleCounts> = changing(() => {})
export const add: Handler<NewRule, RuleCounts> = changing(addRule)
export const remove: Handler<{ numbers: number[] }, RuleCounts> = changing((project, { numbers }) =>
  removeRules(project, numbers),
)
export const propose: Handler<unknown, RuleCounts> = changing(acceptProposal)
export const load: Handler<{ file: InputFile }, RuleCounts> = changing((project, { file }) =>
  setRules(project, `load ${file.name}`, () => readRulesFile(project, file)),
)

export const set: Handler<{ rules: UnitRule[] }, object> = {
  run({ rules }, { project }) {
    setRules(project, 'change the rules', () => rules)
    return {}
  },
}

export const save: Handler<{ file: string }, { files: string[] }> = {
  run: ({ file }, context) =>
    delivered({ files: [{ name: file, content: [writeRulesFile(context.project)] }] }, context),
  describe: ({ files }) => `Wrote ${files[0]}.`,
}
