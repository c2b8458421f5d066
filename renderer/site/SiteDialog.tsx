import { useState, type ReactNode } from 'react'
import type { LengthUnit } from '../../src/common/units.ts'
import { crsLabel } from '../../src/layers/crs.ts'
import { useCall, useOverview } from '../client/commands.ts'
import { closeDialog } from '../state/dialog.ts'
import { Button, Dialog, Failure, Notice, Segmented, Select } from '../ui/index.ts'
import { CrsPicker, type CrsChoice } from './CrsPicker.tsx'

const UNITS = [
  { value: 'm', label: 'Metres' },
  { value: 'ft', label: 'Feet' },
  { value: 'us-ft', label: 'US survey feet' },
] as const

const PLACES = [
  { value: true, label: 'A coordinate system' },
  { value: false, label: 'A local grid' },
]

export default function SiteDialog(): ReactNode {
  const { site, has } = useOverview()
  const [isPlaced, setIsPlaced] = useState(true)
  const [choice, setChoice] = useState<CrsChoice>()
  const [units, setUnits] = useState<LengthUnit | undefined>(site.horizontalUnit ?? undefined)
  const [verticalUnits, setVerticalUnits] = useState((site.verticalStated && site.verticalUnit) || undefined)
  const saving = useCall('set-crs')
  const input = isPlaced ? { crs: choice?.text, verticalUnits } : { crs: 'local', units, verticalUnits }
  const footer = (
    <>
      <Button onPress={closeDialog}>Cancel</Button>
      <Button variant="primary" type="submit" isDisabled={saving.isPending || (isPlaced && !choice && !site.crs)}>
        Apply
      </Button>
    </>
  )
  return (
    <Dialog
      title="CRS and units"
      description={`The project is ${site.crs ? `in ${crsLabel(site.crs)}` : 'on a local grid'}.`}
      size="medium"
      footer={footer}
      onSubmit={() => saving.mutate(input, { onSuccess: closeDialog })}
    >
      <Segmented label="Positions are in" choices={PLACES} value={isPlaced} onChange={setIsPlaced} />
      {isPlaced ? (
        <CrsPicker projectedOnly value={choice} onChange={setChoice} />
      ) : (
        <Select<LengthUnit | undefined> label="Unit of x and y" choices={UNITS} value={units} onChange={setUnits} />
      )}
      <Select<LengthUnit | undefined>
        label="Unit of elevations and depths"
        help={verticalUnits ? undefined : 'If you choose none, it follows that of x and y.'}
        choices={UNITS}
        value={verticalUnits}
        onChange={setVerticalUnits}
      />
      {(has.collars || has.picks) && (
        <Notice>
          This says what the project’s numbers mean, and changes none of them. To get another CRS, export in it.
        </Notice>
      )}
      <Failure error={saving.error} command="set-crs" />
    </Dialog>
  )
}
