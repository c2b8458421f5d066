import { z } from 'zod'
import { command, inputFile, noInput, outputFile } from '../command.ts'
import { issueMarks, titleText } from '../paper/commands.ts'

const titleBlockInput = z.strictObject({
  client: titleText.meta({ title: 'Client' }),
  job: titleText.meta({ title: 'Job', description: "The name of the job (default: the project file's)" }),
  author: titleText.meta({ title: 'Drawn by' }),
  checker: titleText.meta({ title: 'Checked by' }),
  logo: inputFile.optional().meta({ title: 'Logo', description: 'A PNG or JPEG picture', file: 'input' }),
  removeLogo: z.boolean().default(false).meta({ title: 'Remove the logo' }),
})
export type TitleBlockInput = z.output<typeof titleBlockInput>

const issueInput = z.strictObject({ folder: outputFile.describe('The folder to write the files in'), ...issueMarks })

export const issueCommands = {
  'set-title-block': command({
    summary: "Set what every sheet's title block says",
    access: 'write',
    input: titleBlockInput,
    load: async () => (await import('./outputs.ts')).setTitleBlock,
  }),
  outputs: command({
    summary: 'List the saved sheets, reports and exports',
    access: 'read',
    input: noInput,
    load: async () => (await import('./outputs.ts')).list,
  }),
  'remove-output': command({
    summary: 'Leave a saved sheet, report or export out of later issues',
    access: 'write',
    input: z.strictObject({ file: z.string().describe('A name that "outputs" lists') }),
    positionals: ['file'],
    load: async () => (await import('./outputs.ts')).remove,
  }),
  issue: command({
    summary: 'Write every saved sheet, report and export again, and list what has moved',
    access: 'write',
    job: true,
    parallel: true,
    input: issueInput,
    positionals: ['folder'],
    load: async () => (await import('./issue.ts')).issue,
  }),
}
