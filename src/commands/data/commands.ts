import { z } from 'zod'
import { nameInput } from '../../common/name-input.ts'
import { DATA_LAYERS, LABEL_KINDS } from '../../boreholes/table-kinds.ts'
import { command, query } from '../command.ts'
import { importInput, reviewedInput } from './import-input.ts'

const table = z.enum(DATA_LAYERS)
const labelKind = z.enum(LABEL_KINDS)
const cells = z.record(z.string(), z.string()).default({}).meta({ placeholder: 'COLUMN=VALUE' })

const editInput = z.strictObject({
  table,
  where: cells.describe('Only the rows with this value'),
  row: z.array(z.int()).default([]).describe('Only these rows, by the numbers that "check --json" gives'),
  set: cells.describe('The value to give them; nothing after the sign makes a blank'),
  add: z.boolean().default(false).describe('Add a row of the values given by --set'),
  delete: z.boolean().default(false).describe('Delete the rows'),
})

const orderInput = z.strictObject({
  table,
  sort: z.strictObject({ column: z.string(), descending: z.boolean() }).optional(),
  filters: z.array(z.tuple([z.string(), z.string()])).default([]),
})

const rowsInput = z.strictObject({ table, ids: z.array(z.int()) })

export const dataCommands = {
  import: command({
    summary: 'Import boreholes, picks and GIS layers',
    access: 'write',
    job: true,
    input: importInput,
    positionals: ['files'],
    load: async () => (await import('./import.ts')).importer,
  }),
  check: command({
    summary: 'List the problems in the data',
    access: 'read',
    input: z.strictObject({ limit: z.int().min(0).default(50).describe('The most to list of each kind') }),
    load: async () => (await import('./rows.ts')).check,
  }),
  edit: command({
    summary: 'Change, add or delete rows of a table',
    access: 'write',
    input: editInput,
    positionals: ['table'],
    load: async () => (await import('./rows.ts')).edit,
  }),
  'levels-from-terrain': command({
    summary: "Give holes the terrain's elevation",
    access: 'write',
    input: z.strictObject({
      holes: z.array(z.string()).default([]).describe('By default, those that have no elevation'),
    }),
    positionals: ['holes'],
    load: async () => (await import('./rows.ts')).levels,
  }),
  labels: command({
    summary: 'List the labels, and those that look alike',
    access: 'read',
    input: z.strictObject({ kind: labelKind.optional() }),
    positionals: ['kind'],
    load: async () => (await import('./labels.ts')).list,
  }),
  'rename-label': command({
    summary: 'Rename a stratum, lithology, horizon or property',
    access: 'write',
    input: z.strictObject({ kind: labelKind, label: z.string(), name: nameInput.describe('Its new name') }),
    positionals: ['kind', 'label', 'name'],
    load: async () => (await import('./labels.ts')).rename,
  }),
  'merge-labels': command({
    summary: 'Make several labels one',
    access: 'write',
    input: z.strictObject({
      kind: labelKind,
      into: nameInput.describe('The label that they become'),
      labels: z.array(z.string()).min(1),
    }),
    positionals: ['kind', 'into', 'labels'],
    load: async () => (await import('./labels.ts')).merge,
  }),
  'edit-cells': query(
    z.strictObject({ table, changes: z.array(z.strictObject({ row: z.int().optional(), set: cells })) }),
    async () => (await import('../../importing/edit.ts')).editCells,
    { access: 'write' },
  ),
  'table-order': query(orderInput, async () => (await import('../../project/data-pages.ts')).orderRows),
  'table-rows': query(rowsInput, async () => (await import('../../project/data-pages.ts')).readPage),
  'preview-import': command({
    access: 'read',
    job: true,
    input: reviewedInput,
    load: async () => (await import('./import.ts')).preview,
  }),
  'rejected-rows': command({
    access: 'read',
    job: true,
    input: reviewedInput,
    load: async () => (await import('./import.ts')).rejected,
  }),
  'import-reviewed': command({
    access: 'write',
    job: true,
    input: reviewedInput,
    load: async () => (await import('./import.ts')).importer,
  }),
}
