import type { Layer } from '@deck.gl/core'
import { pairs } from 'd3-array'
import { useMemo } from 'react'
import type { FacesRequest } from '../../src/views/sections/scene.ts'
import { verticalScale } from '../../src/common/units.ts'
import { THEME_PAINTS } from '../../src/drawing/drawing.ts'
import { rockLook, WORKS_COLOUR } from '../../src/drawing/symbols.ts'
import type { Grid2 } from '../../src/geometry/grid.ts'
import type { RockClass } from '../../src/layers/voxels.ts'
import { useCommand, useOverview } from '../client/commands.ts'
import { propertyOf, rockColouringOf, useRealisation } from '../legend/model-choice.tsx'
import { useSelection } from '../state/selection.ts'
import { useTheme } from '../state/theme.ts'
import { boxBounds, faceRequest, surfacesRequest } from './face-request.ts'
import { pickLayer } from './hole-layers.ts'
import { horizonLayer, type ShownHorizon } from './horizon-layers.ts'
import { modelLayer } from './model-layer.ts'
import { stopsOf } from './scene-key.ts'
import { cornersOf, spaceOf, type Space } from './space.ts'
import type { Pin } from './Stage.tsx'
import { edgeLayer, faultLayers, fullWalls, groundLayer } from './surface-layers.ts'
import { useHoles } from './use-holes.ts'
import type { SiteInView } from './use-site.ts'
import { rockColour } from '../../src/drawing/legend/legend.ts'
import { smoothLayer } from './smooth-layer.ts'

const GROUND_STEPS = 140

/** Pulled fully apart, each gap is this share of the scene's height. */
const WIDEST_GAP = 0.8

/** How far each stratum rises when they are pulled apart, and the most that any does. */
interface Lifts {
  of: (rock: RockClass) => number
  most: number
}

function useLifts({ model, settings: { apart, hidden } }: SiteInView, { bounds, stretch }: Space): Lifts {
  return useMemo(() => {
    const strata = [...new Set(model?.summary.classes.map(({ stratum }) => stratum))].filter(
      (name) => !hidden.stratum.includes(name),
    )
    const gap = apart * WIDEST_GAP * (bounds.high[2] - bounds.low[2]) * stretch
    const upward = strata.reverse()
    return {
      of: ({ stratum }) => gap * Math.max(0, upward.indexOf(stratum)),
      most: gap * Math.max(0, strata.length - 1),
    }
  }, [model, apart, hidden, bounds, stretch])
}

interface ModelInView {
  layer?: Layer | Layer[]
  drawn?: FacesRequest
  isBusy: boolean
  note?: string
}

function useSmoothLayers(
  { scene, settings }: SiteInView,
  request: FacesRequest | null,
  space: Space,
  lifts: Lifts,
): ModelInView {
  const realisation = useRealisation()
  const wanted = request && surfacesRequest(request, realisation)
  const { data, error, isFetching } = useCommand('model-surfaces', wanted, { keepPrevious: true })
  const meshes = wanted ? data?.meshes : undefined
  const hidden = settings.hidden.stratum
  const layer = useMemo(
    () =>
      meshes?.flatMap((mesh, at) => {
        const rock = { stratum: mesh.stratum, lithology: null }
        return hidden.includes(mesh.stratum)
          ? []
          : smoothLayer(mesh, `stratum ${at}`, rockColour(scene.legend, rock, 'stratum'), lifts.of(rock), space)
      }),
    [meshes, hidden, scene, lifts, space],
  )
  const note = error?.message ?? (layer?.length === 0 ? 'Nothing lies in the slices and the clipping box' : undefined)
  return { layer, drawn: request ?? undefined, isBusy: isFetching, note }
}

function useModelLayer(site: SiteInView, space: Space, lifts: Lifts): ModelInView {
  const { model, scene, settings } = site
  const sections = useCommand('sections', {}).data?.sections ?? []
  const property = propertyOf(settings.colouring, site)?.name
  const request =
    model && settings.form !== 'none'
      ? faceRequest(model, settings, { bearing: settings.bearing, sections, property })
      : null
  const { data, error, isFetching } = useCommand('model-faces', site.isSmooth ? null : request, { keepPrevious: true })
  const smooth = useSmoothLayers(site, site.isSmooth ? request : null, space, lifts)
  const faces = request && !site.isSmooth && data?.request.run === request.run ? data : undefined
  const by = rockColouringOf(settings.colouring)
  const layer = useMemo(() => {
    if (!model || !faces) return undefined
    const rocks = model.summary.classes.map((rock) => ({ ...rockLook(scene.legend, rock, by), lift: lifts.of(rock) }))
    return modelLayer(model.summary, faces.values, { rocks, stops: stopsOf(faces.request) }, space)
  }, [model, faces, scene, by, lifts, space])
  const noFences = settings.form === 'fences' && sections.length === 0
  const notes = [
    error?.message,
    noFences && 'Fences follow sections. Draw one first.',
    faces?.values.length === 0 && 'No cell passes the filters, slices and clipping box',
    faces && faces.stride > 1 && `Too detailed to draw whole: one column in ${faces.stride} each way is shown`,
  ]
  if (site.isSmooth) return { ...smooth, note: noFences ? (notes[1] as string) : smooth.note }
  return { layer, drawn: faces?.request, isBusy: isFetching, note: notes.find((note) => typeof note === 'string') }
}

function useGroundLayer(shown: boolean, space: Space): Layer[] {
  const grid = useMemo((): Grid2 => {
    const { low, high } = space.bounds
    const [across, up] = [0, 1].map((axis) => (high[axis] - low[axis]) / (GROUND_STEPS - 1))
    return { origin: [low[0] - across / 2, low[1] - up / 2], cell: [across, up], size: [GROUND_STEPS, GROUND_STEPS] }
  }, [space])
  const levels = useCommand('ground-levels', shown ? { grid } : null).data
  return useMemo(() => (shown && levels ? groundLayer(grid, levels, space) : []), [shown, grid, levels, space])
}

function useFaultLayers({ scene, model, settings }: SiteInView, space: Space): Layer[] {
  const theme = useTheme()
  const modelled = useCommand(
    'fault-walls',
    model && settings.faults ? { run: model.id, extrapolated: settings.extrapolated } : null,
  ).data
  return useMemo(
    () => faultLayers(model ? (modelled ?? []) : fullWalls(scene.faults, space), space, THEME_PAINTS.fault[theme]),
    [model, modelled, scene, space, theme],
  )
}

/** Works lie inside the ground, so they are drawn through it. */
function useWorksLayer(space: Space): Layer {
  const lines = useCommand('works-lines', {}).data
  return useMemo(() => {
    const edges = (lines ?? []).flatMap((line) => pairs(line.map(space.toScene)))
    return edgeLayer('works', edges, WORKS_COLOUR, { getWidth: 1.5, parameters: { depthCompare: 'always' } })
  }, [lines, space])
}

/** So that a hole outside the picture is not missed. */
function strayNote([first, ...others]: string[]): string | undefined {
  if (first === undefined) return undefined
  const holes = others.length > 0 ? `${first} and ${others.length} more lie` : `${first} lies`
  return `${holes} far outside this view. See Data ▸ Check the data.`
}

export interface SceneLayers extends Omit<ModelInView, 'layer' | 'drawn'> {
  space: Space
  layers: Layer[]
  lift: number
  pin?: Pin
}

export function useSceneLayers(site: SiteInView, shownHorizons: ShownHorizon[]): SceneLayers {
  const { scene, bounds, model, settings } = site
  const theme = useTheme()
  const selection = useSelection()
  const stretch = settings.exaggeration * verticalScale(useOverview().site)
  const space = useMemo(() => spaceOf(bounds, stretch), [bounds, stretch])
  const lifts = useLifts(site, space)
  const together = lifts.most === 0
  const { layer: modelled, drawn, ...status } = useModelLayer(site, space, lifts)
  const ground = useGroundLayer(settings.ground && together, space)
  const horizons = useMemo(
    () => shownHorizons.flatMap((horizon) => horizonLayer(horizon, space)),
    [shownHorizons, space],
  )

  const { holes, selected, pin: holePin } = useHoles(site, space, lifts.of, drawn)
  const showsPicks = settings.picks && together
  const picks = useMemo(
    () => (showsPicks ? scene.picks.map((horizon) => pickLayer(horizon, space)) : []),
    [showsPicks, scene, space],
  )
  const faults = useFaultLayers(site, space)
  const works = useWorksLayer(space)

  const clipped =
    model && drawn && together && !settings.cutOut && settings.box.some(([from, to]) => from > 0 || to < 1)
  const box = clipped ? cornersOf(boxBounds(model.summary.grid, settings.box)).map(space.toScene) : []
  const edges = box.flatMap((corner, index) =>
    [1, 2, 4].filter((bit) => !(index & bit)).map((bit) => [corner, box[index + bit]]),
  )

  const isPoint = selection?.kind === 'point' && selection.at.length === 3 && together
  const pin = isPoint ? { at: space.toScene(selection.at) } : holePin

  // What can be seen through comes after what cannot.
  const layers = [
    modelled ?? [],
    together ? horizons : [],
    holes,
    picks,
    edgeLayer('box', edges, THEME_PAINTS.accent[theme]),
    ground,
    together ? works : [],
    settings.faults && together ? faults : [],
    selected,
  ]
  return {
    space,
    layers: layers.flat(),
    lift: lifts.most,
    pin,
    ...status,
    note: status.note ?? strayNote(scene.strays),
  }
}
