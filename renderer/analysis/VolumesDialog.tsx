import { PenLine } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { rangeTable, volumeTable } from '../../src/views/model/figures/answers.ts'
import { titled } from '../../src/views/model/figures/figure.ts'
import type { InputOf } from '../../src/commands/table.ts'
import { formatCount } from '../../src/common/text.ts'
import { unitLabel } from '../../src/common/units.ts'
import { useCommand, useOverview } from '../client/commands.ts'
import { OutOfDate, useShownModel } from '../legend/model-choice.tsx'
import { closeDialog, openDialog } from '../state/dialog.ts'
import { drawOnMap } from '../state/map.ts'
import { getViewState, setViewState, useViewState } from '../state/view-state.ts'
import { Button, Dialog, Loaded, NumberField, Select } from '../ui/index.ts'
import { Figures, SaveCsv } from './Figures.tsx'

/** An imported layer's name, or one of these. */
const [WHOLE, DRAWN] = [0, 1]

const NO_POLYGON: number[] = []

async function drawArea(typed: number[]): Promise<void> {
  closeDialog()
  const corners = await drawOnMap({ shape: 'polygon', hint: 'Draw the area to measure' })
  if (corners) {
    setViewState('volumes:polygon', corners.flat())
    setViewState('volumes:area', DRAWN)
  }
  openDialog(<VolumesDialog typed={typed} />)
}

function Volumes({ request }: { request: InputOf<'volumes'> }): ReactNode {
  return (
    <Loaded query={useCommand('volumes', request)}>
      {(result) => (
        <>
          <div className="row">
            <p className="grow">
              {titled('Area', result.horizontalUnit, '²')}:{' '}
              <b className="numeric">{formatCount(Math.round(result.area))}</b>
            </p>
            <OutOfDate />
            <SaveCsv request={{ layer: 'volume-ranges', ...request }} />
          </div>
          <Figures label="Volumes with ranges" table={rangeTable(result)} />
          <div className="row">
            <p className="grow muted">
              By class. Most probable gives each place to one class, and weighted shares it by probability.
            </p>
            <SaveCsv request={{ layer: 'volumes', ...request }} />
          </div>
          <Figures label="Volumes" table={volumeTable(result.classes, result)} />
        </>
      )}
    </Loaded>
  )
}

export default function VolumesDialog({ typed = [NaN, NaN] }: { typed?: number[] }): ReactNode {
  const { model } = useShownModel()
  const unit = unitLabel(useOverview().site.verticalUnit)
  const imported = useCommand('map-layers', {}).data?.layers.filter(({ kind }) => kind === 'polygons') ?? []
  const [area, setArea] = useViewState<string | number>('volumes:area', WHOLE)
  const [[low, high], setLevels] = useState(typed)
  const polygon = getViewState('volumes:polygon', NO_POLYGON)
  if (!model) return null
  const { origin, cell, size } = model.summary.grid
  const whole = [origin[2], origin[2] + cell[2] * size[2]]
  const levels = [low, high].map((level, end) => (Number.isNaN(level) ? whole[end] : level)) as [number, number]
  const choices = [
    { value: WHOLE, label: 'The whole model' },
    ...(polygon.length > 0 ? [{ value: DRAWN, label: 'The area drawn' }] : []),
    ...imported.map(({ name }) => ({ value: name, label: name })),
  ]
  const where = typeof area === 'string' ? { within: area } : area === DRAWN ? { polygon } : {}
  return (
    <Dialog title="Volumes" size="large" description="Each range should hold the true volume nine times in ten.">
      <div className="volume-limits">
        <Select<string | number> label="Inside" choices={choices} value={area} onChange={setArea} />
        <Button icon={PenLine} onPress={() => void drawArea([low, high])}>
          Draw on the map
        </Button>
        <NumberField
          label="Above the level"
          unit={unit}
          placeholder="The model's base"
          value={low}
          onChange={(level) => setLevels([level, high])}
        />
        <NumberField
          label="Below the level"
          unit={unit}
          placeholder="The ground"
          value={high}
          onChange={(level) => setLevels([low, level])}
        />
      </div>
      <Volumes request={{ run: model.id, levels, ...where }} />
    </Dialog>
  )
}
