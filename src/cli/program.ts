import { program } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { explainFailure } from '../commands/failures.ts'
import { commands, type CommandName } from '../commands/table.ts'
import { inWords } from '../commands/wording.ts'
import { UserError } from '../common/notes.ts'
import { printable } from './print.ts'
import type { ServeOptions } from './serve.ts'
import { configureSubcommand } from './subcommand.ts'

program.name('lithoscope').description(manifest.description).version(manifest.version)

for (const [name, { summary }] of Object.entries(commands)) {
  if (summary === undefined) continue
  const parser = program.command(name).description(summary)
  // Deriving every command's options would slow every start.
  if (process.argv.includes(name)) configureSubcommand(parser, name as CommandName)
}

program
  .command('serve')
  .description('Serve the workbench on this computer, and open it in a browser')
  .argument('[project]', 'A .litho project file to open')
  .option('--port <number>', 'The port on 127.0.0.1; 0 takes any free one', '0')
  .option('--folder <path>', 'Where the start screen lists and creates projects (default: beside the project, or here)')
  .option('--json', 'Print the address as one JSON object, and open no browser')
  .action(async (project: string | undefined, options: ServeOptions) =>
    (await import('./serve.ts')).serve(project, options),
  )

try {
  await program.parseAsync()
} catch (thrown) {
  const error = explainFailure(thrown)
  console.error(error instanceof UserError ? printable(inWords(error.note)) : error)
  process.exitCode = 1
}
