import { toFigures } from '../../common/rounding.ts'
import { counted, formatCount, percent } from '../../common/text.ts'
import { withUnit, type Units } from '../../common/units.ts'
import type { ContactError } from '../../model/analysis/contacts.ts'
import type { Validation } from '../../model/analysis/validate.ts'
import type { Quantity } from '../../model/answers/measures.ts'

export function exactPercent(share: number): string {
  return `${(100 * share).toFixed(1)}%`
}

type Unit = Units['verticalUnit']

function length(value: number, unit: Unit): string {
  return withUnit(toFigures(value, 2), unit)
}

/** The figures that the product leads with. */
export function headlineScores(
  { allContacts, stratum, lithology, calibrationError }: Validation,
  unit: Unit,
): [label: string, value: string][] {
  const { mean, held, inverseDistance } = allContacts
  const scores: [string, string][] = []
  if (typeof mean === 'number') scores.push(['Error of contacts', length(mean, unit)])
  if (typeof mean === 'number' && typeof inverseDistance === 'number')
    scores.push(['By inverse distance', length(inverseDistance, unit)])
  if (typeof held === 'number') scores.push(['90% ranges held', percent(held)])
  if (stratum) scores.push(['Stratum right', exactPercent(stratum.accuracy)])
  if (lithology) scores.push([stratum ? 'With lithology' : 'Lithology right', exactPercent(lithology.accuracy)])
  return stratum || lithology
    ? [...scores, ['Calibration error', `${(100 * calibrationError).toFixed(1)} points`]]
    : scores
}

export function describeValidation(validation: Validation | null, unit: Unit): string {
  if (!validation) return 'Not validated: the logs all come from one spot, so there is no hole to leave out.'
  const { holes, testedHoles } = validation
  const tested = `${testedHoles < holes ? `${formatCount(testedHoles)} of ` : ''}${counted(holes, 'hole')}`
  const scores = headlineScores(validation, unit).map(([name, value]) => `${name.toLowerCase()} ${value}`)
  return `On ${tested} left out: ${scores.join(', ')}.`
}

export function errorInWords({ contacts, mean, held, inverseDistance }: ContactError, unit: Unit): string {
  if (typeof mean !== 'number') return `The model missed it in all ${counted(contacts, 'hole')}`
  const others = [
    typeof held === 'number' && `the 90% range held in ${percent(held)}`,
    typeof inverseDistance === 'number' && `inverse distance ${length(inverseDistance, unit)}`,
  ]
  return [`${length(mean, unit)} on average in ${counted(contacts, 'hole')}`, ...others.filter(Boolean)].join('; ')
}

export function cautionsOn({ id, outOfDate }: { id: number; outOfDate: boolean }): string[] {
  return outOfDate ? [`The data has changed since run ${id}.`] : []
}

export const MEASURE_PHRASES: Record<Quantity, string> = {
  top: 'Top of',
  base: 'Base of',
  depth: 'Depth to',
  thickness: 'Thickness of',
}
