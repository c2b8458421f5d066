// What the inspector says of things picked on the map.
import { EyeOff, Scan } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatCount } from '../../src/common/text.ts'
import { layerExtent, type RasterLayer } from '../../src/layers/layer.ts'
import { useCommand } from '../client/commands.ts'
import { featureKindOf, slot } from '../state/features.ts'
import { revealMap, zoomMapTo } from '../state/map.ts'
import { select, type Selection } from '../state/selection.ts'
import { Button, Checkbox, Facts, formatValue, Notice, Section, Select, Slider, titleOf } from '../ui/index.ts'
import { changeLayer, useLayerRows, type LayerRow } from './layer-rows.ts'
import { rowHolding, valueAt, valuesOf } from './picking.ts'
import { opacityOf, useShownLayers, type LoadedLayer } from './shown-layers.ts'

/** A triangle's corners are on the map already. */
const CORNER = /^[xyz]\d$/

function zoomToLayer(layer?: LoadedLayer): void {
  const extent = layer && layerExtent(layer)
  if (!extent) return
  const [west, south, east, north] = extent
  zoomMapTo([
    [west, south],
    [east, north],
  ])
  revealMap()
}

function LayerSettings({ row }: { row: LayerRow }): ReactNode {
  const { key, variants, chosen, request } = row
  const { shown, errors } = useShownLayers([row])
  const layer = shown.at(0)?.layer
  const remove = (): void => {
    changeLayer(key, { listed: false })
    select(null)
  }
  return (
    <Section title="Display">
      {errors.has(key) && <Notice tone="warning">{errors.get(key)}</Notice>}
      {variants.length > 1 && (
        <Select
          label="Show"
          choices={variants.map(({ title }) => ({ value: title, label: title }))}
          value={chosen.title}
          onChange={(variant) => changeLayer(key, { variant })}
        />
      )}
      {slot('layerControls').map(
        ({ layer: name, component: Controls }, index) =>
          name === request.layer && (
            <Controls key={index} request={request} setOptions={(options) => changeLayer(key, { options })} />
          ),
      )}
      {layer && (
        <Slider
          label="Opacity"
          minValue={0}
          maxValue={100}
          step={5}
          format={(percent) => `${percent}%`}
          value={Math.round(100 * opacityOf(layer, row))}
          onChange={(percent: number) => changeLayer(key, { opacity: percent / 100 })}
        />
      )}
      {chosen.overlays && (
        <Checkbox
          label="Contours and logged values"
          value={row.overlays}
          onChange={(overlays) => changeLayer(key, { overlays })}
        />
      )}
      {layer?.kind === 'features' && layer.style?.labelColumn && (
        <Checkbox
          label="Labels, where there is room"
          value={row.labels}
          onChange={(labels) => changeLayer(key, { labels })}
        />
      )}
      {layer?.kind === 'features' && <Facts facts={[['Features', formatCount(layer.count)]]} />}
      {layer && layer.kind !== 'image' && layer.caption?.facts && <Facts facts={layer.caption.facts} />}
      <div className="row wrap">
        <Button icon={Scan} isDisabled={!layer} onPress={() => zoomToLayer(layer)}>
          Zoom to
        </Button>
        <Button icon={EyeOff} onPress={remove}>
          Take off the list
        </Button>
      </div>
    </Section>
  )
}

function readingAt(layer: RasterLayer, at: number[]): string {
  const value = valueAt(layer, at)
  const { colouring } = layer.style
  if (colouring.kind === 'classes') return formatValue(colouring.classes.find((each) => each.value === value)?.label)
  return [formatValue(value), colouring.kind === 'ramp' && !Number.isNaN(value) && colouring.unit]
    .filter(Boolean)
    .join(' ')
}

function RasterReadings({ rows, at }: { rows: LayerRow[]; at: number[] }): ReactNode {
  const facts = useShownLayers(rows).shown.flatMap(({ row, layer }): [string, string][] =>
    layer.kind === 'raster' ? [[row.chosen.title, readingAt(layer, at)]] : [],
  )
  if (facts.length === 0) return null
  return (
    <Section title="On the map here">
      <Facts facts={facts} />
    </Section>
  )
}

function Collar({ holeId }: { holeId: string }): ReactNode {
  const layer = useCommand('layer', { layer: 'collars' }).data
  const row = layer?.kind === 'features' ? rowHolding(layer, { hole_id: holeId }, 0) : -1
  if (layer?.kind !== 'features' || row < 0) return null
  const { x, y, z, ground } = valuesOf(layer, row)
  const facts = Object.entries({ Easting: x, Northing: y, 'Collar level': z, 'Ground level': ground ?? undefined })
  return (
    <Section title="Collar">
      <Facts
        facts={facts.filter(([, value]) => value !== undefined).map(([label, value]) => [label, formatValue(value)])}
      />
    </Section>
  )
}

export function MapSelection({ selection }: { selection: Selection }): ReactNode {
  const rows = useLayerRows() ?? []
  const row = selection.kind === 'layer' && rows.find(({ key }) => key === selection.key)
  if (row) return <LayerSettings row={row} />
  if (selection.kind === 'hole') return <Collar holeId={selection.holeId} />
  return (
    <>
      {selection.kind === 'feature' && !featureKindOf(selection.layer) && (
        <Section title="Attributes">
          <Facts
            facts={Object.entries(selection.values)
              .filter(([name]) => !CORNER.test(name))
              .map(([name, value]) => [titleOf(name), formatValue(value)])}
          />
        </Section>
      )}
      {'at' in selection && selection.at && <RasterReadings rows={rows} at={selection.at} />}
    </>
  )
}
