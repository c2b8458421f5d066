import { counted, textTable } from '../../common/text.ts'
import { issueAll, type Issue, type IssueRequest } from '../../exporting/issue.ts'
import type { OutputFile } from '../../exporting/whole-files.ts'
import type { Command, Handler } from '../command.ts'
import { exportCommands } from '../export/commands.ts'
import { paperCommands } from '../paper/commands.ts'
import { parseInput } from '../parse-input.ts'
import { inWords } from '../wording.ts'

const MAKERS = { ...paperCommands, ...exportCommands } as Record<string, Command>

export const issue: Handler<IssueRequest, Issue> = {
  run: (request, context) =>
    issueAll(
      request,
      {
        isSheet: (command) => 'revision' in MAKERS[command].input.shape,
        async make({ file, command, input }, progress) {
          const files: OutputFile[] = []
          const handler = await MAKERS[command].load()
          await handler.run(parseInput(MAKERS[command].input, { ...input, file }), {
            ...context,
            progress,
            deliver: (made) => files.push(...made),
          })
          return files
        },
        deliver: context.deliver,
      },
      context,
    ),
  describe: ({ files, notes, moved }) =>
    [
      ...notes.map(inWords),
      `Wrote ${counted(files.length, 'file')}; ${files[0]} lists them.`,
      ...moved.map((block) => (block.kind === 'table' ? textTable(block.rows) : 'text' in block ? block.text : '')),
    ].join('\n'),
}
