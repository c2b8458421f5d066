import './import.css'
import { useMutation } from '@tanstack/react-query'
import { Download, FileInput, FolderOpen } from 'lucide-react'
import { useState, type DragEvent, type ReactNode } from 'react'
import { FileTrigger } from 'react-aria-components'
import type { TableKind } from '../../src/boreholes/table-kinds.ts'
import type { TableCorrection } from '../../src/importing/options.ts'
import type { ImportPreview, TablePreview } from '../../src/importing/preview.ts'
import { call, run } from '../client/commands.ts'
import { droppedFiles } from '../host/dropped-files.ts'
import { closeDialog } from '../state/dialog.ts'
import { zoomMapTo } from '../state/map.ts'
import { failureOf, notify, notifyFailure } from '../state/notices.ts'
import { select } from '../state/selection.ts'
import { importedKey } from '../map/layer-rows.ts'
import { Button, Dialog, EmptyState, Failure, Loading, NoteView } from '../ui/index.ts'
import { ChosenFiles } from './ChosenFiles.tsx'
import { ImportSettings } from './ImportSettings.tsx'
import { Outcome, totalOf, totalsInWords } from './Outcome.tsx'
import { OUTCOME, TableList } from './TableList.tsx'
import { TableReview } from './TableReview.tsx'
import { startDraft, useDraft } from './draft.ts'
import { CONTROLS, importInput, namesOf, usePreview, type Settings } from './use-preview.ts'

const setFiles = (files: File[]): void => useDraft.setState({ files })
const setSettings = (settings: Settings): void => useDraft.setState({ settings })

function discard(): void {
  closeDialog()
  startDraft([])
}

/** The table that the problem is about, or else one that loses rows, or the holes. */
function firstToSee({ tables, problem }: ImportPreview = { tables: [] }): number {
  const isMeant = ({ file, sheet }: TablePreview): boolean =>
    problem?.values.file === file && (problem.values.sheet ?? sheet) === sheet
  const found = [
    tables.findIndex(isMeant),
    tables.findIndex(({ outcome }) => outcome?.rejected),
    tables.findIndex(({ layout }) => layout?.kind === 'collars'),
  ]
  return found.find((at) => at >= 0) ?? 0
}

export default function ImportDialog(): ReactNode {
  const { files, settings } = useDraft()
  const [chosen, setChosen] = useState<number>()
  const { data: preview, error, isFetching, refetch } = usePreview(files, settings)
  const report = error ? undefined : preview?.report
  const revises = report !== undefined && totalOf(report, 'changed') + totalOf(report, 'removed') > 0
  const shown = chosen ?? (revises || preview?.tables.length === 0 ? OUTCOME : firstToSee(preview))
  const table = preview?.tables[shown]
  const problem = error ? failureOf(error).note : preview?.problem
  const importing = useMutation({
    mutationFn: async () => call('import-reviewed', await importInput(files, settings), { title: 'Import' }),
    onSuccess(done) {
      discard()
      notify([`Imported: ${totalsInWords(done)}.`, ...(done.layers.length > 0 ? done.notes : [])])
      zoomMapTo('all')
      // Its panel offers the uses that it can be put to.
      const shapes = done.layers.find(({ kind }) => ['points', 'lines', 'polygons'].includes(kind))
      if (shapes)
        select({ kind: 'layer', key: importedKey({ layer: 'shapes', name: shapes.name }), title: shapes.name })
    },
  })

  // Corrections go by the number of the table, which files added at the end leave as it is.
  const add = (more: Iterable<File> | null): void => setFiles([...files, ...(more ?? [])])
  function remove(at: number): void {
    const kept = [...(preview?.tables ?? []).entries()].flatMap(([number, { file }]) =>
      file === namesOf(files)[at] ? [] : number,
    )
    const corrections = (settings.corrections ?? [])
      .map((one) => ({ ...one, table: kept.indexOf(one.table) }))
      .filter((one) => one.table >= 0)
    useDraft.setState({ files: files.toSpliced(at, 1), settings: { ...settings, corrections } })
    setChosen(undefined)
  }
  const settle = (changes: Settings): void => setSettings({ ...settings, ...changes })
  function correct(correction: Omit<TableCorrection, 'table'>): void {
    setChosen(shown)
    settle({
      corrections: [
        ...(settings.corrections ?? []).filter((other) => other.table !== shown),
        { ...correction, table: shown },
      ],
    })
  }
  function applyFix({ as, map, ...others }: Record<string, unknown>): void {
    const named = Object.entries(map ?? {}).map(([field, header]) => `${field}=${header as string}`)
    const kept = (settings.corrections ?? []).filter((other) => other.table !== shown)
    if (as && table) correct({ kind: as as TableKind })
    else
      settle({
        ...others,
        ...(as ? { as: as as TableKind } : {}),
        ...(map ? { map: [...(settings.map ?? []), ...named], corrections: kept } : {}),
      })
  }
  const fixing = { command: 'import-reviewed', controls: CONTROLS, onSet: applyFix } as const
  function clear(): void {
    setFiles([])
    setChosen(undefined)
    settle({ corrections: [] })
  }
  function takeDrop(event: DragEvent): void {
    event.preventDefault()
    void droppedFiles(event.dataTransfer).then(add, notifyFailure)
  }
  const saveRejected = async (): Promise<unknown> => run('rejected-rows', await importInput(files, settings))

  const chooser = (label: string, variant?: 'primary'): ReactNode => (
    <FileTrigger allowsMultiple onSelect={add}>
      <Button icon={FolderOpen} variant={variant}>
        {label}
      </Button>
    </FileTrigger>
  )
  const footer = (
    <>
      {chooser('Add files…')}
      <Button onPress={clear}>Start again</Button>
      {report?.tables.some(({ rejected }) => rejected > 0) && (
        <Button icon={Download} onPress={() => void saveRejected()}>
          Save rejected rows
        </Button>
      )}
      <output className="grow muted truncate import-totals">
        {importing.isPending ? 'Importing…' : isFetching ? 'Reading…' : report && totalsInWords(report)}
      </output>
      <Button onPress={discard}>Cancel</Button>
      <Button
        variant="primary"
        isDisabled={isFetching || importing.isPending || !report}
        onPress={() => importing.mutate()}
      >
        Import
      </Button>
    </>
  )
  return (
    // A new dialog takes the focus, which would otherwise fall from the vanished button to Close.
    <Dialog
      key={Math.sign(files.length)}
      title="Import"
      size={files.length > 0 ? 'large' : 'medium'}
      footer={files.length > 0 && footer}
    >
      {files.length === 0 ? (
        <div className="import-drop" onDrop={takeDrop}>
          <EmptyState icon={FileInput} title="Drop files here" actions={chooser('Choose files…', 'primary')}>
            Collars, logs, tests, water readings, picks and tops as CSV, text, XLSX, AGS, GEF or LAS. Terrain, maps and
            outlines as GeoTIFF, ASCII grid, GeoPackage, Shapefile, GeoJSON, DXF or MBTiles.
          </EmptyState>
        </div>
      ) : (
        <div className="import" aria-busy={isFetching} onDrop={takeDrop}>
          <div className="import-side">
            {preview && <TableList preview={preview} shown={shown} onShow={setChosen} />}
            <ChosenFiles
              names={namesOf(files)}
              passedOver={report?.skipped.flatMap(({ file, sheet }) => (sheet ? [] : file)) ?? []}
              onRemove={remove}
            />
            <ImportSettings settings={settings} onChange={setSettings} />
          </div>
          <section className="import-main stack" aria-label="Review">
            <Failure error={importing.error} {...fixing} />
            {problem && <NoteView tone="danger" note={problem} {...fixing} />}
            {error && (
              <div className="row">
                <Button onPress={() => void refetch()}>Try again</Button>
              </div>
            )}
            {!problem && table?.problem && (
              <NoteView note={{ ...table.problem, text: `Passed over: ${table.problem.text}` }} {...fixing} />
            )}
            {table && table.rowCount > 0 && (
              <TableReview key={shown} table={table} onCorrect={correct} onFix={applyFix} />
            )}
            {!table && report && <Outcome report={report} onFix={applyFix} />}
            {!preview && !problem && <Loading />}
          </section>
        </div>
      )}
    </Dialog>
  )
}
