import { useState, type ReactNode } from 'react'
import { CommandFields } from '../forms/CommandDialog.tsx'
import { CrsPicker, type CrsChoice } from '../site/CrsPicker.tsx'
import { Section } from '../ui/index.ts'
import type { Settings } from './use-preview.ts'

const PLACE: string[] = ['units', 'verticalUnits', 'axes', 'use']
const READING: string[] = [
  'encoding',
  'decimal',
  'noData',
  'belowLimit',
  'depths',
  'dips',
  'dates',
  'waterDepth',
  'prefix',
  'replace',
  'removeMissing',
]
const TYPED: (keyof Settings)[] = ['encoding', 'noData', 'prefix']

/** What is typed takes effect on Enter or on leaving its field, so that the files are not read again at every key. */
export function ImportSettings({
  settings,
  onChange,
}: {
  settings: Settings
  onChange: (settings: Settings) => void
}): ReactNode {
  const [draft, setDraft] = useState<Settings>()
  const [picked, setPicked] = useState<CrsChoice>()
  const values = draft ?? settings
  const commit = (next = draft): void => {
    setDraft(undefined)
    if (next) onChange(next)
  }
  const change = (next: Settings): void =>
    TYPED.some((key) => next[key] !== values[key]) ? setDraft(next) : commit(next)
  // A message's button may have set the CRS too.
  const crs =
    values.crs === undefined
      ? undefined
      : picked?.text === values.crs
        ? picked
        : { text: values.crs, label: values.crs }
  function pick(choice: CrsChoice | undefined): void {
    setPicked(choice)
    const next = { ...values, crs: choice?.text }
    if (choice?.isTyped) setDraft(next)
    else commit(next)
  }
  return (
    <div role="presentation" onBlur={() => commit()} onKeyDownCapture={({ key }) => key === 'Enter' && commit()}>
      <Section title="Coordinates and units" collapsed>
        <p className="muted small">
          Positions are taken to be in the project’s coordinates, unless you name the files’ CRS.
        </p>
        <CrsPicker value={crs} onChange={pick} />
        <CommandFields name="import-reviewed" only={PLACE} values={values} onChange={change} />
      </Section>
      <Section title="Reading" collapsed>
        <CommandFields name="import-reviewed" only={READING} values={values} onChange={change} />
      </Section>
    </div>
  )
}
