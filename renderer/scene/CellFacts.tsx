import type { ReactNode } from 'react'
import { percent } from '../../src/common/text.ts'
import type { Point3 } from '../../src/geometry/points.ts'
import { estimateText } from '../../src/model/design-words.ts'
import { givesSurfaces } from '../../src/model/methods.ts'
import { useCommand } from '../client/commands.ts'
import { useShownModel } from '../legend/model-choice.tsx'
import type { Selection } from '../state/selection.ts'
import { Facts, formatValue, Notice, Section } from '../ui/index.ts'

function Cell({ at }: { at: Point3 }): ReactNode {
  const { model } = useShownModel()
  const cell = useCommand('model-cell', model ? { run: model.id, at } : null).data
  if (!cell) return null
  return (
    <Section title={givesSurfaces(model?.settings) ? 'The best model here' : 'Cell of the model'}>
      <Facts
        facts={[
          ['Stratum', formatValue(cell.stratum)],
          ['Lithology', formatValue(cell.lithology)],
          ['Probability', percent(cell.probability)],
          ['Entropy', `${cell.relativeEntropy.toFixed(2)} (${cell.entropy.toFixed(2)} bits)`],
          ...cell.properties.map((estimate): [string, string] => [estimate.name, estimateText(estimate)]),
        ]}
      />
      {cell.extrapolated && <Notice tone="warning">Extrapolated: far from any hole, or below them all.</Notice>}
    </Section>
  )
}

export default function CellFacts({ selection }: { selection: Selection }): ReactNode {
  return selection.kind === 'point' && selection.at.length === 3 && <Cell at={selection.at} />
}
