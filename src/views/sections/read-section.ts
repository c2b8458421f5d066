import { extent, pairs, range } from 'd3-array'
import type { Hole } from '../../boreholes/holes.ts'
import { positionAt } from '../../boreholes/path.ts'
import type { WaterStatistic } from '../../boreholes/records.ts'
import { toFigures } from '../../common/rounding.ts'
import type { LengthUnit } from '../../common/units.ts'
import { cutBy } from '../../drawing/scene/fault-walls.ts'
import { runsWhere } from '../../drawing/section/bed-strips.ts'
import { cutFault } from '../../drawing/section/cut-faults.ts'
import { cutPieces } from '../../drawing/section/pieces.ts'
import { projectLogs, projectPicks } from '../../drawing/section/project-logs.ts'
import type { FaultCut, ProjectedLog, Section } from '../../drawing/section/section.ts'
import { scaleOf, trackDepth } from '../../drawing/tracks.ts'
import { FaultSurface } from '../../faults/fault-surface.ts'
import type { Point2 } from '../../geometry/points.ts'
import { lineLength, pointAlong } from '../../geometry/polyline.ts'
import { givesSurfaces } from '../../model/methods.ts'
import { cutRings } from '../../model/works/footprint.ts'
import { isAlignment } from '../../model/works/works.ts'
import { selectRows } from '../../project/data-tables.ts'
import { findModelRun, hasModel } from '../../project/model-runs.ts'
import type { Project } from '../../project/project.ts'
import { findSection, type SectionLine } from '../../project/sections.ts'
import { readUnits } from '../../project/site.ts'
import { readWorks } from '../../project/works.ts'
import { readWater } from '../data/groundwater.ts'
import { assertTracks, readTracks } from '../data/hole-log.ts'
import { measureText, NOT_MEASURABLE, throwText } from '../faults/wording.ts'
import { listPieces } from '../interpretation/pieces.ts'
import { readGroundModel, readModelCut, type ModelRequest } from './model-cut.ts'
import { inStratumColours } from '../../drawing/picked-horizons.ts'
import { readLegend } from '../model/legend.ts'
import { readSurroundings, type Surroundings } from './surroundings.ts'

const GROUND_STEPS = 600
const WATER_STEPS = 200
const TRACK_STEPS = 8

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

function waterProfile(project: Project, line: Point2[], statistic?: WaterStatistic): Section['water'] {
  const { surface, basis } = readWater(project, statistic)
  if (!surface) return undefined
  const points = range(WATER_STEPS + 1).map((step): Point2 => {
    const along = (lineLength(line) * step) / WATER_STEPS
    return [along, surface.levelAt(...pointAlong(line, along))]
  })
  const paths = runsWhere(points, ([, level]) => Number.isFinite(level))
  return paths.length > 0 ? { basis, paths } : undefined
}

function sectionTrack(project: Project, name: string, logs: ProjectedLog[], holes: Hole[]): Section['track'] {
  assertTracks(project, [name])
  const tracks = readTracks(
    project,
    logs.map(({ holeId }) => holeId),
  )
  const beside = holes.flatMap(({ id, path }) => {
    const track = tracks.get(id)?.find((own) => own.name === name)
    if (!track) return []
    const deepest = trackDepth(track) || 1
    const levels = range(TRACK_STEPS + 1).map((step): Point2 => {
      const depth = (deepest * step) / TRACK_STEPS
      return [depth, positionAt(path, depth)[2]]
    })
    return { holeId: id, track, levels }
  })
  return { name, scale: scaleOf(beside.map((own) => own.track)), beside }
}

function captionOf({ name, drop, uncertainty }: FaultCut, unit: LengthUnit | null): string {
  if (uncertainty !== undefined) return `${name}, throw ${throwText({ throw: drop, uncertainty }, unit)}`
  return drop === 0
    ? `${name}, throw ${NOT_MEASURABLE}`
    : `${name}, throw about ${measureText(toFigures(Math.abs(drop), 2), unit)}`
}

export interface SectionRequest extends ModelRequest {
  section: string
  /** A test or another log, to draw beside each hole. */
  track?: string
  waterLine?: WaterStatistic | 'none'
}

/** All that a section shows. It has a model if the project has one. */
export function readSection(project: Project, request: SectionRequest): Section {
  return sectionAlong(project, findSection(project, request.section), request)
}

export function sectionAlong(
  project: Project,
  { name, line, buffer }: SectionLine,
  request: Omit<SectionRequest, 'section'>,
): Section {
  const surroundings = readSurroundings(project)
  const run = request.run !== undefined || hasModel(project) ? findModelRun(project, request.run) : undefined
  const legend = readLegend(project, run?.summary.classes)
  // Surfaces have a ground of their own, from which the shallow ones hang.
  const levelAt =
    run && givesSurfaces(run.settings) ? readGroundModel(project, run).predictor.ground : surroundings.groundAt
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
  const track = request.track === undefined ? undefined : sectionTrack(project, request.track, logs, surroundings.holes)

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
    track,
    water: request.waterLine === 'none' ? undefined : waterProfile(project, line, request.waterLine),
  }
}
