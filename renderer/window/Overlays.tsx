import { CircleCheck, TriangleAlert, X } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { desktop } from '../host/desktop.ts'
import { session } from '../host/transport.ts'
import { useDialog } from '../state/dialog.ts'
import { slot } from '../state/features.ts'
import { dismiss, notify, useToasts } from '../state/notices.ts'
import { IconButton, NoteText } from '../ui/index.ts'
import { Guard } from './Guard.tsx'

function takeFiles(files: File[]): void {
  const project = files.find(({ name }) => name.toLowerCase().endsWith('.litho'))
  if (project && desktop) desktop.openDropped(project)
  else if (project) notify(`A browser cannot open a dropped project. Put it in ${session.folder} first.`, 'danger')
  else if (!session.project) notify('Create or open a project first, then drop the files on it.', 'danger')
  else if (!slot('drops').some(({ take }) => take(files))) notify('Lithoscope cannot read these files.', 'danger')
}

/** A dropped folder stands for the files in it. */
async function filesOf(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith('.')) return []
  if (entry.isFile)
    return [await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const files: File[] = []
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (batch.length === 0) return files
    files.push(...(await Promise.all(batch.map(filesOf))).flat())
  }
}

/** Whether files are being dragged over the window. */
function useFileDrops(): boolean {
  const [isOver, setOver] = useState(false)
  useEffect(() => {
    const listening = new AbortController()
    const on = (type: 'dragover' | 'dragleave' | 'drop', listener: (event: DragEvent) => void): void =>
      addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && listener(event), listening)
    on('dragover', (event) => {
      event.preventDefault()
      setOver(true)
    })
    on('dragleave', (event) => setOver(event.relatedTarget !== null))
    on('drop', (event) => {
      setOver(false)
      if (event.defaultPrevented) return
      event.preventDefault()
      const dropped = Array.from(event.dataTransfer?.items ?? [], async (item) => {
        const entry = item.webkitGetAsEntry()
        return entry?.isDirectory ? filesOf(entry) : (item.getAsFile() ?? [])
      })
      void Promise.all(dropped).then((files) => takeFiles(files.flat()))
    })
    return () => listening.abort()
  }, [])
  return isOver
}

/** What floats above the window: the dialog, the messages and the target for dropped files. */
export function Overlays(): ReactNode {
  const { dialog, opened } = useDialog()
  const { toasts } = useToasts()
  const isOver = useFileDrops()
  return (
    <>
      {dialog && (
        <div className="dialog-slot">
          <Guard key={opened}>{dialog}</Guard>
        </div>
      )}
      {isOver && !dialog && <div className="drop-target">Drop files to bring them in</div>}
      <output className="toasts stack" data-react-aria-top-layer>
        {toasts.map(({ id, tone, notes, command }) => (
          <div key={id} className={`toast ${tone}`} role={tone === 'danger' ? 'alert' : undefined}>
            {tone === 'danger' ? <TriangleAlert /> : <CircleCheck />}
            <div className="grow">
              {notes.map((note, index) => (
                <NoteText key={index} {...{ note, command }} onFixed={() => dismiss(id)} />
              ))}
            </div>
            <IconButton icon={X} label="Dismiss" onPress={() => dismiss(id)} />
          </div>
        ))}
      </output>
    </>
  )
}
