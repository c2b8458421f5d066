import type { Analysis } from '../../../model/analysis/analyse.ts'
import type { Validation } from '../../../model/analysis/validate.ts'
import { accuracyFigures, confusionFigures } from './accuracy.ts'
import { comparisonFigures } from './comparisons.ts'
import { contentFigures } from './contents.ts'
import type { Figure, Presentation } from './figure.ts'
import { contactFigure, honestyFigures } from './honesty.ts'
import { topologyFigures } from './topology.ts'

/** What is known of a model run. `analysis` is null until "validate" has run. */
export interface Findings extends Presentation {
  run: number
  outOfDate: boolean
  validation: Validation | null
  analysis: Analysis | null
}

export interface Topic {
  title: string
  figures: Figure[]
}

export function topicsOf({ validation, analysis, ...site }: Findings): Topic[] {
  const contacts = validation?.contacts.length ? [contactFigure(validation, site)] : []
  const samples = validation?.reliability.length ? accuracyFigures(validation, analysis) : []
  return [
    { title: 'Accuracy', figures: [...contacts, ...samples] },
    { title: 'Uncertainty', figures: validation ? honestyFigures(validation, site) : [] },
    { title: 'Confusion', figures: confusionFigures(validation, analysis) },
    { title: 'Comparisons', figures: analysis?.comparedHoles ? comparisonFigures(analysis) : [] },
    { title: 'Contents', figures: analysis ? contentFigures(analysis, site) : [] },
    { title: 'Topology', figures: analysis ? topologyFigures(analysis, site) : [] },
  ]
}
