import { maxIndex, min, range, tickStep } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import { cutModel } from '../../drawing/section/cut-model.ts'
import { cutSurfaces } from '../../drawing/section/cut-surfaces.ts'
import type { SectionLook } from '../../drawing/section/frame.ts'
import type { ModelCut, Section } from '../../drawing/section/section.ts'
import type { Point3 } from '../../geometry/points.ts'
import { lineLength, pointAlong } from '../../geometry/polyline.ts'
import type { RockClass } from '../../layers/voxels.ts'
import { GroundModel } from '../../model/ground-model.ts'
import { givesSurfaces } from '../../model/methods.ts'
import { steer } from '../../model/surfaces/steer.ts'
import { cached } from '../../project/cache.ts'
import { findModelRun, readModel, type ModelRun } from '../../project/model-runs.ts'
import type { Project } from '../../project/project.ts'
import { readCells } from '../model/cells.ts'
import { MODEL_TABLES } from '../model/inputs.ts'
import { estimatesAt, propertyValues, type NamedEstimate } from './property.ts'
import { readSurroundings, type Surroundings } from './surroundings.ts'

export interface ModelRequest extends Partial<Pick<SectionLook, 'colouring' | 'uncertainty'>> {
  run?: number
  /** Draws cells where it could draw surfaces. */
  cells?: boolean
  extrapolated: boolean
  property?: string
  realisation?: number
  rangeOf?: string
  /** Follows the interpretation as it is now, where nothing else has changed since the run. */
  steered?: boolean
}

/** The ground drawn below the deepest log, as a share of the height. */
const UNDER_LOGS = 0.04

export function readGroundModel(project: Project, run: ModelRun, steered = false): GroundModel {
  const state = [run.id, run.created]
  const stored = cached(
    project,
    'ground model',
    { state, tables: ['renames'] },
    () => new GroundModel(readModel(project, run.id)),
  )
  if (!steered || String(run.changed) !== 'interpretation') return stored
  return cached(
    project,
    'steered model',
    { state, tables: MODEL_TABLES },
    () => new GroundModel(steer(stored.model, readSurroundings(project).inputs)),
  )
}

/** A round level a little below the logs on the line or, without any, below the ground that the model knows there. */
function baseOf(
  model: GroundModel,
  { line, logs, picks }: Pick<Section, 'line' | 'logs' | 'picks'>,
  [low, high]: number[],
): number {
  const floors = range(101).map((step) => model.floor(...pointAlong(line, (step * lineLength(line)) / 100)))
  const isLogged = picks.length > 0 || logs.some(({ intervals }) => intervals.length > 0)
  const deepest = Math.min(low, isLogged ? low : (min(floors.filter(Number.isFinite)) ?? model.bottom), high - 1)
  const step = tickStep(deepest, high, 25)
  return step * Math.floor((deepest - UNDER_LOGS * (high - deepest)) / step)
}

/** `levels` are the lowest and highest of all else that the section shows. */
export function readModelCut(
  project: Project,
  run: ModelRun,
  request: ModelRequest,
  section: Pick<Section, 'line' | 'logs' | 'picks'>,
  levels: (number | undefined)[],
  surroundings: Surroundings,
): ModelCut {
  const { realisation, rangeOf, colouring = 'rock', uncertainty = 'band' } = request
  const property = request.property === undefined ? undefined : propertyValues(surroundings, request.property)
  const hasSurfaces = givesSurfaces(run.settings)
  const isSmooth = !request.cells && (hasSurfaces || run.summary.classes.every(({ stratum }) => stratum === null))
  if (realisation && !(isSmooth && hasSurfaces))
    throw new UserError('needs-surfaces', 'Only smooth surfaces have realisations.')
  if (!isSmooth) return cutModel(readCells(project, run.id), section.line, request.extrapolated, property)
  const model = readGroundModel(project, run, request.steered)
  if (rangeOf !== undefined && !model.model.classes.some(({ stratum }) => stratum === rangeOf))
    throw new UserError('no-such-stratum', `"${rangeOf}" is none of the model's strata: ${model.strata.join(', ')}.`)
  const [low = model.bottom, high = model.ground(...section.line[0])] = levels
  const hasEntropy =
    uncertainty === 'fade' || uncertainty === 'panel' || (uncertainty === 'band' && !hasSurfaces && !property)
  return cutSurfaces(model, section.line, {
    levels: [baseOf(model, section, [low, high]), high],
    logs: section.logs.filter(({ offset }) => offset < 0.5).map(({ head }) => head[0]),
    realisation,
    rangeOf,
    // Lithology and entropy belong to the best model.
    withLithologies: !realisation && !property && (colouring !== 'stratum' || !hasSurfaces),
    maxEntropy: hasEntropy && !realisation ? run.summary.maxEntropy : undefined,
    withRanges: uncertainty === 'band' && !realisation && !property,
    property,
  })
}

/** In the unit that the model in use has at a point. */
export function readEstimates(
  project: Project,
  at: Point3,
  property?: string,
): { rock: RockClass; estimates: NamedEstimate[] } {
  const [model, surroundings] = [readGroundModel(project, findModelRun(project)), readSurroundings(project)]
  const [x, y, z] = at
  if (!(z <= model.ground(x, y))) throw new UserError('above-ground', 'That point lies above the ground.')
  const { classes } = model.model
  const rock = classes[maxIndex(model.predictor.column(x, y, [z]).joint.subarray(0, classes.length))]
  return { rock, estimates: estimatesAt(surroundings, at, rock, property) }
}
