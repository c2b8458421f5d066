// Where a section lies on the screen or page.
import { verticalScale } from '../../common/units.ts'
import type { Point2 } from '../../geometry/points.ts'
import { lineLength } from '../../geometry/polyline.ts'
import type { Box } from '../drawing.ts'
import type { RockColouring } from '../legend/legend.ts'
import { nameBand } from './log-names.ts'
import type { Section } from './section.ts'

export interface SectionLook {
  width: number
  height: number
  colouring: RockColouring
  /** Cells have no bands, and fade instead. */
  uncertainty: 'none' | 'band' | 'fade' | 'panel'
  selectedPiece?: number
  selectedHole?: string | null
}

export interface SectionView {
  /** The distance and level in the middle of a panel. */
  centre: Point2
  /** Pixels a horizontal unit. */
  scale: number
  exaggeration: number
}

export interface SectionFrame {
  box: Box
  toPixel: (point: Point2) => Point2
  fromPixel: (pixel: Point2) => Point2
}

const MARGINS = { left: 58, right: 16, top: 24, bottom: 42 }
const PANEL_GAP = 12

/** The room that the ends of the line and the top and bottom of the geology keep from the frame. */
const PADDING = 14

const EXAGGERATIONS: number[] = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200]

/** The greatest round exaggeration that is no more than `most`, but at least 1. */
export function roundExaggeration(most: number): number {
  return EXAGGERATIONS.findLast((exaggeration) => exaggeration <= most) ?? 1
}

/** The geology's panel, then that of uncertainty if it has one. */
export function panelsOf(section: Section, { width, height, uncertainty }: SectionLook): Box[] {
  const count = uncertainty === 'panel' && section.model ? 2 : 1
  const top = MARGINS.top + nameBand(section)
  const each = Math.max(40, (height - top - MARGINS.bottom - (count - 1) * PANEL_GAP) / count)
  const across = Math.max(40, width - MARGINS.left - MARGINS.right)
  return Array.from({ length: count }, (_, index) => ({
    x: MARGINS.left,
    y: top + index * (each + PANEL_GAP),
    width: across,
    height: each,
  }))
}

/** The view that shows the whole section. With no exaggeration given, it takes a round one that fills the panel. */
export function fitSection(section: Section, look: SectionLook, exaggeration?: number): SectionView {
  const [{ width, height }] = panelsOf(section, look)
  const [low, high] = section.levels
  const length = lineLength(section.line)
  const across = (width - 2 * PADDING) / length
  const upright = (height - 2 * PADDING) / ((high - low) * verticalScale(section.units))
  const chosen = exaggeration ?? roundExaggeration(upright / across)
  return { centre: [length / 2, (low + high) / 2], scale: Math.min(across, upright / chosen), exaggeration: chosen }
}

export function frameOf({ units }: Section, box: Box, { centre, scale, exaggeration }: SectionView): SectionFrame {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]
  const upright = scale * exaggeration * verticalScale(units)
  return {
    box,
    toPixel: ([along, level]) => [x + (along - centre[0]) * scale, y - (level - centre[1]) * upright],
    fromPixel: (pixel) => [centre[0] + (pixel[0] - x) / scale, centre[1] - (pixel[1] - y) / upright],
  }
}
