import { textTable } from '../../common/text.ts'
import {
  deleteOutput,
  readOutputs,
  readTitleFields,
  writeTitleFields,
  type SavedOutput,
  type TitleFields,
} from '../../project/issuing.ts'
import type { Handler } from '../command.ts'
import type { TitleBlockInput } from './commands.ts'

type TitleText = Omit<TitleFields, 'logo'> & { hasLogo: boolean }

function textOf({ logo, ...fields }: TitleFields): TitleText {
  return { ...fields, hasLogo: logo !== undefined }
}

export const setTitleBlock: Handler<TitleBlockInput, TitleText> = {
  async run({ logo: picture, removeLogo, ...given }, { project }) {
    const known = readTitleFields(project)
    const logo = picture ? await (await import('../../formats/print/pictures.ts')).readLogo(picture) : known.logo
    const changes = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined))
    const fields = { ...known, ...changes, logo: removeLogo ? undefined : logo }
    project.edit('set the title block', () => writeTitleFields(project, fields))
    return textOf(fields)
  },
  describe: ({ client = '', job = '', author = '', checker = '', hasLogo }) =>
    textTable([
      ['Client', client],
      ['Job', job],
      ['Drawn by', author],
      ['Checked by', checker],
      ['Logo', hasLogo ? 'yes' : 'none'],
    ]),
}

export const list: Handler<unknown, { outputs: SavedOutput[]; titleBlock: TitleText }> = {
  run: (_input, { project }) => ({ outputs: readOutputs(project), titleBlock: textOf(readTitleFields(project)) }),
  describe: ({ outputs }) =>
    textTable([
      ['File', 'Made by', 'Number', 'Revision', 'Status'],
      ...outputs.map(
        ({ file, command, input: { number = '', revision = '', status = '' } }) =>
          [file, command, number, revision, status] as string[],
      ),
    ]),
}

export const remove: Handler<{ file: string }, { file: string }> = {
  run(input, { project }) {
    project.edit(`remove ${input.file} from the issue`, () => deleteOutput(project, input.file))
    return input
  },
  describe: ({ file }) => `${file} will not be issued again.`,
}
