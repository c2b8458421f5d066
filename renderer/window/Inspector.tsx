import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { View } from '../slots.ts'
import { featureKindOf, slot } from '../state/features.ts'
import { select, useSelection, type Selection } from '../state/selection.ts'
import { formatNumber, IconButton } from '../ui/index.ts'
import { Guard } from './Guard.tsx'
import { NextSteps, StepAfter } from './NextSteps.tsx'

function nameOf({ values, row }: Extract<Selection, { kind: 'feature' }>): string {
  if (typeof values.rank === 'number') return `Site ${values.rank}`
  return String(values.name ?? values.Name ?? values.label ?? `Feature ${row + 1}`)
}

function headingOf(selection: Selection): [kind: string, name: string] {
  switch (selection.kind) {
    case 'hole':
      return ['Hole', selection.holeId]
    case 'feature':
      return featureKindOf(selection.layer)?.heading(selection.values) ?? [selection.title, nameOf(selection)]
    case 'point':
      return ['Point', selection.at.map(formatNumber).join(', ')]
    case 'run':
      return ['Result', `Run ${selection.run}`]
    case 'layer':
      return ['Layer', selection.title]
  }
}

/** The right-hand panel: what is selected, then the settings of the view. */
export function Inspector({ view }: { view?: View }): ReactNode {
  const selection = useSelection()
  const [kind, name] = selection ? headingOf(selection) : []
  return (
    <aside className="side" aria-label="Inspector">
      {selection && (
        // A point is moved by typing in its panel, which must keep the focus.
        <div key={selection.kind === 'point' ? kind : `${kind} ${name}`}>
          <header className="inspected row">
            <div className="grow">
              <p className="muted small">{kind}</p>
              <h2>{name}</h2>
            </div>
            {selection.kind === 'run' && <StepAfter run={selection.run} />}
            <IconButton icon={X} label="Clear the selection" onPress={() => select(null)} />
          </header>
          {slot('inspector').map(({ component: Part }, index) => (
            <Guard key={index}>
              <Part selection={selection} />
            </Guard>
          ))}
        </div>
      )}
      {view?.settings && (
        <Guard key={view.id}>
          <view.settings />
        </Guard>
      )}
      {!selection && !view?.settings && <NextSteps />}
    </aside>
  )
}
