import { note, type Note } from '../../common/notes.ts'
import { counted } from '../../common/text.ts'
import { contradictionFinder, type Contradiction } from '../../model/contradictions.ts'
import { stratigraphicOrder } from '../../model/order.ts'
import { pieceTitle } from '../../model/piece-kinds.ts'
import { toleranceOf, type StoredPiece } from '../../model/pieces.ts'
import { cached } from '../../project/cache.ts'
import { readPieces } from '../../project/interpretation.ts'
import type { Project } from '../../project/project.ts'
import { MODEL_TABLES, readModelInputs } from '../model/inputs.ts'
import type { StratumRank } from '../../model/inputs.ts'

export interface ListedPiece extends Omit<StoredPiece, 'surface' | 'tolerance'> {
  /** With the default filled in. Null for the kinds that have none. */
  tolerance: number | null
  /** The holes whose logs say otherwise, and why in words. */
  contradicts: string[]
  flag: Note | null
}

/** Why the model can make nothing of a piece, if that is so. */
function whyUnused({ kind, stratum, enabled }: StoredPiece, order: StratumRank[]): string | undefined {
  if (!enabled || stratum === null) return undefined
  const rank = order.find((each) => each.stratum === stratum)
  if (!rank) return `No log or top has ${stratum} as a stratum`
  if (rank.intrusion) return `${stratum} is an intrusion, which takes its shape from the holes alone`
  const isOfTop = kind === 'control' || kind === 'contact' || kind === 'guide'
  return isOfTop && rank === order.find(({ intrusion }) => !intrusion)
    ? `The top of ${stratum} is the ground`
    : undefined
}

function flagOf(piece: StoredPiece, found: Contradiction[], order: StratumRank[]): Note | null {
  const values = { piece: piece.id, holes: found.map(({ holeId }) => holeId) }
  const unused = whyUnused(piece, order)
  if (unused) return note('piece-unused', `${unused}, so ${pieceTitle(piece)} steers nothing.`, { values })
  if (found.length === 0) return null
  const more = found.length > 1 ? `, and ${counted(found.length - 1, 'other hole')}` : ''
  const text = `${pieceTitle(piece)} contradicts hole ${found[0].holeId}, which ${found[0].logs}${more}. The model keeps to the logs.`
  return note('contradicts-log', text, { values })
}

function checkedPieces(project: Project): ListedPiece[] {
  const pieces = readPieces(project)
  if (pieces.length === 0) return []
  const inputs = readModelInputs(project)
  const order = stratigraphicOrder(inputs.holes, inputs.order, inputs.picks)
  const contradictions = contradictionFinder(
    inputs,
    order.flatMap(({ stratum, intrusion }) => (intrusion ? [] : stratum)),
  )
  return pieces.map(({ surface: _surface, ...piece }) => {
    const found = contradictions(piece)
    const tolerance = toleranceOf(piece, inputs.metre) || null
    return { ...piece, tolerance, contradicts: found.map(({ holeId }) => holeId), flag: flagOf(piece, found, order) }
  })
}

export function listPieces(project: Project): ListedPiece[] {
  return project.read(() => cached(project, 'pieces', { tables: MODEL_TABLES }, () => checkedPieces(project)))
}
