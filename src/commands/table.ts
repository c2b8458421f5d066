import type { z } from 'zod'
import { answerCommands } from './answers/commands.ts'
import type { Command } from './command.ts'
import { dataCommands } from './data/commands.ts'
import { exampleCommands } from './example/commands.ts'
import { exportCommands } from './export/commands.ts'
import { faultCommands } from './faults/commands.ts'
import { gisCommands } from './gis/commands.ts'
import { interpretationCommands } from './interpretation/commands.ts'
import { investigationCommands } from './investigation/commands.ts'
import { issueCommands } from './issue/commands.ts'
import { layerCommands } from './layers/commands.ts'
import { modelCommands } from './model/commands.ts'
import { paperCommands } from './paper/commands.ts'
import { runCommands } from './runs/commands.ts'
import { sectionCommands } from './sections/commands.ts'
import { siteCommands } from './site/commands.ts'
import { svmCommands } from './svm/commands.ts'
import { workbenchCommands } from './workbench/commands.ts'
import { worksCommands } from './works/commands.ts'

/** Everything that the product can do. The command line, the browser and the desktop app all call this. */
export const commands = {
  ...siteCommands,
  ...exampleCommands,
  ...dataCommands,
  ...investigationCommands,
  ...gisCommands,
  ...exportCommands,
  ...svmCommands,
  ...faultCommands,
  ...modelCommands,
  ...answerCommands,
  ...interpretationCommands,
  ...sectionCommands,
  ...worksCommands,
  ...paperCommands,
  ...issueCommands,
  ...layerCommands,
  ...runCommands,
  ...workbenchCommands,
}

export type CommandName = keyof typeof commands
export type InputOf<Name extends CommandName> = z.input<(typeof commands)[Name]['input']>
export type ResultOf<Name extends CommandName> =
  (typeof commands)[Name] extends Command<infer _Schema, infer Result> ? Result : never

export function isCommandName(name: string): name is CommandName {
  return Object.hasOwn(commands, name)
}
