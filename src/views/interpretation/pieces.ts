import { note, type Note } from '../../common/notes.ts'
import { counted } from '../../common/text.ts'
import { contradictionFinder } from '../../model/contradictions.ts'
import { stratigraphicOrder } from '../../model/order.ts'
import { pieceTitle } from '../../model/piece-kinds.ts'
import { toleranceOf, type StoredPiece } from '../../model/pieces.ts'
import { cached } from '../../project/cache.ts'
import { readPieces } from '../../project/interpretation.ts'
import type { Project } from '../../project/project.ts'
import { MODEL_TABLES, readModelInputs } from '../model/inputs.ts'

export interface ListedPiece extends Omit<StoredPiece, 'surface' | 'tolerance'> {
  /** With the default filled in. Null for the kinds that have none. */
  tolerance: number | null
  /** The holes whose logs say otherwise, and why in words. */
  contradicts: string[]
  flag: Note | null
}

function checkedPieces(project: Project): ListedPiece[] {
  const pieces = readPieces(project)
  if (pieces.length === 0) return []
  const inputs = readModelInputs(project)
  const layered = stratigraphicOrder(inputs.holes, inputs.order).filter(({ intrusion }) => !intrusion)
  const contradictions = contradictionFinder(
    inputs,
    layered.map(({ stratum }) => stratum),
  )
  return pieces.map(({ surface: _surface, ...piece }) => {
    const found = contradictions(piece)
    const contradicts = found.map(({ holeId }) => holeId)
    const more = found.length > 1 ? `, and ${counted(found.length - 1, 'other hole')}` : ''
    const text =
      found[0] &&
      `${pieceTitle(piece)} contradicts hole ${found[0].holeId}, which ${found[0].logs}${more}. The model keeps to the logs.`
    const flag = text ? note('contradicts-log', text, { values: { piece: piece.id, holes: contradicts } }) : null
    return { ...piece, tolerance: toleranceOf(piece, inputs.metre) || null, contradicts, flag }
  })
}

export function listPieces(project: Project): ListedPiece[] {
  return project.read(() => cached(project, 'pieces', { tables: MODEL_TABLES }, () => checkedPieces(project)))
}
