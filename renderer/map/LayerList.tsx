import { GripVertical, Plus, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import * as Aria from 'react-aria-components'
import { useOverview } from '../client/commands.ts'
import { RunSelect } from '../run-choice/RunSelect.tsx'
import { select, useSelectedLayer } from '../state/selection.ts'
import { Badge, Button, Checkbox, Menu, Select, type MenuEntry } from '../ui/index.ts'
import { changeLayer, orderLayers, showLayer, useHorizon, useLayerRows, type LayerRow } from './layer-rows.ts'
import { Cautions, ColourKey, Swatch } from './Legend.tsx'
import { useShownLayers, type LoadedLayer } from './shown-layers.ts'

function selectLayer({ key, title }: LayerRow): void {
  select({ kind: 'layer', key, title })
}

function addition(row: LayerRow): MenuEntry {
  return { title: row.title, run: () => showLayer(row.key, row.title) }
}

function HorizonChoice(): ReactNode {
  const { horizon = '', horizons, setHorizon } = useHorizon()
  // Beside a map of a top, "Horizon" would seem to choose that too.
  const label = useOverview().runKinds.includes('faults') ? 'Faults on' : 'Horizon'
  if (horizons.length < 2) return null
  const choices = horizons.map((value) => ({ value, label: value }))
  return <Select label={label} choices={choices} value={horizon} onChange={setHorizon} />
}

/** What every view shows. */
export function ShownChoices(): ReactNode {
  return (
    <div className="layer-choices stack">
      <RunSelect kind="faults" />
      <RunSelect kind="model" />
      <HorizonChoice />
    </div>
  )
}

function LayerLine({ row, layer, error }: { row: LayerRow; layer?: LoadedLayer; error?: string }): ReactNode {
  const { key, title, visible, variants, chosen } = row
  return (
    <>
      <div className="list-item">
        <Checkbox
          label={`Show ${title}`}
          hideLabel
          value={visible}
          onChange={(on) => changeLayer(key, { visible: on })}
        />
        {layer && <Swatch layer={layer} />}
        <span className={`grow truncate ${visible ? '' : 'muted'}`} title={chosen.title}>
          {variants.length > 1 ? chosen.title : title}
        </span>
        {layer?.kind === 'features' && layer.count === 0 && <Badge>None</Badge>}
        {error && <TriangleAlert aria-label={error} />}
        <Aria.Button slot="drag" className="grip">
          <GripVertical />
        </Aria.Button>
      </div>
      {layer && <Cautions layer={layer} />}
      {layer && <ColourKey layer={layer} />}
    </>
  )
}

export function LayerList(): ReactNode {
  const rows = useLayerRows() ?? []
  const { shown, errors } = useShownLayers(rows)
  const selected = useSelectedLayer()
  const others = Map.groupBy(
    rows.filter(({ listed }) => !listed),
    ({ group }) => group,
  )
  const { dragAndDropHooks } = Aria.useDragAndDrop({
    getItems: (keys) => [...keys].map((key) => ({ 'text/plain': String(key) })),
    onReorder({ keys, target }) {
      const rest = rows.map(({ key }) => key).filter((key) => !keys.has(key))
      const at = rest.indexOf(String(target.key))
      if (at >= 0)
        orderLayers(rest.toSpliced(at + Number(target.dropPosition === 'after'), 0, ...[...keys].map(String)))
    },
  })
  return (
    <div className="section-body stack flush">
      <Aria.GridList
        className="layers"
        aria-label="Layers"
        dragAndDropHooks={dragAndDropHooks}
        selectionMode="single"
        selectedKeys={selected === null ? [] : [selected]}
        onSelectionChange={([key]) => {
          const row = rows.find((each) => each.key === key)
          return row ? selectLayer(row) : select(null)
        }}
        renderEmptyState={() => <p className="side-hint">Imported data and results appear here.</p>}
      >
        {rows
          .filter(({ listed }) => listed)
          .map((row) => (
            <Aria.GridListItem key={row.key} id={row.key} textValue={row.title} className="layer">
              <LayerLine row={row} layer={shown.find((each) => each.row === row)?.layer} error={errors.get(row.key)} />
            </Aria.GridListItem>
          ))}
      </Aria.GridList>
      {others.size > 0 && (
        <Menu headings={[...others.keys()]} groups={[...others.values()].map((group) => group.map(addition))}>
          <Button variant="quiet" icon={Plus}>
            Add a layer
          </Button>
        </Menu>
      )}
    </div>
  )
}
