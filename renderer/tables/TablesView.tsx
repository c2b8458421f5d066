import './tables.css'
import { Table2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { DATA_LAYERS } from '../../src/boreholes/table-kinds.ts'
import { useCommand } from '../client/commands.ts'
import { useViewState } from '../state/view-state.ts'
import { EmptyState, Loaded, Segmented, Select, titleOf, Toolbar, type Choice } from '../ui/index.ts'
import { DataRows } from './DataRows.tsx'
import { LabelEditor } from './LabelEditor.tsx'
import { LayerRows } from './LayerRows.tsx'
import { Problems } from './Problems.tsx'
import type { TablesPage } from './state.ts'

const PAGES: Choice<TablesPage>[] = [
  { value: 'rows', label: 'Rows' },
  { value: 'labels', label: 'Labels' },
  { value: 'problems', label: 'Check' },
]

function Rows(): ReactNode {
  const [chosen, choose] = useViewState<string | null>('tables:layer', null)
  return (
    <Loaded query={useCommand('layers', {}, { keepPrevious: true })}>
      {({ layers }) => {
        const filled = layers.filter(({ shownIn, kind }) => shownIn.includes('table') && kind === 'features')
        // A table of data that is still empty can be typed into.
        const empty = DATA_LAYERS.filter((layer) => filled.every(({ request }) => request.layer !== layer))
        const tables = [
          ...filled,
          ...empty.map((layer) => ({ title: `${titleOf(layer)} (empty)`, request: { layer } })),
        ]
        const choices = tables.map(({ title, request }) => ({ value: JSON.stringify(request), label: title }))
        const at = choices.findIndex(({ value }) => value === chosen)
        const [{ title, request }, { value }] = [tables[Math.max(at, 0)], choices[Math.max(at, 0)]]
        const table = DATA_LAYERS.find((layer) => layer === request.layer)
        if (filled.length === 0 && at < 0) {
          return (
            <EmptyState icon={Table2} title="No data yet">
              Drop your files on the window, or choose Import.
            </EmptyState>
          )
        }
        return (
          <>
            <Toolbar label="Choice of table">
              <Select label="Table" hideLabel choices={choices} value={value} onChange={choose} />
            </Toolbar>
            {table ? <DataRows key={value} {...{ table, title }} /> : <LayerRows key={value} {...{ request, title }} />}
          </>
        )
      }}
    </Loaded>
  )
}

export default function TablesView(): ReactNode {
  const [page, setPage] = useViewState<TablesPage>('tables:page', 'rows')
  const Shown = { rows: Rows, labels: LabelEditor, problems: Problems }[page]
  // The choosers stand outside what they choose, so that they keep the focus.
  return (
    <div className="tables">
      <Toolbar label="Pages">
        <Segmented label="Page" hideLabel choices={PAGES} value={page} onChange={setPage} />
      </Toolbar>
      <Shown />
    </div>
  )
}
