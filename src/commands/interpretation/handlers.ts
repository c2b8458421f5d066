import type { Note } from '../../common/notes.ts'
import { counted, textTable } from '../../common/text.ts'
import { addPiece, changePieces, removePieces, type PieceDetails } from '../../importing/interpretation.ts'
import type { PieceKind } from '../../model/piece-kinds.ts'
import type { Project } from '../../project/project.ts'
import { listPieces, type ListedPiece } from '../../views/interpretation/pieces.ts'
import type { Handler } from '../command.ts'
import { inWords } from '../wording.ts'
import { digestOf } from '../../project/runs.ts'

export const list: Handler<unknown, { pieces: ListedPiece[]; revision: string }> = {
  run: (_input, { project }) => ({
    pieces: listPieces(project),
    revision: digestOf(project, ['interpretation']).interpretation,
  }),
  describe: ({ pieces }) =>
    [
      textTable([
        ['Piece', 'Kind', 'Stratum', 'Says', 'Tolerance', 'State', 'From', 'Note'],
        ...pieces.map(({ id, kind, stratum, lies, dip, dipDirection, tolerance, enabled, source, note }) =>
          [
            id,
            kind,
            stratum,
            dip === undefined ? lies : `${dip}/${dipDirection}`,
            tolerance,
            enabled ? 'on' : 'off',
            source,
            note,
          ].map((cell) => cell ?? ''),
        ),
      ]),
      ...pieces.flatMap(({ flag }) => (flag ? inWords(flag) : [])),
    ].join('\n'),
}

interface Saved {
  pieces: number[]
  flags: Note[]
}

function saved(project: Project, pieces: number[]): Saved {
  return { pieces, flags: listPieces(project).flatMap(({ id, flag }) => (flag && pieces.includes(id) ? flag : [])) }
}

function describe({ pieces, flags }: Saved): string {
  return [
    `Saved ${pieces.length > 1 ? counted(pieces.length, 'piece') : `piece ${pieces[0]}`}.`,
    ...flags.map(inWords),
  ].join('\n')
}

export const add: Handler<PieceDetails & { kind: PieceKind }, Saved> = {
  run: (input, { project }) => saved(project, [addPiece(project, input.kind, input)]),
  describe,
}

export const change: Handler<PieceDetails & { pieces: number[] }, Saved> = {
  run: (input, { project }) => saved(project, changePieces(project, input.pieces, input)),
  describe,
}

export const remove: Handler<{ pieces: number[]; source?: string }, { deleted: number }> = {
  run: ({ pieces, source }, { project }) => ({ deleted: removePieces(project, pieces, source) }),
  describe: ({ deleted }) => `Deleted ${counted(deleted, 'piece')}.`,
}
