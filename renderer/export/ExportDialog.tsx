import { useState, type ReactNode } from 'react'
import { fileStem } from '../../src/common/file-names.ts'
import type { ExportFormat, LayerForm } from '../../src/exporting/formats.ts'
import type { LayerEntry } from '../../src/views/layers/entries.ts'
import type { InputOf } from '../../src/commands/table.ts'
import { crsLabel } from '../../src/layers/crs.ts'
import { call, useCommand, useOverview } from '../client/commands.ts'
import { CommandFields } from '../forms/CommandDialog.tsx'
import { useLayerRows } from '../map/layer-rows.ts'
import { useSaving } from '../paper/use-saving.ts'
import { CrsPicker, type CrsChoice } from '../site/CrsPicker.tsx'
import { closeDialog } from '../state/dialog.ts'
import { notify } from '../state/notices.ts'
import { useSelection } from '../state/selection.ts'
import { Button, Dialog, Failure, Loaded, Notice, Segmented, Select, titleOf } from '../ui/index.ts'

/** Stands for every layer, or for every horizon of one. */
const ALL = ''

function formOf({ kind, shownIn }: LayerEntry): LayerForm {
  return kind !== 'features' ? kind : shownIn.includes('map') ? 'shapes' : 'table'
}

/** Each imported file stands alone; other layers have their variants folded in. */
function keyOf({ group, request, title }: LayerEntry): string {
  return group === 'Backdrop' ? `${request.layer} ${title}` : request.layer
}

function withAllHorizons(variants: LayerEntry[]): LayerEntry[] {
  const [{ request, kind }] = variants
  const hasMany =
    kind === 'features' && variants.length > 1 && variants.every((variant) => variant.request.horizon !== undefined)
  const title = `${titleOf(request.layer)}: all horizons`
  return hasMany ? [{ ...variants[0], title, request: { layer: request.layer } }, ...variants] : variants
}

/** The settings that a layer has no other control for. */
const SETTINGS: Record<string, string[]> = {
  solids: ['estimate', 'tolerance'],
  'virtual-logs': ['estimate', 'spacing'],
}

const ESTIMATES = [
  { value: undefined, label: 'Best' },
  { value: 'low', label: 'Low' },
  { value: 'high', label: 'High' },
]

interface Props {
  /** The layer to start on, in place of the selected one. */
  layer?: string
}

function ExportForm({
  entries,
  formats,
  layer,
}: Props & { entries: LayerEntry[]; formats: ExportFormat[] }): ReactNode {
  const { crs } = useOverview().site
  const selection = useSelection()
  const rows = useLayerRows()
  const selected = rows?.find(({ key }) => selection?.kind === 'layer' && key === selection.key)
  const groups = Map.groupBy(entries, keyOf)
  const [key, setKey] = useState(layer ?? (selected ? keyOf(selected.chosen) : ALL))
  const [variantTitle, setVariantTitle] = useState(selected?.chosen.title)
  const [wished, setWished] = useState<string>()
  const [isConverted, setIsConverted] = useState(false)
  const [settings, setSettings] = useState<Partial<InputOf<'export'>>>({})
  const [target, setTarget] = useState<CrsChoice>()

  const group = groups.get(key)
  const variants = group ? withAllHorizons(group) : []
  const entry = variants.find(({ title }) => title === variantTitle) ?? variants.at(0)
  const offered = formats.filter((format) =>
    entry ? format.takes.includes(formOf(entry)) : format.extension === 'gpkg',
  )
  const { extension, title, inWgs84, in3d, fixedCrs } =
    offered.find((format) => format.extension === wished) ?? offered[0]
  const canConvert = crs !== null && !fixedCrs && !(entry && formOf(entry) === 'table')
  const converts = canConvert && isConverted
  const isStranded = inWgs84 === true && !crs

  const saving = useSaving(async () => {
    const file = `${fileStem([entry?.title ?? 'project', settings.estimate].filter(Boolean).join(' '))}.${extension}`
    const common = { ...settings, file, crs: converts ? target?.text : undefined }
    // The level of a slice, and its like, are as the map shows them.
    const shown = rows?.find(
      ({ chosen }) => chosen.title === entry?.title && chosen.request.layer === entry.request.layer,
    )
    const { notes } = await (entry
      ? call('export', { ...(shown ?? entry).request, ...common })
      : call('export-project', common))
    notify([`Exported ${entry?.title ?? 'the project'}.`, ...notes])
  })

  const layers = [...groups].map(([value, [first, ...others]]) => ({
    value,
    label: others.length > 0 ? titleOf(first.request.layer) : first.title,
  }))
  const footer = (
    <>
      <Button onPress={closeDialog}>Cancel</Button>
      <Button
        variant="primary"
        type="submit"
        isPending={saving.isPending}
        isDisabled={entries.length === 0 || isStranded || (converts && !target)}
      >
        Export
      </Button>
    </>
  )
  return (
    <Dialog title="Export" size="medium" footer={footer} onSubmit={() => saving.mutate()}>
      <Failure error={saving.error} />
      {entries.length === 0 && <Notice>There is nothing to export yet. Import some data first.</Notice>}
      <Select
        label="Layer"
        help={entry ? undefined : 'Every table, map layer and raster in one file, which opens in QGIS already styled.'}
        choices={[{ value: ALL, label: 'The whole project' }, ...layers]}
        value={key}
        onChange={(chosen) => {
          setKey(chosen)
          setSettings({ save: settings.save })
        }}
      />
      {variants.length > 1 && (
        <Select
          label="Of"
          choices={variants.map((variant) => ({ value: variant.title, label: variant.title }))}
          value={entry?.title}
          onChange={setVariantTitle}
        />
      )}
      <Select
        label="Format"
        choices={offered.map((format) => ({
          value: format.extension,
          label: `${format.title} (.${format.extension})`,
        }))}
        value={extension}
        onChange={setWished}
        isDisabled={offered.length === 1}
      />
      {canConvert && (
        <Segmented
          label="Coordinates"
          help={isConverted || inWgs84 ? undefined : crsLabel(crs)}
          choices={[
            { value: false, label: inWgs84 ? 'WGS 84' : 'The project’s CRS' },
            { value: true, label: 'Another CRS' },
          ]}
          value={isConverted}
          onChange={setIsConverted}
        />
      )}
      {converts && <CrsPicker projectedOnly={in3d} value={target} onChange={setTarget} />}
      {isStranded && (
        <Notice tone="warning">
          {title} is in longitude and latitude, and the project is on a local grid. State its CRS under File, or choose
          another format.
        </Notice>
      )}
      <CommandFields
        name="export"
        only={[...(SETTINGS[key] ?? []), 'save']}
        choices={{ estimate: ESTIMATES }}
        values={settings}
        onChange={setSettings}
      />
    </Dialog>
  )
}

export default function ExportDialog({ layer }: Props): ReactNode {
  const formats = useCommand('export-formats', {}).data
  return (
    <Loaded query={useCommand('layers', {})}>
      {({ layers }) => formats && <ExportForm entries={layers} formats={formats} layer={layer} />}
    </Loaded>
  )
}
