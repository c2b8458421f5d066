import { max } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import { formatCount, naturalOrder } from '../../common/text.ts'
import { metresIn } from '../../common/units.ts'
import { rockKey } from '../../drawing/legend/key.ts'
import { depthRange } from '../../drawing/log.ts'
import { drawLogs, LOG_FRAME_HEIGHT, paginateLogs, type PrintedLog } from '../../drawing/paper/logs.ts'
import { pixelsAUnit, scaleText, wholeAtScale, type Page } from '../../drawing/paper/paper.ts'
import { roomAcross, type Subject } from '../../drawing/paper/sheet.ts'
import { selectRows } from '../../project/data-tables.ts'
import type { Project } from '../../project/project.ts'
import { assertTracks, readLog } from '../data/hole-log.ts'
import { readLegend } from '../model/legend.ts'
import type { SheetSettings } from './subject.ts'

const MOST_LOGS = 2000

export type LogSheets = SheetSettings & Page & { hole?: string[]; track?: string[] }

function readLogs(project: Project, { hole: holeIds, track }: LogSheets): PrintedLog[] {
  const collars = selectRows(project, 'collars', holeIds && ['holeId', holeIds])
  const missing = holeIds?.find((id) => !collars.some(({ holeId }) => holeId === id))
  if (missing !== undefined) throw new UserError('no-such-hole', `There is no hole "${missing}".`)
  if (collars.length > MOST_LOGS)
    throw new UserError(
      'too-many-logs',
      `At most ${formatCount(MOST_LOGS)} logs can be printed at once. Name the holes to print.`,
    )
  if (track) assertTracks(project, track)

  const logs = collars
    .sort((a, b) => naturalOrder(a.holeId, b.holeId))
    .map((collar) => ({ collar, ...readLog(project, collar.holeId, track) }))
    .filter(({ intervals, tracks }) => intervals.length > 0 || tracks?.some(({ curve }) => curve))
  if (logs.length === 0)
    throw new UserError(
      'no-logs',
      holeIds ? 'None of these holes has a log.' : 'No hole has a log. Import intervals first.',
    )
  return logs
}

/** One for each page. Unless a scale is given, each page has the largest that fits its deepest hole. */
export function logSubjects(choice: LogSheets, project: Project): Subject[] {
  const legend = readLegend(project)
  return paginateLogs(
    project.read(() => readLogs(project, choice)),
    roomAcross(choice),
  ).map((logs) => {
    const names = logs.map(({ collar }) => collar.holeId)
    const title = names.length === 1 ? `Log of ${names[0]}` : `Logs of ${names[0]} to ${names[names.length - 1]}`
    return {
      title,
      key: rockKey(
        legend,
        logs.flatMap(({ intervals }) => intervals),
        'rock',
      ),
      facts: [],
      cautions: [],
      draw(room) {
        const deepest = max(logs.map(depthRange), ([top, base]) => base - top) ?? 1
        const metres = metresIn(logs[0].unit)
        const scale = wholeAtScale(
          choice.scale,
          (room.height - LOG_FRAME_HEIGHT) / deepest,
          metres,
          `The page "${title}"`,
        )
        return {
          drawing: drawLogs(logs, legend, pixelsAUnit(scale, metres), room),
          scale: `${scaleText(scale)} down the hole`,
        }
      },
    }
  })
}
