import type { Layer } from '@deck.gl/core'
import { range } from 'd3-array'
import { useMemo } from 'react'
import type { FacesRequest } from '../../src/views/sections/scene.ts'
import { THEME_PAINTS } from '../../src/drawing/drawing.ts'
import { rockColour } from '../../src/drawing/legend/legend.ts'
import type { Grid3 } from '../../src/geometry/grid.ts'
import { vectorAt, type Point3 } from '../../src/geometry/points.ts'
import { nearestOnLine } from '../../src/geometry/polyline.ts'
import type { RockClass } from '../../src/layers/voxels.ts'
import { rockColouringOf } from '../legend/model-choice.tsx'
import { useSelectedHole } from '../state/selection.ts'
import { useTheme } from '../state/theme.ts'
import type { Pin } from './Stage.tsx'
import { isHidden } from './face-request.ts'
import { collarOf, holeLayers, type PlacedHoles } from './hole-layers.ts'
import type { Space } from './space.ts'
import type { SiteInView } from './use-site.ts'

/** A hole is near a cut within this share of the grid's longer side. */
const NEAR = 0.03

/** Whether a collar is inside the clipping box in plan and, where there are upright cuts, near one. */
function isByTheModel({ origin, cell, size }: Grid3, { filter, cuts }: FacesRequest, collar: Point3): boolean {
  const { low, high } = filter.box
  const isClipped = (axis: number): boolean => {
    const cells = (collar[axis] - origin[axis]) / cell[axis]
    return (low[axis] > 0 && cells < low[axis]) || (high[axis] < size[axis] && cells > high[axis])
  }
  if (!filter.cutOut && (isClipped(0) || isClipped(1))) return false
  const near = NEAR * Math.max(cell[0] * size[0], cell[1] * size[1])
  return !cuts?.lines.length || cuts.lines.some((line) => Math.abs(nearestOnLine(line, collar).offset) <= near)
}

interface HolesInView {
  holes: Layer[]
  selected: Layer[]
  pin?: Pin
}

/** `drawn` is the request whose faces are on the screen. */
export function useHoles(
  site: SiteInView,
  space: Space,
  liftOf: (rock: RockClass) => number,
  drawn?: FacesRequest,
): HolesInView {
  const { scene, model, settings } = site
  const { holes: tracks, legend } = scene
  const by = rockColouringOf(settings.colouring)
  const hidden = drawn && settings.hidden
  const placed = useMemo((): PlacedHoles => {
    const rocks = tracks.classes.map((rock) => ({
      colour: rockColour(legend, rock, by),
      lift: liftOf(rock),
      hidden: hidden !== undefined && isHidden({ hidden }, rock),
    }))
    return { tracks, space, rocks }
  }, [tracks, legend, space, by, liftOf, hidden])

  const wanted = settings.holes
  const holes = useMemo(() => {
    const isShown = (hole: number): boolean =>
      wanted === 'all' || !model || !drawn || isByTheModel(model.summary.grid, drawn, vectorAt(tracks.collars, hole))
    return wanted === 'none' ? [] : holeLayers(placed, range(tracks.ids.length).filter(isShown))
  }, [placed, tracks, wanted, model, drawn])

  const selectedId = useSelectedHole()
  const colour = THEME_PAINTS.highlight[useTheme()]
  const selection = useMemo(() => {
    const hole = tracks.ids.findIndex((id) => id === selectedId)
    if (hole < 0) return { selected: [] }
    return { selected: holeLayers(placed, [hole], colour), pin: { at: collarOf(placed, hole), name: tracks.ids[hole] } }
  }, [placed, tracks, selectedId, colour])
  return { holes, ...selection }
}
