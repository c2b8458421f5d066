import { FileUp, PenLine, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { FileTrigger } from 'react-aria-components'
import type { InputOf } from '../../src/commands/table.ts'
import { capitalised } from '../../src/common/text.ts'
import {
  aimInWords,
  aimTable,
  chainageChart,
  quantityChart,
  quantityTable,
  totalInWords,
} from '../../src/views/works/figures.ts'
import type { Quantities } from '../../src/views/works/quantities.ts'
import { Figures, SaveCsv } from '../analysis/Figures.tsx'
import { run, upload, useCommand, useOverview } from '../client/commands.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import { OutOfDate } from '../legend/model-choice.tsx'
import { showSection } from '../section/lines.ts'
import { closeDialog, openDialog } from '../state/dialog.ts'
import { drawOnMap } from '../state/map.ts'
import { notifyFailure } from '../state/notices.ts'
import { setViewState, useViewState } from '../state/view-state.ts'
import { Button, Checkbox, Dialog, IconButton, Loaded, Notice, Select } from '../ui/index.ts'
import { AddWorksDialog, type FORMS } from './AddWorksDialog.tsx'
import { AIM } from './AimedHoles.tsx'

const CHOSEN = 'works:chosen'
const CHART_WIDTH = 720
const AIMED_HOLES = 5

function askFor(form: keyof typeof FORMS, initial: Partial<InputOf<'add-works'>>): void {
  const back = (added?: string): void => {
    if (added !== undefined) setViewState(CHOSEN, added)
    openDialog(<WorksDialog />)
  }
  openDialog(<AddWorksDialog form={form} initial={initial} onClose={back} />)
}

async function draw(form: 'excavation' | 'tunnel' | 'road', taken: string[]): Promise<void> {
  closeDialog()
  const isPit = form === 'excavation'
  const points = await drawOnMap({
    shape: isPit ? 'polygon' : 'line',
    hint: isPit ? 'Draw the floor of the excavation' : `Draw the centre line of the ${form}`,
  })
  if (!points) return openDialog(<WorksDialog />)
  let name = capitalised(form)
  for (let number = 2; taken.includes(name); number++) name = `${capitalised(form)} ${number}`
  askFor(form, { name, [isPit ? 'outline' : 'line']: points.flat() })
}

async function choose(chosen: FileList | null): Promise<void> {
  const files = await Promise.all(Array.from(chosen ?? [], upload))
  if (files.length > 0) askFor('design', { name: files[0].name.replace(/\.\w+$/, ''), files })
}

function Aimed({ request }: { request: { works: string; of: string; holes: number } }): ReactNode {
  return (
    <Loaded query={useCommand('drill-next', request)}>
      {(aim) =>
        'works' in aim && (
          <>
            <div className="row">
              <p className="grow">{aimInWords(aim)} These holes are marked on the map.</p>
              <SaveCsv request={{ layer: 'aimed-holes', ...request }} />
            </div>
            <Figures label="Holes to drill" table={aimTable(aim)} />
          </>
        )
      }
    </Loaded>
  )
}

function Measured({ found }: { found: Quantities }): ReactNode {
  const { works, units, chainages } = found
  const [name, setName] = useState<string>()
  const [aim, setAim] = useViewState<object | null>(AIM, null)
  const widest = units.reduce((best, unit) => (unit.high - unit.low > best.high - best.low ? unit : best))
  const unit = units.find((each) => each.name === name) ?? widest
  const request = { works, of: unit.name, holes: AIMED_HOLES }
  const aimed = { layer: 'aimed-holes', ...request }
  const isAimed = JSON.stringify(aim) === JSON.stringify(aimed)
  return (
    <>
      <div className="row">
        <p className="grow">{totalInWords(found)}</p>
        <OutOfDate />
        <SaveCsv request={{ layer: 'quantities', works }} />
      </div>
      <Figures label="Quantities" table={quantityTable(found)} />
      <Select
        label="Histogram of"
        choices={units.map((each) => ({ value: each.name, label: each.name }))}
        value={unit.name}
        onChange={setName}
      />
      <DrawingView
        drawing={quantityChart(CHART_WIDTH, unit, found)}
        label={`The volume of ${unit.name} in equally likely models`}
      />
      <Checkbox
        label={`Show where to drill to narrow the range of ${unit.name}`}
        value={isAimed}
        onChange={(on) => setAim(on ? aimed : null)}
      />
      {isAimed && <Aimed request={request} />}
      {chainages.length > 0 && (
        <>
          <div className="row">
            <h3 className="grow">Along the centre line</h3>
            <SaveCsv request={{ layer: 'chainages', works }} />
          </div>
          <DrawingView drawing={chainageChart(CHART_WIDTH, found)} label="The units at each chainage" />
        </>
      )}
    </>
  )
}

function Quantified({ works }: { works: string }): ReactNode {
  return (
    <Loaded query={useCommand('quantities', { works })}>{(found) => <Measured key={works} found={found} />}</Loaded>
  )
}

export default function WorksDialog(): ReactNode {
  const all = useCommand('works', {}).data?.works ?? []
  const hasModel = useOverview().runKinds.includes('model')
  const [wished, setWished] = useViewState(CHOSEN, '')
  const chosen = all.find(({ name }) => name === wished) ?? all.at(0)
  const names = all.map(({ name }) => name)
  const remove = (works: string): void => {
    setViewState(AIM, null)
    void run('delete-works', { works })
  }
  return (
    <Dialog title="Works and quantities" size="large">
      <div className="row">
        {(['excavation', 'tunnel', 'road'] as const).map((form) => (
          <Button key={form} icon={PenLine} onPress={() => void draw(form, names)}>
            Draw {form === 'excavation' ? 'an' : 'a'} {form}
          </Button>
        ))}
        <FileTrigger allowsMultiple onSelect={(files) => void choose(files).catch(notifyFailure)}>
          <Button icon={FileUp}>Import a design…</Button>
        </FileTrigger>
      </div>
      {!chosen && <Notice>Draw what is to be built, or import it from DXF, LandXML, a grid or a GIS file.</Notice>}
      {chosen && (
        <div className="row">
          <Select
            label="Works"
            hideLabel
            choices={names.map((name) => ({ value: name, label: name }))}
            value={chosen.name}
            onChange={setWished}
          />
          <span className="grow muted">{chosen.about}</span>
          {(chosen.kind === 'tunnel' || chosen.kind === 'road') && (
            <>
              <Button
                onPress={() => {
                  closeDialog()
                  showSection(chosen.name)
                }}
              >
                Long section
              </Button>
              <Button
                onPress={() => void run('print-cross-sections', { works: chosen.name, file: 'cross-sections.pdf' })}
              >
                Print cross-sections
              </Button>
            </>
          )}
          <IconButton icon={Trash2} label={`Delete ${chosen.name}`} onPress={() => remove(chosen.name)} />
        </div>
      )}
      {chosen &&
        (hasModel ? <Quantified works={chosen.name} /> : <Notice>Build the model to measure the quantities.</Notice>)}
    </Dialog>
  )
}
