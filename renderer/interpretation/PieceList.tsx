import { ChevronDown, ChevronRight, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { counted, formatCount } from '../../src/common/text.ts'
import { PIECE_KINDS, pieceTitle } from '../../src/model/piece-kinds.ts'
import type { ListedPiece } from '../../src/views/interpretation/pieces.ts'
import { useCommand } from '../client/commands.ts'
import { useSelection } from '../state/selection.ts'
import { Badge, Checkbox, IconButton } from '../ui/index.ts'
import { changePieces, deletePieces, selectedPiece, selectPiece } from './editing.ts'
import { useFollowInterpretation } from './follow.ts'

const MOST_LISTED = 100

function Switch({ pieces, name }: { pieces: ListedPiece[]; name: string }): ReactNode {
  const change = (on: boolean): void =>
    void changePieces({ pieces: pieces.map(({ id }) => id), switch: on ? 'on' : 'off' })
  return <Checkbox label={`Use ${name}`} hideLabel value={pieces.some(({ enabled }) => enabled)} onChange={change} />
}

function PieceGroup({ pieces }: { pieces: ListedPiece[] }): ReactNode {
  const [{ kind, source }] = pieces
  const [isOpen, setOpen] = useState(source === null)
  const selected = selectedPiece(useSelection())
  const name = counted(pieces.length, PIECE_KINDS[kind].title.toLowerCase()) + (source ? ` from ${source}` : '')
  const flagged = pieces.filter(({ flag }) => flag)
  const listed = [...new Set([...flagged, ...pieces])].slice(0, MOST_LISTED)
  return (
    <>
      <div className="list-item">
        <Switch {...{ pieces, name }} />
        <span className="grow truncate" title={name}>
          {name}
        </span>
        {!isOpen && flagged.length > 0 && <Badge tone="warning">{formatCount(flagged.length)} flagged</Badge>}
        {isOpen && (
          <IconButton
            icon={Trash2}
            label={`Delete ${name}`}
            onPress={() => void deletePieces(pieces.map(({ id }) => id))}
          />
        )}
        <IconButton
          icon={isOpen ? ChevronDown : ChevronRight}
          label={`${isOpen ? 'Fold' : 'List'} ${name}`}
          onPress={() => setOpen(!isOpen)}
        />
      </div>
      {isOpen &&
        listed.map((piece) => (
          <div key={piece.id} className="list-item piece" aria-current={piece.id === selected}>
            <Switch pieces={[piece]} name={pieceTitle(piece)} />
            <button
              type="button"
              className="grow truncate"
              title={piece.note ?? undefined}
              onClick={() => selectPiece(piece)}
            >
              {pieceTitle(piece)}
            </button>
            {piece.flag && <Badge tone="warning">{piece.contradicts[0] ?? 'Not used'}</Badge>}
          </div>
        ))}
      {isOpen && pieces.length > listed.length && (
        <p className="side-hint">The rest are on the map and in the tables.</p>
      )}
    </>
  )
}

export function PieceList(): ReactNode {
  const pieces = useCommand('list-interpretation', {}, { keepPrevious: true }).data?.pieces ?? []
  useFollowInterpretation()
  if (pieces.length === 0)
    return (
      <p className="side-hint">
        Where you know more than the holes do, draw it with the Interpret menu, or with the pen on a section.
      </p>
    )
  return (
    <div className="section-body stack flush">
      {Array.from(
        Map.groupBy(pieces, ({ kind, source }) => `${kind} ${source}`),
        ([key, own]) => (
          <PieceGroup key={key} pieces={own} />
        ),
      )}
    </div>
  )
}
