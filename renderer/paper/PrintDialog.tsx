import './paper.css'
import { useState, type ReactNode } from 'react'
import type { InputOf } from '../../src/commands/table.ts'
import { fileStem } from '../../src/common/file-names.ts'
import { counted } from '../../src/common/text.ts'
import { call, useCommand } from '../client/commands.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import { CommandFields } from '../forms/CommandDialog.tsx'
import { closeDialog, openDialog } from '../state/dialog.ts'
import { useSelectedHole } from '../state/selection.ts'
import { getViewState, useViewState } from '../state/view-state.ts'
import { Button, Checkbox, Dialog, Failure, Loaded, Section, Segmented } from '../ui/index.ts'
import TitleBlockDialog from './TitleBlockDialog.tsx'
import { useSaving } from './use-saving.ts'
import { useMapName, useSubjects, type Subjects } from './use-subjects.ts'

type Kind = keyof Subjects
type Sheet = Partial<Omit<InputOf<'print-section'>, 'section'>>

const NO_SHEETS: Record<string, Sheet | undefined> = {}

const KINDS = {
  map: { label: 'Map', command: 'print-map', formats: ['pdf', 'svg', 'png'] },
  section: { label: 'Section', command: 'print-section', formats: ['pdf', 'svg', 'png', 'dxf'] },
  logs: { label: 'Logs', command: 'print-logs', formats: ['pdf', 'svg', 'png'] },
} as const

export default function PrintDialog(): ReactNode {
  const [wishedKind, setKind] = useState<Kind>(getViewState<string>('view', 'map') === 'section' ? 'section' : 'map')
  const [wishedFormat, setFormat] = useState('pdf')
  const [sheets, setSheets] = useViewState('print:sheets', NO_SHEETS)
  const [allLogs, setAllLogs] = useState(false)
  const hole = useSelectedHole()
  const mapName = useMapName()
  const subjects = useSubjects(sheets[`map ${mapName}`]?.scale !== undefined, allLogs)
  const kind = subjects[wishedKind] ? wishedKind : 'map'
  const { command, formats } = KINDS[kind]
  const format = formats.find((each) => each === wishedFormat) ?? formats[0]
  // Each map and section is a drawing of its own, with its own title, scales and file.
  const name = { map: mapName, section: String(subjects.section?.section), logs: 'Logs' }[kind]
  const key = `${kind} ${name}`
  const sheet = sheets[key] ?? {}
  const { save, outlines, ...input } = {
    ...subjects[kind],
    ...(sheet.verticalScale && { exaggeration: undefined }),
    ...sheet,
  }
  const preview = useCommand('preview-sheet', subjects[kind] ? { [kind]: input } : null, { keepPrevious: true })
  const file = `${fileStem(sheet.number ?? sheet.title ?? name)}.${format}`
  const saving = useSaving(() =>
    call(command, { ...input, ...(format === 'dxf' && { outlines }), save, file } as InputOf<typeof command>, {
      title: 'Print',
    }),
  )
  const fields = (only: string[]): ReactNode => (
    <CommandFields
      key={`${key} ${only[0]}`}
      name={command}
      only={only}
      error={preview.error}
      values={sheet}
      onChange={(values) => setSheets({ ...sheets, [key]: values as Sheet })}
    />
  )

  const footer = (
    <>
      <span className="grow muted">
        {preview.data && !preview.error && `${preview.data.scale} · ${counted(preview.data.pages, 'page')}`}
      </span>
      <Button onPress={closeDialog}>Cancel</Button>
      <Button variant="primary" type="submit" isPending={saving.isPending}>
        Save {format.toUpperCase()}
      </Button>
    </>
  )
  const offered = (Object.keys(KINDS) as Kind[]).filter((each) => each === 'map' || subjects[each])
  return (
    <Dialog title="Print" size="large" footer={footer} onSubmit={() => saving.mutate()}>
      <Failure error={saving.error} />
      <div className="print">
        <div className="stack">
          <Segmented
            label="What to print"
            choices={offered.map((value) => ({ value, label: KINDS[value].label }))}
            value={kind}
            onChange={setKind}
          />
          {kind === 'logs' && hole !== null && (
            <Checkbox label={`All holes, not only ${hole}`} value={allLogs} onChange={setAllLogs} />
          )}
          <Segmented
            label="Format"
            choices={formats.map((value) => ({ value, label: value.toUpperCase() }))}
            value={format}
            onChange={setFormat}
          />
          {fields(['save'])}
          {fields([
            'paper',
            'orientation',
            'scale',
            'verticalScale',
            'title',
            ...(format === 'dxf' ? ['outlines'] : []),
          ])}
          <Section title="Title block" collapsed>
            {fields(['number', 'revision', 'status', 'author'])}
            <Button onPress={() => openDialog(<TitleBlockDialog then={<PrintDialog />} />)}>Client and logo…</Button>
          </Section>
        </div>
        <div className="print-preview" aria-busy={preview.isFetching}>
          <Loaded query={preview}>
            {({ drawing }) => <DrawingView className="page" drawing={drawing} label="The first page" />}
          </Loaded>
        </div>
      </div>
    </Dialog>
  )
}
