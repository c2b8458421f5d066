import { Map as MapIcon } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Mark } from '../../src/drawing/drawing.ts'
import { colouringKey } from '../../src/drawing/legend/key.ts'
import { circle, rectangle } from '../../src/drawing/marks.ts'
import { rasterMark } from '../../src/drawing/paper/map-layers.ts'
import { gridExtent, middleOf } from '../../src/geometry/extent.ts'
import type { RasterLayer } from '../../src/layers/layer.ts'
import { mainUnits } from '../../src/model/answers/map-units.ts'
import type { ModelRun } from '../../src/project/model-runs.ts'
import { changeRows } from '../../src/views/interpretation/change-rows.ts'
import type { LayerRequest } from '../../src/views/layers/options.ts'
import { useCommand } from '../client/commands.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import { KeyStrip } from '../legend/KeyStrip.tsx'
import { switchOn } from '../map/layer-rows.ts'
import { runTitle } from '../run-choice/describe.ts'
import { closeDialog } from '../state/dialog.ts'
import { revealMap } from '../state/map.ts'
import { Button, Loaded, Select, TableHead, type Choice } from '../ui/index.ts'

const ROOM = { width: 380, height: 340 }

const QUANTITIES: Choice<LayerRequest['quantity']>[] = [
  { value: 'top', label: 'Level of the top' },
  { value: 'base', label: 'Level of the base' },
  { value: 'thickness', label: 'Thickness' },
]

function DifferenceMap({ layer }: { layer: RasterLayer }): ReactNode {
  const collars = useCommand('layer', { layer: 'collars' }).data
  const [west, south, east, north] = gridExtent(layer.grid)
  const scale = Math.min(ROOM.width / (east - west), ROOM.height / (north - south))
  const box = { x: 0, y: 0, width: scale * (east - west), height: scale * (north - south) }
  const frame = { ...box, centre: middleOf([west, south, east, north]), resolution: 1 / scale }
  const vertices = (collars?.kind === 'features' && collars.shapes?.vertices) || []
  const holes = Array.from({ length: vertices.length / 3 }, (_, hole) =>
    circle([scale * (vertices[3 * hole] - west), scale * (north - vertices[3 * hole + 1])], 1.5, { fill: '#20242a' }),
  )
  const marks: Mark[] = [rasterMark(layer, frame), ...holes, rectangle(box, { stroke: 'muted' })]
  return (
    <>
      <DrawingView drawing={{ ...box, marks }} label={layer.caption?.title} />
      <KeyStrip groups={[colouringKey('Change', layer.style.colouring)]} />
    </>
  )
}

export default function ModelChanges({ runs }: { runs: ModelRun[] }): ReactNode {
  const inUse = runs.find((each) => each.inUse) ?? runs[0]
  const others = runs.filter((each) => each !== inUse)
  const plain = others.find(({ settings }) => settings.interpretation === false) ?? others[0]
  const [first, second] = inUse.settings.interpretation === false ? [plain, inUse] : [inUse, plain]
  const [pair, setPair] = useState({ run: first.id, against: second.id })
  const strata = mainUnits((runs.find(({ id }) => id === pair.run) ?? inUse).summary.classes).map(({ name }) => ({
    value: name,
    label: name,
  }))
  const [chosen, setShown] = useState<Pick<LayerRequest, 'of' | 'quantity'>>({ quantity: 'top' })
  const drawn = useCommand('list-interpretation', {}).data?.pieces.findLast(({ stratum }) =>
    strata.some(({ value }) => value === stratum),
  )
  const shown = { of: drawn?.stratum ?? strata.at(-1)?.value, ...chosen }
  const choices = runs.map((each) => ({ value: each.id, label: runTitle(each) }))
  const map = useCommand('layer', { layer: 'difference', ...pair, ...shown })
  const volumes = useCommand('compare-models', pair)
  function showOnMap(): void {
    switchOn('difference', {
      variant: `Change in ${shown.of}`,
      options: { ...pair, quantity: shown.quantity },
    })
    closeDialog()
    revealMap()
  }
  return (
    <div className="model-changes">
      <div className="stack">
        <div className="row">
          <Select
            label="From"
            choices={choices}
            value={pair.against}
            onChange={(against) => setPair({ ...pair, against })}
          />
          <Select label="To" choices={choices} value={pair.run} onChange={(run) => setPair({ ...pair, run })} />
        </div>
        <Loaded query={volumes}>
          {(changes) => {
            const [headings, ...rows] = changeRows(changes)
            return (
              <table className="table" aria-label="Volumes">
                <TableHead titles={headings} numeric={headings.slice(1)} />
                <tbody>
                  {rows.map((cells) => (
                    <tr key={cells[0]}>
                      {cells.map((cell, at) => (
                        <td key={at} className={at > 0 ? 'numeric' : undefined}>
                          {cell}
                        </td>
                      ))}
                    </tr>
                  ))}
                </tbody>
              </table>
            )
          }}
        </Loaded>
      </div>
      <div className="stack">
        <div className="row">
          <Select
            label="Change in"
            choices={QUANTITIES}
            value={shown.quantity}
            onChange={(quantity) => setShown({ ...shown, quantity })}
          />
          <Select label="Of" choices={strata} value={shown.of ?? ''} onChange={(of) => setShown({ ...shown, of })} />
        </div>
        <Loaded query={map}>{(layer) => layer.kind === 'raster' && <DifferenceMap layer={layer} />}</Loaded>
        <Button icon={MapIcon} onPress={showOnMap}>
          Show on the map
        </Button>
      </div>
    </div>
  )
}
