import { CircleCheck, TriangleAlert, X } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { desktop } from '../host/desktop.ts'
import { droppedFiles } from '../host/dropped-files.ts'
import { session } from '../host/transport.ts'
import { useDialog } from '../state/dialog.ts'
import { slot } from '../state/features.ts'
import { dismiss, notify, notifyFailure, useToasts } from '../state/notices.ts'
import { IconButton, NoteText } from '../ui/index.ts'
import { Guard } from './Guard.tsx'

function takeFiles(files: File[]): void {
  const project = files.find(({ name }) => name.toLowerCase().endsWith('.litho'))
  if (project && desktop) desktop.openDropped(project)
  else if (project) notify(`A browser cannot open a dropped project. Put it in ${session.folder} first.`, 'danger')
  else if (!session.project) notify('Create or open a project first, then drop the files on it.', 'danger')
  else if (!slot('drops').some(({ take }) => take(files))) notify('Lithoscope cannot read these files.', 'danger')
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
      void droppedFiles(event.dataTransfer).then(takeFiles, notifyFailure)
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
