/** Gravest first. A fault misleads the models; a doubt may well be true to the ground. */
export const PROBLEM_KINDS = {
  overlap: { title: 'Overlapping intervals', severity: 'fault' },
  'no-collar': { title: 'Holes with no collar', severity: 'fault' },
  'no-level': { title: 'Holes with no elevation', severity: 'fault' },
  'far-off': { title: 'Far-off positions', severity: 'fault' },
  'outlying-level': { title: 'Outlying collar levels', severity: 'doubt' },
  'slipped-level': { title: 'Holes that lie too high or low', severity: 'doubt' },
  'off-terrain': { title: 'Collars off the terrain', severity: 'doubt' },
  'duplicate-hole': { title: 'Duplicate holes', severity: 'doubt' },
  survey: { title: 'Doubtful surveys', severity: 'doubt' },
  gap: { title: 'Gaps in logs', severity: 'doubt' },
  'below-log': { title: 'Samples below their log', severity: 'doubt' },
  'repeated-pick': { title: 'Picks that disagree', severity: 'doubt' },
  'similar-labels': { title: 'Labels that look alike', severity: 'doubt' },
} as const

export type ProblemKind = keyof typeof PROBLEM_KINDS

export interface Problem {
  kind: ProblemKind
  message: string
  holeId?: string
  /** The layer, and the row of it, where it can be put right. */
  layer?: string
  row?: number
}
