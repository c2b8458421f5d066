export function staleNote({ run, outOfDate }: { run: number; outOfDate: boolean }): string {
  return outOfDate ? `\nThe data has changed since run ${run}. Run "model" again to take it in.` : ''
}
