/** Reports how much of a job is done, from 0 to 1. It throws once the job is cancelled, so call it often. */
export type Progress = (fraction: number, stage?: string) => void

export const noProgress: Progress = () => {}

/** The stretch of `whole` that one stage of a job fills. */
export function stageOf(whole: Progress, from: number, to: number, name?: string): Progress {
  return (fraction, stage) => whole(from + (to - from) * fraction, name ?? stage)
}

/** Takes each of `count` results as it comes, and reports that. */
export function collect<Result>(
  results: Iterable<Result>,
  count: number,
  progress: Progress,
  stage?: string,
): Result[] {
  const all: Result[] = []
  for (const result of results) progress(all.push(result) / count, stage)
  return all
}
