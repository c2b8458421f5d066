import { descending, median, pairs } from 'd3-array'
import type { Point2 } from '../../geometry/points.ts'
import { crossingsOf } from '../../geometry/polyline.ts'
import type { Colour } from '../../layers/style.ts'
import { figureText } from '../../model/design-words.ts'
import type { Drawing, Look, Mark } from '../drawing.ts'
import { rockKey, SWATCH, swatch, symbolItem, strokeSymbol as stroke, type KeyGroup } from '../legend/key.ts'
import { group } from '../marks.ts'
import { waterStrike, WORKS_COLOUR } from '../symbols.ts'
import { WATER_COLOUR } from '../tracks.ts'
import { bendLines, distanceAxis, heading, levelAxis, levelLines } from './axes.ts'
import { FAULT_PEN, faultMarks } from './cut-faults.ts'
import { logColumns, logNames, logTracks } from './draw-logs.ts'
import { entropyMarks, modelKey, modelMarks, pathsIn } from './draw-model.ts'
import { frameOf, panelsOf, type SectionFrame, type SectionLook, type SectionView } from './frame.ts'
import { CONTROL_PEN, controlSymbol, pieceMarks } from './pieces.ts'
import type { Section } from './section.ts'

const GROUND: Look = { stroke: 'ink', strokeWidth: 1.3 }
const GUESSED_GROUND: Look = { stroke: 'muted', dash: [4, 4] }
const WORKS: Look = { stroke: WORKS_COLOUR, strokeWidth: 2 }
const WATER: Look = { stroke: WATER_COLOUR, strokeWidth: 1.4, dash: [8, 3, 2, 3] }
const WATER_CASING: Look = { stroke: 'paper', strokeWidth: 3, opacity: 0.7 }
const TIE: Look = { stroke: 'muted', strokeWidth: 0.8, dash: [2, 3] }

function pickTicks(pixels: Point2[], colour: Colour, title?: string): Mark {
  const paths = pixels.map(([x, y]): Point2[] => [
    [x - 7, y],
    [x + 7, y],
  ])
  return { kind: 'path', paths, stroke: colour, strokeWidth: 2.5, title }
}

/** Straight from hole to hole, so that the eye can follow one top among many. None crosses a fault. */
function tieLines({ picks, faults, logs, model }: Section): { colour: Colour; paths: Point2[][] }[] {
  if (model || logs.length === 0) return []
  return picks.map(({ colour, points }) => ({
    colour,
    paths: pairs(points.toSorted(([a], [b]) => a - b)).filter((tie) =>
      faults.every(({ path }) => crossingsOf(tie, path).length === 0),
    ),
  }))
}

function panel(section: Section, frame: SectionFrame, look: SectionLook, body: Mark[]): Mark[] {
  const lines = (paths: Point2[][], pen: Look): Mark => pathsIn(paths, frame, pen)
  const inside = [
    group([levelLines(frame)], { name: 'Grid' }),
    ...body,
    group([lines(section.ground, GROUND), lines(section.guessedGround, GUESSED_GROUND)], { name: 'Ground' }),
    group(
      section.works.map(({ name, rings }) => ({ ...pathsIn(rings, frame, WORKS), closed: true, title: name })),
      { name: 'Works' },
    ),
    group(bendLines(section, frame), { name: 'Bends' }),
    group(
      tieLines(section).map(({ colour, paths }) => lines(paths, { ...TIE, stroke: colour })),
      { name: 'Tie lines' },
    ),
    group(
      [WATER_CASING, WATER].map((pen) => lines(section.water?.paths ?? [], pen)),
      { name: 'Water' },
    ),
    group(logTracks(section, frame), { name: section.track?.name }),
    group(logColumns(section, frame, look), { name: 'Logs' }),
    group(
      section.picks.map(({ name, colour, points }) => pickTicks(points.map(frame.toPixel), colour, name)),
      { name: 'Picks' },
    ),
    group(
      section.faults.flatMap((fault) => faultMarks(fault, frame)),
      { name: 'Faults' },
    ),
    group(
      section.pieces.map((piece) => pieceMarks(piece, frame, piece.id === look.selectedPiece)),
      { name: 'Interpretation' },
    ),
  ]
  return [group(inside, { clip: frame.box }), group(levelAxis(section, frame), { name: 'Axes' })]
}

export function drawSection(section: Section, look: SectionLook, view: SectionView): Drawing {
  const [upper, lower] = panelsOf(section, look).map((box) => frameOf(section, box, view))
  const marks = panel(section, upper, look, modelMarks(section, upper, look))
  if (lower && section.model) marks.push(...panel(section, lower, look, entropyMarks(section.model, lower)))
  marks.push(
    group(logNames(section, upper, look), { name: 'Hole names' }),
    group([...heading(section, upper), ...distanceAxis(section, lower ?? upper, view.exaggeration)], { name: 'Axes' }),
  )
  return { width: look.width, height: look.height, marks }
}

/** Explains what this section shows, and nothing else. Lay it out with `drawKey`. */
export function sectionKey(
  section: Section,
  { colouring, uncertainty }: Pick<SectionLook, 'colouring' | 'uncertainty'>,
): KeyGroup[] {
  const { legend, model, logs, faults, water, track } = section
  const modelled = model && !model.property ? model.rocks.map(({ rock }) => rock) : []
  const middle: Point2 = [SWATCH.width / 2, SWATCH.height / 2]
  const controls = section.pieces.filter(({ slope }) => slope === undefined)
  const symbols: [shown: boolean, symbol: Mark, name: string][] = [
    [section.ground.length > 0, stroke(GROUND), 'Ground'],
    [section.guessedGround.length > 0, stroke(GUESSED_GROUND), 'Ground, far from any collar'],
    [tieLines(section).some(({ paths }) => paths.length > 0), stroke(TIE), 'Same top, joined straight'],
    [section.works.length > 0, stroke(WORKS), 'Works'],
    [water !== undefined, stroke(WATER), `Water surface, ${water?.basis}`],
    [
      Boolean(track?.beside.length),
      swatch({ fill: 'paper', stroke: 'muted' }),
      [track?.name, track?.scale?.map((end) => figureText(end)).join(' to ') ?? []].flat().join(', '),
    ],
    [faults.length > 0, stroke(FAULT_PEN), 'Fault'],
    [logs.some(({ strikes }) => strikes.length > 0), waterStrike([SWATCH.width / 2, 11]), 'Water strike'],
    [controls.some(({ lies }) => lies === 'at'), controlSymbol(middle, 'at', CONTROL_PEN), 'Interpreted top'],
    [
      controls.some(({ lies }) => lies !== 'at'),
      controlSymbol(middle, 'above', CONTROL_PEN),
      'Interpreted: the top lies this way',
    ],
    [controls.length < section.pieces.length, stroke({ ...CONTROL_PEN, strokeWidth: 1.5 }), 'Apparent dip'],
  ]
  const groups = rockKey(legend, [...modelled, ...logs.flatMap(({ intervals }) => intervals)], colouring)
  const horizons = section.picks.toSorted((a, b) =>
    descending(
      median(a.points, ([, level]) => level),
      median(b.points, ([, level]) => level),
    ),
  )
  groups.push({
    title: 'Picks',
    items: horizons.map(({ name, colour }) =>
      symbolItem(pickTicks([[SWATCH.width / 2, SWATCH.height / 2]], colour), name),
    ),
  })
  if (model) groups.push(...modelKey(model, { uncertainty }))
  return [
    ...groups,
    { title: 'Symbols', items: symbols.filter(([shown]) => shown).map(([, symbol, name]) => symbolItem(symbol, name)) },
  ]
}
