import { FileText } from 'lucide-react'
import { useDeferredValue, useState, type ReactNode } from 'react'
import * as Aria from 'react-aria-components'
import { useCommand } from '../client/commands.ts'
import { notifyFailure } from '../state/notices.ts'
import { Button, TextField } from '../ui/index.ts'
import './site.css'

export interface CrsChoice {
  /** What a command takes as `crs`. */
  text: string
  label: string
  /** The user may still be typing it. */
  isTyped?: boolean
}

interface Props {
  /** Leaves out longitude and latitude. */
  projectedOnly?: boolean
  value: CrsChoice | undefined
  onChange: (choice: CrsChoice | undefined) => void
}

const LONGEST_SEARCH = 200

/** Searches the EPSG register, and also takes WKT or a .prj file. */
export function CrsPicker({ projectedOnly, value, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState('')
  const words = useDeferredValue(typed.trim())
  const isSearch = words.length > 1 && words.length <= LONGEST_SEARCH && !words.includes('[')
  const { data } = useCommand('find-crs', isSearch ? { words: [words] } : null, { keepPrevious: isSearch })
  const matches = data?.matches.filter(({ geographic }) => !(projectedOnly && geographic))

  const chosen = matches?.find(({ code }) => [code, code.split(':')[1]].includes(value?.text.toUpperCase() ?? ''))

  function type(text: string): void {
    setTyped(text)
    // What is typed counts without a click on a match. The command refuses what names no one system.
    const label = text.includes('[') ? 'the WKT above' : text.trim()
    onChange(label ? { text: text.trim(), label, isTyped: true } : undefined)
  }

  async function readPrj(file: File): Promise<void> {
    setTyped('')
    onChange({ text: await file.slice(0, 100_000).text(), label: file.name })
  }

  return (
    <div className="stack crs-picker">
      <div className="row">
        <div className="grow">
          <TextField label="Find a CRS" placeholder="EPSG code, name, country or WKT" value={typed} onChange={type} />
        </div>
        <Aria.FileTrigger
          acceptedFileTypes={['.prj', '.wkt']}
          onSelect={(files) => void (files && readPrj(files[0]).catch(notifyFailure))}
        >
          <Button icon={FileText}>From a .prj…</Button>
        </Aria.FileTrigger>
      </div>
      {isSearch && matches?.length === 0 && (
        <p className="muted">No {projectedOnly && 'projected '}CRS matches. Try fewer words.</p>
      )}
      {isSearch && matches && matches.length > 0 && (
        <Aria.ListBox
          className="crs-matches"
          aria-label="Matching systems"
          selectionMode="single"
          selectedKeys={chosen ? [chosen.code] : []}
          onSelectionChange={([code]) => {
            const match = matches.find((candidate) => candidate.code === code)
            onChange(match && { text: match.code, label: `${match.name} (${match.code})` })
          }}
        >
          {matches.map(({ code, name, region }) => (
            <Aria.ListBoxItem key={code} id={code} textValue={name} className="list-item">
              <div className="grow">
                <div className="truncate">{name}</div>
                <div className="truncate muted small">{region}</div>
              </div>
              <span className="muted small numeric">{code}</span>
            </Aria.ListBoxItem>
          ))}
        </Aria.ListBox>
      )}
      {value && <p className="small">Chosen: {chosen ? `${chosen.name} (${chosen.code})` : value.label}</p>}
    </div>
  )
}
