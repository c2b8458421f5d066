import type { ReactNode } from 'react'
import { ListBox, ListBoxItem } from 'react-aria-components'
import { TABLE_KINDS } from '../../src/boreholes/table-kinds.ts'
import { counted, formatCount } from '../../src/common/text.ts'
import type { ImportPreview } from '../../src/importing/preview.ts'
import { Badge } from '../ui/index.ts'

/** Stands for the page of changes among the numbers of the tables. */
export const OUTCOME = -1

interface Props {
  preview: ImportPreview
  shown: number
  onShow: (table: number) => void
}

export function TableList({ preview: { tables, report }, shown, onShow }: Props): ReactNode {
  return (
    <ListBox
      aria-label="Tables"
      className="import-tables"
      selectionMode="single"
      selectionBehavior="replace"
      disallowEmptySelection
      selectedKeys={[shown]}
      onSelectionChange={([key]) => onShow(key as number)}
    >
      {report && (
        <ListBoxItem id={OUTCOME} textValue="What will change">
          <strong>What will change</strong>
        </ListBoxItem>
      )}
      {tables.map(({ file, sheet, layout, problem, rowCount, outcome }, number) => (
        <ListBoxItem key={number} id={number} textValue={sheet ?? file}>
          <div className="grow">
            <div className="truncate">
              {sheet} <span className={sheet === undefined ? undefined : 'muted'}>{file}</span>
            </div>
            <div className="muted small truncate">
              {layout && !problem ? TABLE_KINDS[layout.kind].title : 'Passed over'}, {counted(rowCount, 'row')}
            </div>
          </div>
          {problem && <Badge tone="warning">Check</Badge>}
          {outcome && outcome.rejected > 0 && <Badge tone="warning">{formatCount(outcome.rejected)} rejected</Badge>}
        </ListBoxItem>
      ))}
    </ListBox>
  )
}
