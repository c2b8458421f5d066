import { z } from 'zod'
import { nameInput } from '../../common/name-input.ts'
import { command, noInput, runInput } from '../command.ts'

export const runCommands = {
  runs: command({
    summary: 'List the runs, and say which are out of date',
    access: 'read',
    input: noInput,
    load: async () => (await import('./manage.ts')).list,
  }),
  'name-run': command({
    summary: 'Give a run a name',
    access: 'write',
    input: z.strictObject({ run: runInput, name: nameInput }),
    positionals: ['run', 'name'],
    load: async () => (await import('./manage.ts')).rename,
  }),
  'use-run': command({
    summary: 'Make a run the one of its kind that maps, sections, volumes and the report show',
    access: 'write',
    input: z.strictObject({ run: runInput }),
    positionals: ['run'],
    load: async () => (await import('./manage.ts')).use,
  }),
  'delete-run': command({
    summary: 'Delete a run and free its disk space; this cannot be undone',
    access: 'write',
    job: true,
    input: z.strictObject({ run: runInput }),
    positionals: ['run'],
    load: async () => (await import('./manage.ts')).remove,
  }),
}
