import { PencilLine, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { InputOf } from '../../src/commands/table.ts'
import { unitLabel } from '../../src/common/units.ts'
import type { Point2 } from '../../src/geometry/points.ts'
import { PIECE_KINDS } from '../../src/model/piece-kinds.ts'
import type { ListedPiece } from '../../src/views/interpretation/pieces.ts'
import { useCommand, useOverview } from '../client/commands.ts'
import { drawAndSave } from '../state/map.ts'
import { select, type Selection } from '../state/selection.ts'
import { Button, Checkbox, Facts, NoteView, NumberField, Section, Segmented, Select, TextField } from '../ui/index.ts'
import { changePieces, deletePieces, LIES, selectedPiece, useStrata } from './editing.ts'

const HOLES_OFFERED = 4

async function reshape({ id, kind, paths }: ListedPiece): Promise<void> {
  const points = paths[0].map(([x, y]): Point2 => [x, y])
  const shape = kind === 'contact' ? 'line' : 'polygon'
  await drawAndSave({ shape, hint: `Reshape the ${kind}`, points }, (reshaped) =>
    changePieces({ pieces: [id], points: reshaped.flat() }),
  )
}

function Details({ piece }: { piece: ListedPiece }): ReactNode {
  const { id, kind, paths, flag, tolerance } = piece
  const [note, setNote] = useState(piece.note ?? '')
  const strata = useStrata().map((value) => ({ value, label: value }))
  const unit = unitLabel(useOverview().site.verticalUnit)
  const change = (changes: Partial<InputOf<'change-interpretation'>>): void =>
    void changePieces({ ...changes, pieces: [id] })
  const number = (
    label: string,
    own: string,
    value: number,
    changes: (typed: number) => Parameters<typeof change>[0],
  ): ReactNode => (
    <NumberField {...{ label, value }} unit={own} onChange={(typed) => Number.isNaN(typed) || change(changes(typed))} />
  )
  const saveNote = (): void => {
    if (note !== (piece.note ?? '')) change({ note })
  }
  const [x, y, z] = paths[0]?.[0] ?? []
  return (
    <Section title={PIECE_KINDS[kind].title}>
      {flag && <NoteView note={flag} />}
      {flag && (
        <div className="row wrap">
          {piece.contradicts.slice(0, HOLES_OFFERED).map((holeId) => (
            <Button key={holeId} onPress={() => select({ kind: 'hole', holeId })}>
              Log of {holeId}
            </Button>
          ))}
        </div>
      )}
      <Checkbox
        label="The model uses it"
        value={piece.enabled}
        onChange={(on) => change({ switch: on ? 'on' : 'off' })}
      />
      <Select
        label="Stratum"
        choices={strata}
        value={piece.stratum ?? ''}
        onChange={(stratum) => change({ stratum })}
      />
      {piece.lies && (
        <Segmented label="Its top lies" choices={LIES} value={piece.lies} onChange={(lies) => change({ lies })} />
      )}
      {kind === 'control' && paths[0].length === 1 && number('Level', unit, z, (level) => ({ points: [x, y, level] }))}
      {piece.dip !== undefined && number('Dip', '°', piece.dip, (dip) => ({ dip }))}
      {piece.dipDirection !== undefined &&
        number('Dip direction', '°', piece.dipDirection, (dipDirection) => ({ dipDirection }))}
      {tolerance !== null &&
        number('Tolerance', kind === 'dip' ? '°' : unit, tolerance, (typed) => ({ tolerance: typed }))}
      <form action={saveNote}>
        <TextField label="Why" value={note} onChange={setNote} onBlur={saveNote} />
      </form>
      {piece.source && <Facts facts={[['From', piece.source]]} />}
      <div className="row wrap">
        {['contact', 'outcrop', 'limit'].includes(kind) && paths.length === 1 && (
          <Button icon={PencilLine} onPress={() => void reshape(piece)}>
            Reshape
          </Button>
        )}
        <Button icon={Trash2} onPress={() => void deletePieces([id])}>
          Delete
        </Button>
      </div>
    </Section>
  )
}

export default function PiecePanel({ selection }: { selection: Selection }): ReactNode {
  const id = selectedPiece(selection)
  const piece = useCommand('list-interpretation', id === undefined ? null : {}).data?.pieces.find(
    (each) => each.id === id,
  )
  return piece && <Details key={piece.note} piece={piece} />
}
