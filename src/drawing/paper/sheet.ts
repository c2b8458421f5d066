// A printed sheet: a border, the picture, and along the foot the key, a key plan, the notes and the title block.
import type { Box, Drawing, Mark } from '../drawing.ts'
import { drawKey, symbolItem, type KeyGroup } from '../legend/key.ts'
import { group, rectangle, segment } from '../marks.ts'
import { pageSize, PIXELS_A_MILLIMETRE, type Page } from './paper.ts'
import { BLOCK_WIDTH, drawNotes, drawTitleBlock, PADDING, type SheetNotes, type TitleBlock } from './title-block.ts'

const MARGIN = 10 * PIXELS_A_MILLIMETRE
const MOST_KEY_SHARE = 0.3
const KEY_PLAN_WIDTH = 170
/** On a narrower sheet the notes stand above the title block, not beside it. */
const WIDE = 1000

export type Room = Pick<Box, 'width' | 'height'>

/** A picture, and its scale in words. */
export interface Scaled {
  drawing: Drawing
  scale: string
}

/** A map, a section or some logs, ready to be drawn on a sheet or in the report. */
export interface Subject extends SheetNotes {
  title: string
  key: KeyGroup[]
  /** Whether it suits an upright page. */
  isTall?: boolean
  keyPlan?(room: Room): Mark[]
  /** Settles the scale. */
  draw(room: Room): Scaled | Promise<Scaled>
}

/** Where the key would crowd out the picture, its longest groups lose their last items. */
export function keyWithin(groups: KeyGroup[], width: number, mostHeight: number): Drawing {
  for (let most = Math.max(1, ...groups.map(({ items }) => items.length)); ; most = Math.floor(0.9 * most)) {
    const shortened = groups.map(({ title, items }) => ({
      title,
      items:
        items.length > most
          ? [...items.slice(0, most), symbolItem(group([]), `and ${items.length - most} more`)]
          : items,
    }))
    const key = drawKey(shortened, width)
    if (key.height <= mostHeight || most <= 1) return key
  }
}

export function roomAcross(page: Page): number {
  return pageSize(page).width - 2 * (MARGIN + PADDING)
}

export async function drawSheet(page: Page, block: TitleBlock, subject: Subject): Promise<Scaled> {
  const size = pageSize(page)
  const border: Box = { x: MARGIN, y: MARGIN, width: size.width - 2 * MARGIN, height: size.height - 2 * MARGIN }
  const planWidth = subject.keyPlan ? KEY_PLAN_WIDTH : 0
  const isWide = border.width - planWidth > WIDE
  const blockX = border.x + border.width - BLOCK_WIDTH
  const notesX = isWide ? blockX - BLOCK_WIDTH : blockX
  const planX = notesX - planWidth
  const key = keyWithin(subject.key, planX - border.x - 2 * PADDING, MOST_KEY_SHARE * border.height)
  const notesAt = (scale: string): Drawing =>
    drawNotes({ ...subject, facts: [['Scale', `${scale} on ${page.paper}`], ...subject.facts] })
  // The scale is not yet known, so the longest stands in for it.
  const notesHeight = notesAt('1:100,000 along, 1:10,000 vertical').height
  const above = isWide ? 0 : notesHeight
  const foot = Math.max(key.height + 2 * PADDING, notesHeight, 0.85 * planWidth, above + drawTitleBlock(block).height)
  const top = border.y + border.height - foot
  const { drawing, scale } = await subject.draw({ width: roomAcross(page), height: top - border.y - 2 * PADDING })
  const right = border.x + border.width
  const rules = [
    rectangle(border, { stroke: 'ink' }),
    segment([border.x, top], [right, top]),
    segment([blockX, top + above], [right, top + above]),
    ...[...new Set([planX, notesX, blockX])].map((x) => segment([x, top], [x, top + foot])),
  ]
  const planRoom = { width: KEY_PLAN_WIDTH, height: Math.min(foot, 1.3 * KEY_PLAN_WIDTH) }
  const marks = [
    group(drawing.marks, { offset: [border.x + PADDING, border.y + PADDING] }),
    group(key.marks, { offset: [border.x + PADDING, top + PADDING] }),
    group(subject.keyPlan?.(planRoom) ?? [], { offset: [planX, top], name: 'Key plan' }),
    group(notesAt(scale).marks, { offset: [notesX, top], name: 'Notes' }),
    group(drawTitleBlock(block, foot - above).marks, { offset: [blockX, top + above], name: 'Title block' }),
    group(rules, { name: 'Border' }),
  ]
  return { drawing: { ...size, marks }, scale }
}
