import { Columns2, Compass, Map as MapIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatCount, percent } from '../../src/common/text.ts'
import type { Drawing } from '../../src/drawing/drawing.ts'
import { roseDiagram } from '../../src/drawing/faults/rose.ts'
import { CLUSTER_COLOURS, stereonet, stereonetNote } from '../../src/drawing/faults/stereonet.ts'
import type { HorizonStructure } from '../../src/views/faults/structure.ts'
import { dipText } from '../../src/views/faults/wording.ts'
import { useCommand } from '../client/commands.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import { changeLayer, showLayer, useHorizon, useLayerRows, type LayerRow } from '../map/layer-rows.ts'
import { FaultsDialog } from '../runs/dialogs.tsx'
import { openDialog } from '../state/dialog.ts'
import { Button, EmptyState, IconButton, Loaded, Loading, NoteView, Select, Toolbar } from '../ui/index.ts'
import { TraceTable } from './TraceTable.tsx'
import { compareRuns } from './actions.tsx'
import { Dash } from './controls.tsx'
import { ClusterControls } from './layer-controls.tsx'

const DIAMETER = 290
/** Below this, the triangles dip too many ways for their mean to describe the horizon. */
const CONSISTENT = 0.5

function Card({
  title,
  drawing,
  action,
  children,
}: {
  title: string
  drawing: Drawing
  action?: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <article className="figure stack" aria-label={title}>
      <header className="row">
        <h2 className="grow">{title}</h2>
        {action}
      </header>
      <DrawingView drawing={drawing} label={title} style={{ alignSelf: 'center' }} />
      {children}
    </article>
  )
}

function RegionalDip({ regional }: Pick<HorizonStructure, 'regional'>): ReactNode {
  if (!regional) return <p className="muted">Every triangle is faulted, so there is no regional dip.</p>
  const { dip, direction, triangles, consistency } = regional
  return (
    <dl className="headline">
      <div>
        <dt className="muted small">Regional dip, from {formatCount(triangles)} unfaulted triangles</dt>
        <dd>{dipText(dip, direction)}</dd>
      </div>
      <div>
        <dt className="muted small">
          {consistency < CONSISTENT
            ? 'Consistency: it dips many ways, as a fold or a rough surface does'
            : 'Consistency of that direction'}
        </dt>
        <dd>{percent(consistency)}</dd>
      </div>
    </dl>
  )
}

function Figures({
  structure: { regional, rose, clustering, run, notes },
  row,
}: {
  structure: HorizonStructure
  row: LayerRow
}): ReactNode {
  const counted =
    rose.of === 'faults'
      ? 'The accepted and proposed faults on this horizon, by length.'
      : 'The flagged triangles, by number.'
  return (
    <>
      <p className="muted small">
        From {run.name ?? `run ${run.id}`}, by the {run.settings.method === 'svm' ? 'published SVM' : 'step detector'}.
      </p>
      {notes.map((note) => (
        <NoteView key={note.code} note={note} />
      ))}
      <RegionalDip regional={regional} />
      <div className="round-figures">
        <Card title="Rose of strikes" drawing={roseDiagram(rose.petals, DIAMETER)}>
          <p className="muted small">
            {rose.petals.some(Boolean)
              ? `${counted} A petal’s area shows its share.`
              : 'No fault is traced on this horizon.'}
          </p>
        </Card>
        {clustering && (
          <Card
            title="K-means on a stereonet"
            drawing={stereonet(clustering, DIAMETER)}
            action={
              <IconButton
                icon={MapIcon}
                label="Show the clusters on the map"
                onPress={() => showLayer('clusters', 'K-means clusters')}
              />
            }
          >
            <ClusterControls request={row.request} setOptions={(options) => changeLayer(row.key, { options })} />
            <ul className="agreements small">
              {clustering.centres.map(({ cluster, dip, direction, triangles }) => (
                <li key={cluster} className="row">
                  <Dash colour={CLUSTER_COLOURS[cluster]} isDot />
                  <span className="grow">{`${cluster + 1}: ${dipText(dip, direction)}`}</span>
                  <span className="muted numeric">{formatCount(triangles)} triangles</span>
                </li>
              ))}
            </ul>
            <p className="muted small">{stereonetNote(clustering)}</p>
          </Card>
        )}
      </div>
    </>
  )
}

export default function StructureView(): ReactNode {
  const { horizon = '', horizons, setHorizon } = useHorizon()
  const rows = useLayerRows()
  const row = rows?.find(({ key }) => key === 'clusters')
  const query = useCommand(
    'structure',
    row ? { horizon, clusters: row.request.clusters, vectors: row.request.vectors } : null,
    { keepPrevious: true },
  )
  if (!rows) return <Loading />
  if (!row) {
    const find = (
      <Button variant="primary" onPress={() => openDialog(<FaultsDialog />)}>
        Find faults…
      </Button>
    )
    return (
      <EmptyState icon={Compass} title="No horizon has been searched yet" actions={find}>
        Each one’s regional dip, the strikes of its faults and its stereonet appear here.
      </EmptyState>
    )
  }
  return (
    <div className="view">
      <Toolbar label="Structure">
        <Select
          label="Horizon shown"
          hideLabel
          choices={horizons.map((value) => ({ value, label: value }))}
          value={horizon}
          onChange={setHorizon}
        />
        <span className="grow" />
        <Button icon={Columns2} onPress={() => compareRuns()}>
          Compare runs…
        </Button>
      </Toolbar>
      <div className="analysis stack">
        <Loaded query={query}>{({ horizons: [structure] }) => <Figures {...{ structure, row }} />}</Loaded>
        <TraceTable />
      </div>
    </div>
  )
}
