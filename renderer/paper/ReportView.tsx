import './paper.css'
import { FileDown } from 'lucide-react'
import { memo, useDeferredValue, type ReactNode } from 'react'
import type { Block } from '../../src/drawing/paper/report.ts'
import { run, useCommand } from '../client/commands.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import { useViewState } from '../state/view-state.ts'
import { Button, Checkbox, Loaded, TableHead, TextField, Toolbar } from '../ui/index.ts'

export function BlockView({ block }: { block: Block }): ReactNode {
  if (block.kind === 'heading') {
    // The window has the page's first heading.
    const Heading = (['h2', 'h3', 'h4'] as const)[block.level - 1]
    return <Heading>{block.text}</Heading>
  }
  if (block.kind === 'text') return <p className={block.caution ? 'caution' : undefined}>{block.text}</p>
  if (block.kind === 'figure') {
    return (
      <figure>
        <DrawingView drawing={block.drawing} label={block.caption} />
        <figcaption className="muted small">{block.caption}</figcaption>
      </figure>
    )
  }
  const [header, ...rows] = block.rows
  return (
    <table className="table">
      <TableHead titles={header} />
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {row.map((cell, at) => (
              <td key={at}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

const NO_BLOCKS: Block[] = []
const KeptBlock = memo(BlockView)

/** A large site's figures have tens of thousands of marks, so they are made between frames. */
function Article({ blocks }: { blocks: Block[] }): ReactNode {
  const ready = useDeferredValue(blocks, NO_BLOCKS)
  return (
    <article data-theme="light" aria-busy={ready !== blocks}>
      {ready.map((block, index) => (
        <KeptBlock key={index} block={block} />
      ))}
    </article>
  )
}

export default function ReportView(): ReactNode {
  const [author, setAuthor] = useViewState('reportAuthor', '')
  const [isKept, setKept] = useViewState('reportKept', false)
  const save = (format: string): ReactNode => (
    <Button
      icon={FileDown}
      onPress={() => void run('report', { file: `report.${format}`, author, save: isKept }, { title: 'Report' })}
    >
      Save {format.toUpperCase()}
    </Button>
  )
  return (
    <>
      <Toolbar label="Report">
        {save('pdf')}
        {save('html')}
        <TextField label="Prepared by" value={author} onChange={setAuthor} />
        <Checkbox label="Keep for the next issue" value={isKept} onChange={setKept} />
      </Toolbar>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, by keyboard too */}
      <section className="report" aria-label="The report" tabIndex={0}>
        <Loaded query={useCommand('preview-report', {})}>{({ blocks }) => <Article blocks={blocks} />}</Loaded>
      </section>
    </>
  )
}
