import { Table2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Figure } from '../../src/views/model/figures/figure.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import { Sized } from '../drawing/Sized.tsx'
import { IconButton } from '../ui/index.ts'
import { Figures, SaveCsv } from './Figures.tsx'

export function FigureCard({ figure, run }: { figure: Figure; run: number }): ReactNode {
  const { name, title, note, wide } = figure
  const [asTable, setAsTable] = useState(false)
  return (
    <article className={`figure stack ${wide ? 'wide' : ''}`} aria-label={title}>
      <header className="row">
        <h2 className="grow">{title}</h2>
        <IconButton icon={Table2} label="Show the figures" isSelected={asTable} onPress={() => setAsTable(!asTable)} />
        <SaveCsv request={{ layer: 'validation', table: name, run }} />
      </header>
      {asTable ? (
        <Figures label={title} table={figure} />
      ) : (
        <Sized>{({ width }) => <DrawingView drawing={figure.chart(width)} label={`${title}, as a chart`} />}</Sized>
      )}
      <p className="muted small">{note}</p>
    </article>
  )
}
