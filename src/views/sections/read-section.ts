import { extent, pairs, range } from 'd3-array'
import type { LoggedInterval, StoredPick } from '../../boreholes/records.ts'
import { toFigures } from '../../common/rounding.ts'
import type { LengthUnit } from '../../common/units.ts'
import type { Legend } from '../../drawing/legend/legend.ts'
import type { Log } from '../../drawing/log.ts'
import { cutBy } from '../../drawing/scene/fault-walls.ts'
import { cutFault } from '../../drawing/section/cut-faults.ts'
import { projectLogs, projectPicks } from '../../drawing/section/project-logs.ts'
import type { FaultCut, Section } from '../../drawing/section/section.ts'
import { FaultSurface } from '../../faults/fault-surface.ts'
import type { Point2 } from '../../geometry/points.ts'
import { lineLength, pointAlong } from '../../geometry/polyline.ts'
import { cutRings } from '../../model/works/footprint.ts'
import { isAlignment } from '../../model/works/works.ts'
import { selectRows } from '../../project/data-tables.ts'
import type { Project } from '../../project/project.ts'
import { listRuns } from '../../project/runs.ts'
import { findSection, type SectionLine } from '../../project/sections.ts'
import { readSite, readUnits } from '../../project/site.ts'
import { readWorks } from '../../project/works.ts'
import { measureText, NOT_MEASURABLE, throwText } from '../faults/wording.ts'
import { readLegend } from '../model/legend.ts'
import { readSurroundings, type Surroundings } from './surroundings.ts'
import { cutPieces } from '../../drawing/section/pieces.ts'
import { findModelRun } from '../../project/model-runs.ts'
import { listPieces } from '../interpretation/pieces.ts'
import { readGroundModel, readModelCut, type ModelRequest } from './model-cut.ts'
import { inStratumColours } from '../../drawing/picked-horizons.ts'

const GROUND_STEPS = 600

/** More would cover one another even on an A0 sheet. */
const MOST_LOGS = 400

function groundProfile(
  line: Point2[],
  { groundAt, isGroundKnown }: Surroundings,
): Pick<Section, 'ground' | 'guessedGround'> {
  const length = lineLength(line)
  const profile = { ground: [] as Point2[][], guessedGround: [] as Point2[][] }
  const stations = range(GROUND_STEPS + 1).map((step) => {
    const along = (length * step) / GROUND_STEPS
    const [x, y] = pointAlong(line, along)
    return { point: [along, groundAt(x, y)] as Point2, isKnown: isGroundKnown(x, y) }
  })
  for (const [from, to] of pairs(stations)) {
    if (!Number.isFinite(from.point[1] + to.point[1])) continue
    const paths = from.isKnown && to.isKnown ? profile.ground : profile.guessedGround
    const last = paths.at(-1)
    if (last?.at(-1) === from.point) last.push(to.point)
    else paths.push([from.point, to.point])
  }
  return profile
}

function captionOf({ name, drop, uncertainty }: FaultCut, unit: LengthUnit | null): string {
  if (uncertainty !== undefined) return `${name}, throw ${throwText({ throw: drop, uncertainty }, unit)}`
  return drop === 0
    ? `${name}, throw ${NOT_MEASURABLE}`
    : `${name}, throw about ${measureText(toFigures(Math.abs(drop), 2), unit)}`
}

export interface SectionRequest extends ModelRequest {
  section: string
}

/** All that a section shows. It has a model if the project has one. */
export function readSection(project: Project, request: SectionRequest): Section {
  return sectionAlong(project, findSection(project, request.section), request)
}

export function sectionAlong(project: Project, { name, line, buffer }: SectionLine, request: ModelRequest): Section {
  const surroundings = readSurroundings(project)
  const run =
    request.run !== undefined || listRuns(project, 'model').length > 0 ? findModelRun(project, request.run) : undefined
  const legend = readLegend(project, run?.summary.classes)
  // Surfaces have a ground of their own, from which the shallow ones hang.
  const levelAt =
    run?.settings.method === 'surfaces' ? readGroundModel(project, run).predictor.ground : surroundings.groundAt
  const { ground, guessedGround } = groundProfile(line, { ...surroundings, groundAt: levelAt })
  const strikes = Map.groupBy(selectRows(project, 'water_strikes'), ({ holeId }) => holeId)
  const within = projectLogs(
    surroundings.holes,
    (holeId) => strikes.get(holeId)?.map(({ depth }) => depth) ?? [],
    line,
    buffer,
  )
  const logs = within.slice(0, MOST_LOGS)
  const picks = projectPicks(inStratumColours(surroundings.picks, legend), line, buffer)

  const pieces = cutPieces(listPieces(project), line, buffer, levelAt, surroundings.inputs.verticalScale)
  const site = { groundAt: surroundings.groundAt, verticalScale: surroundings.inputs.verticalScale }
  const planned = readWorks(project)
  const works = planned
    .map((each) => ({ name: each.name, rings: cutRings(each, line, site) }))
    .filter(({ rings }) => rings.length > 0)
  const followed = planned.find((each) => each.name === name)
  const facts = [
    ...works.flatMap(({ rings }) => rings),
    ...[...picks, ...pieces].map(({ points }) => points),
    ...ground,
    ...guessedGround,
    ...logs.flatMap(({ head, intervals }) => [[head], ...intervals.map(({ path }) => path)]),
  ].flat()
  const model = run
    ? readModelCut(
        project,
        run,
        request,
        { line, logs, picks },
        extent(facts, ([, level]) => level),
        surroundings,
      )
    : null
  const [low = 0, high = 0] = extent(
    [...facts, ...(model?.rocks.flatMap(({ rings }) => rings.flat()) ?? [])],
    ([, level]) => level,
  )
  const groundAt = (along: number): number => {
    const level = levelAt(...pointAlong(line, along))
    return Number.isFinite(level) ? level : high
  }
  const units = readUnits(project)
  const levels: Section['levels'] = [Math.min(low, high - 1), high]
  const faults = FaultSurface.of(surroundings.inputs.faults).flatMap((surface) => {
    const isCut = cutBy(surface.fault, run?.summary.classes ?? [])
    return cutFault(surface, line, levels, model?.rocks.filter(({ rock }) => isCut(rock)) ?? [], groundAt)
  })
  return {
    name,
    line,
    buffer,
    units,
    legend,
    levels,
    ground,
    guessedGround,
    logs,
    omittedLogs: within.length - logs.length,
    picks,
    faults: faults.map((cut) => ({ ...cut, caption: captionOf(cut, units.verticalUnit) })),
    model,
    pieces,
    works,
    axis: followed && isAlignment(followed) ? { name: 'Chainage', start: followed.start } : undefined,
  }
}

export interface HoleLog extends Log {
  intervals: LoggedInterval[]
  /** Formation tops, from the highest down. */
  tops: StoredPick[]
}

export function readLog(project: Project, holeId: string): HoleLog {
  return {
    intervals: selectRows(project, 'intervals', ['holeId', [holeId]]).sort((a, b) => a.from - b.from),
    strikes: selectRows(project, 'water_strikes', ['holeId', [holeId]]).map(({ depth }) => depth),
    tops: selectRows(project, 'picks', ['holeId', [holeId]]).sort((a, b) => b.z - a.z),
    unit: readSite(project).verticalUnit,
  }
}

export function readHoleLog(project: Project, { holeId }: { holeId: string }): { log: HoleLog; legend: Legend } {
  return project.read(() => ({ log: readLog(project, holeId), legend: readLegend(project) }))
}
