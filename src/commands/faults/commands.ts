import { z } from 'zod'
import { nameInput } from '../../common/name-input.ts'
import { thresholdInput, layerOptions } from '../../views/layers/options.ts'
import { command, coordinateInput, MOST_VERTICES, noInput, runInput, seedInput, query } from '../command.ts'

const faultsInput = z.strictObject({
  horizon: z
    .string()
    .optional()
    .meta({ title: 'Horizon', description: 'Imported picks, or a contact in the logs (default: all)' }),
  method: z
    .enum(['step', 'svm'])
    .default('step')
    .meta({ title: 'Method', description: 'The step detector, or the published SVM' }),
  model: runInput
    .optional()
    .meta({ title: 'Trained SVM', description: 'A train-svm run to use (default: train on slopes like each horizon)' }),
  seed: seedInput,
})

const { horizon, threshold, clusters, vectors } = layerOptions.shape
const against = runInput.optional().describe('The other run (default: the one before)')
const run = runInput.optional().describe('The run to take results from (default: the latest)')
const place = z.tuple([coordinateInput, coordinateInput]).meta({ placeholder: 'X,Y' })
const fault = z.string().describe('The name of a fault; or "trace 3", which accepts that trace')
const line = z
  .array(coordinateInput)
  .max(2 * MOST_VERTICES)
  .refine(({ length }) => length >= 4 && length % 2 === 0, 'Give an easting and a northing for two points or more')
  .meta({ placeholder: 'X,Y,X,Y…' })
const traces = z.array(z.int().positive()).min(1).describe('Their numbers, as "traces" lists them, with commas between')

export const traceChoice = z.strictObject({ traces })

export const acceptInput = z.strictObject({
  traces: traces.optional(),
  name: nameInput.optional().describe('A name for the fault'),
  all: z.boolean().default(false).describe('Accept every proposed trace, but those that may be erosion'),
  horizon: horizon.describe('With --all: only on this horizon'),
  confidence: z.number().min(0).max(1).optional().describe('With --all: only from this confidence up'),
})

export const newFault = z.strictObject({
  line: line.describe('Its points, in the coordinates of the project'),
  name: nameInput.optional().describe('Default: Fault 1, Fault 2 and so on'),
})

export const faultChange = z.strictObject({
  fault,
  name: nameInput.optional().describe('A new name'),
  line: line.optional().describe('New points'),
  level: coordinateInput.optional().describe('The elevation at which its line is drawn'),
  dip: z.string().optional().describe('In degrees, from 5 to 90; or "proposed", which fits it to the logs and picks'),
  dipDirection: z.number().min(0).max(360).optional().describe('A bearing on the side that it dips towards'),
  youngest: z.string().optional().describe('The youngest stratum that it cuts, or "proposed"'),
  throw: z
    .record(z.string(), z.string())
    .optional()
    .describe('How far its right-hand side drops on a horizon, looking along its strike; or "proposed"')
    .meta({ placeholder: 'HORIZON=THROW' }),
})

export const faultMark = z.strictObject({
  fault,
  hole: z.string().describe('A hole that passes through it'),
  depth: z
    .number()
    .min(0)
    .max(1e6)
    .optional()
    .describe('How far down the hole it does so (default: withdraw the mark)'),
})

export const pickChoice = z
  .strictObject({
    hole: z.string().optional().describe('The hole that the pick is from'),
    at: z
      .array(coordinateInput)
      .min(2)
      .max(3)
      .optional()
      .describe('Where it is; the elevation tells two at one spot apart')
      .meta({ placeholder: 'X,Y[,Z]' }),
    horizon,
  })
  .refine(({ hole, at }) => hole !== undefined || at !== undefined, 'Give a hole or a place')

export const erosionChoice = z.strictObject({
  horizon: z.string().describe('One that "horizons" lists'),
  erosional: z.enum(['yes', 'no', 'proposed']).default('yes').describe('With "proposed", the logs decide'),
})

export const explainInput = z.strictObject({
  trace: z.int().positive().optional().describe('The number of a trace'),
  fault: z.string().optional().describe('The name of an accepted fault'),
  at: place.optional().describe('Where on it to cut the profile; alone, a place in a triangle'),
  horizon: horizon.describe('For a fault or a triangle: the horizon to show'),
  run,
})

const comparison = z.strictObject({ run, against, horizon, threshold })

const interpreting = {
  accept: command({
    summary: 'Accept proposed traces as faults, which the model then honours',
    access: 'write',
    input: acceptInput,
    positionals: ['traces'],
    load: async () => (await import('./decisions.ts')).accept,
  }),
  reject: command({
    summary: 'Reject proposed traces',
    access: 'write',
    input: traceChoice,
    positionals: ['traces'],
    load: async () => (await import('./decisions.ts')).reject,
  }),
  reconsider: command({
    summary: 'Let rejected traces be proposed again',
    access: 'write',
    input: traceChoice,
    positionals: ['traces'],
    load: async () => (await import('./decisions.ts')).reconsider,
  }),
  'draw-fault': command({
    summary: 'Add a fault along a line of your own',
    access: 'write',
    input: newFault,
    load: async () => (await import('./decisions.ts')).draw,
  }),
  'change-fault': command({
    summary: 'Rename or reshape a fault, or set its dip, its throws or the youngest stratum that it cuts',
    access: 'write',
    input: faultChange,
    positionals: ['fault'],
    load: async () => (await import('./decisions.ts')).change,
  }),
  'mark-fault': command({
    summary: 'Mark where a hole passes through a fault, which is then fitted through the marks',
    access: 'write',
    input: faultMark,
    positionals: ['fault'],
    load: async () => (await import('./decisions.ts')).mark,
  }),
  'split-fault': command({
    summary: 'Split a fault in two',
    access: 'write',
    input: z.strictObject({ fault, at: place.describe('Where to split it') }),
    positionals: ['fault'],
    load: async () => (await import('./decisions.ts')).split,
  }),
  'join-faults': command({
    summary: 'Join two faults into one, which keeps the name of the first',
    access: 'write',
    input: z.strictObject({ fault, other: fault }),
    positionals: ['fault', 'other'],
    load: async () => (await import('./decisions.ts')).join,
  }),
  'delete-fault': command({
    summary: 'Delete an accepted or drawn fault',
    access: 'write',
    input: z.strictObject({ fault: z.string().describe('The name of a fault') }),
    positionals: ['fault'],
    load: async () => (await import('./decisions.ts')).remove,
  }),
}

export const faultCommands = {
  horizons: command({
    summary: 'List the horizons that the picks and the logs give',
    access: 'read',
    input: noInput,
    load: async () => (await import('./lists.ts')).listOfHorizons,
  }),
  faults: command({
    summary: 'Find the faults on one horizon, or on all',
    access: 'write',
    job: true,
    parallel: true,
    input: faultsInput,
    load: () => import('./search.ts'),
  }),
  traces: command({
    summary: 'List the proposed traces and the accepted faults',
    access: 'read',
    input: z.strictObject({ horizon }),
    load: async () => (await import('./lists.ts')).listOfTraces,
  }),
  interpretation: query(
    z.strictObject({ horizon }),
    async () => (await import('../../views/faults/review.ts')).readFaultReview,
  ),
  explain: command({
    summary: 'Show why a trace or a triangle was flagged: the picks across it, and the step that fits them',
    access: 'read',
    input: explainInput,
    load: async () => (await import('./lists.ts')).explanation,
  }),
  'set-threshold': command({
    summary: 'Move the probability that counts as a fault, without running again',
    access: 'write',
    input: z.strictObject({
      threshold: thresholdInput.optional().describe('From 0.01 to 0.99 (default: each method’s own)'),
    }),
    positionals: ['threshold'],
    load: async () => (await import('./horizons.ts')).moveThreshold,
  }),
  'set-erosional': command({
    summary: 'Say whether a horizon is an erosion surface, whose steps need not be faults',
    access: 'write',
    input: erosionChoice,
    positionals: ['horizon', 'erosional'],
    load: async () => (await import('./horizons.ts')).markErosional,
  }),
  ...interpreting,
  suspects: command({
    summary: 'List the picks that are likely to be wrong, with the elevation to expect',
    access: 'read',
    input: z.strictObject({ horizon, run }),
    load: async () => (await import('./lists.ts')).listOfSuspects,
  }),
  'exclude-pick': command({
    summary: 'Leave a pick out of the search for faults',
    access: 'write',
    input: pickChoice,
    load: async () => (await import('./horizons.ts')).exclude,
  }),
  'restore-pick': command({
    summary: 'Bring an excluded pick back',
    access: 'write',
    input: pickChoice,
    load: async () => (await import('./horizons.ts')).restore,
  }),
  structure: command({
    summary: 'Give the regional dip, the strikes of the faults and k-means clusters of dips',
    access: 'read',
    input: z.strictObject({ horizon, run, threshold, clusters, vectors }),
    load: async () => (await import('./lists.ts')).structure,
  }),
  'compare-faults': command({
    summary: 'Compare two fault runs, triangle by triangle',
    access: 'read',
    input: comparison,
    positionals: ['run', 'against'],
    load: async () => (await import('./lists.ts')).runComparison,
  }),
  'comparison-maps': query(comparison, async () => (await import('../../views/faults/compare.ts')).comparisonMaps),
}
