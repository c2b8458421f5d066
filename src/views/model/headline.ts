import { counted, formatCount } from '../../common/text.ts'
import type { Validation } from '../../model/analysis/validate.ts'

export function exactPercent(share: number): string {
  return `${(100 * share).toFixed(1)}%`
}

/** The figures that the product leads with. */
export function headlineScores({ stratum, lithology, calibrationError }: Validation): [label: string, value: string][] {
  const scores: [string, string][] = []
  if (stratum) scores.push(['Stratum right', exactPercent(stratum.accuracy)])
  if (lithology) scores.push([stratum ? 'With lithology' : 'Lithology right', exactPercent(lithology.accuracy)])
  return [...scores, ['Calibration error', `${(100 * calibrationError).toFixed(1)} points`]]
}

export function describeValidation(validation: Validation | null): string {
  if (!validation) return 'Not validated: the logs all come from one spot, so there is no hole to leave out.'
  const { holes, testedHoles } = validation
  const tested = `${testedHoles < holes ? `${formatCount(testedHoles)} of ` : ''}${counted(holes, 'hole')}`
  const scores = headlineScores(validation).map(([name, value]) => `${name.toLowerCase()} ${value}`)
  return `On ${tested} left out: ${scores.join(', ')}.`
}

export function staleNote({ run, outOfDate }: { run: number; outOfDate: boolean }): string {
  return outOfDate ? `\nThe data has changed since run ${run}. Run "model" again to take it in.` : ''
}
