import { Droplets, Printer } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatNumber } from '../../src/common/text.ts'
import { plotWater } from '../../src/drawing/charts/results.ts'
import { axisTitle } from '../../src/drawing/symbols.ts'
import { run, useCommand } from '../client/commands.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import { Sized } from '../drawing/Sized.tsx'
import { select, useSelectedHole } from '../state/selection.ts'
import { useViewState } from '../state/view-state.ts'
import { Button, EmptyState, IconButton, Loaded, Segmented, TableHead, Toolbar } from '../ui/index.ts'
import { showHole } from './HoleChooser.tsx'
import { AGAINST } from './state.ts'

export function WaterPage(): ReactNode {
  const [against, setAgainst] = useViewState<'depth' | 'level'>('investigation:water', 'level')
  const query = useCommand('water-records', {}, { keepPrevious: true })
  const selected = useSelectedHole()
  const all = query.data?.instruments ?? []
  const hole =
    all.some(({ holeId, readings }) => holeId === selected && readings.length > 0) && selected ? [selected] : undefined
  const series = all
    .filter(({ holeId }) => !hole || holeId === selected)
    .map((one) => one.series[against])
    .filter(({ readings }) => readings.length > 0)
  if (query.data && all.length === 0)
    return (
      <EmptyState icon={Droplets} title="No piezometers yet">
        Import an AGS file, or a table of hole, date and water depth. Strikes show on the logs.
      </EmptyState>
    )
  return (
    <>
      <Toolbar label="Groundwater">
        <Segmented label="Against" hideLabel choices={AGAINST} value={against} onChange={setAgainst} />
        {hole && <Button onPress={() => select(null)}>Show all holes</Button>}
        <span className="grow muted small">The map has the water surface among its layers.</span>
        <IconButton
          icon={Printer}
          label="Save the plot as PDF"
          onPress={() => void run('print-water', { hole, against, file: 'groundwater.pdf' })}
        />
      </Toolbar>
      <Loaded query={query}>
        {({ unit }) => (
          <div className="investigation-page stack">
            {series.length > 0 && (
              <Sized>
                {({ width }) => (
                  <DrawingView
                    drawing={plotWater(series, axisTitle(`Water ${against}`, unit), against === 'depth', width, 380)}
                    label="Water readings against time"
                  />
                )}
              </Sized>
            )}
            <table className="table unit-table" aria-label="Piezometers">
              <TableHead
                titles={['Instrument', 'Response zone', 'Readings', 'Least depth', 'Median', 'Latest', 'Greatest']}
              />
              <tbody>
                {all.map(({ holeId, name, zone, readings, depths }) => (
                  <tr key={name} className={holeId === selected ? 'chosen' : undefined}>
                    <td>
                      <button type="button" onClick={() => showHole(holeId)}>
                        {name}
                      </button>
                    </td>
                    <td>{zone?.map(formatNumber).join(' to ')}</td>
                    <td>{readings.length}</td>
                    {Object.values(depths).map((depth, at) => (
                      <td key={at}>{depth === null ? readings.length > 0 && 'Dry' : formatNumber(depth)}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        )}
      </Loaded>
    </>
  )
}
