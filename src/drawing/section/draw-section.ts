import { descending, median, pairs } from 'd3-array'
import type { Point2 } from '../../geometry/points.ts'
import { crossingsOf } from '../../geometry/polyline.ts'
import type { Colour } from '../../layers/style.ts'
import type { Drawing, Look, Mark } from '../drawing.ts'
import {
  entropyKey,
  propertyKey,
  rockKey,
  swatch,
  SWATCH,
  symbolItem,
  type KeyGroup,
  type KeyItem,
} from '../legend/key.ts'
import { rockName, UNLABELLED_COLOUR } from '../legend/legend.ts'
import { ENTROPY_STOPS, PROPERTY_STOPS, rampColour } from '../legend/palette.ts'
import { group, line } from '../marks.ts'
import { rockLook, waterStrike } from '../symbols.ts'
import { bendLines, distanceAxis, heading, levelAxis, levelLines } from './axes.ts'
import { FAULT_PEN, faultMarks } from './cut-faults.ts'
import { logColumns, logNames } from './draw-logs.ts'
import { frameOf, panelsOf, type SectionFrame, type SectionLook, type SectionView } from './frame.ts'
import { SECTION_BANDS, type ModelCut, type Section, type ValueBand } from './section.ts'

/** How far the most uncertain cells fade towards the paper. */
const DEEPEST_FADE = 0.85

const GROUND: Look = { stroke: 'ink', strokeWidth: 1.3 }
const GUESSED_GROUND: Look = { stroke: 'muted', dash: [4, 4] }
const TIE: Look = { stroke: 'muted', strokeWidth: 0.8, dash: [2, 3] }
const EXTRAPOLATED: Look = { fill: 'paper', opacity: 0.5, stroke: 'ink', dash: [3, 3] }

function area(rings: Point2[][], { toPixel }: SectionFrame, look: Look): Mark {
  return { kind: 'path', paths: rings.map((ring) => ring.map(toPixel)), closed: true, ...look }
}

function banded(bands: ValueBand[], stops: Colour[], frame: SectionFrame): Mark[] {
  return bands.map(({ share, rings }) => {
    const fill = rampColour(stops, share)
    // The edge hides the seams between bands.
    return area(rings, frame, { fill, stroke: fill, strokeWidth: 0.5 })
  })
}

function contacts({ rocks }: ModelCut, frame: SectionFrame): Mark {
  return area(
    rocks.flatMap(({ rings }) => rings),
    frame,
    { stroke: '#20242a', strokeWidth: 0.4, opacity: 0.6 },
  )
}

function geology({ model, legend }: Section, frame: SectionFrame, { colouring, uncertainty }: SectionLook): Mark[] {
  if (!model) return []
  const body = model.property
    ? [
        group(
          [
            area(
              model.rocks.flatMap(({ rings }) => rings),
              frame,
              { fill: UNLABELLED_COLOUR },
            ),
            ...banded(model.property.bands, PROPERTY_STOPS, frame),
          ],
          { name: model.property.name },
        ),
      ]
    : model.rocks.map(({ rock, rings }) => {
        const name = rockName(rock)
        return group([area(rings, frame, { ...rockLook(legend, rock, colouring), title: name })], { name })
      })
  const fade = (uncertainty === 'fade' ? model.entropy : [])
    .filter(({ share }) => share > 1 / SECTION_BANDS)
    .map(({ share, rings }) => area(rings, frame, { fill: 'paper', opacity: DEEPEST_FADE * share }))
  return [...body, group([contacts(model, frame)], { name: 'Contacts' }), group(fade, { name: 'Uncertainty' })]
}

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
  const lines = (paths: Point2[][], pen: Look): Mark => ({
    kind: 'path',
    paths: paths.map((path) => path.map(frame.toPixel)),
    ...pen,
  })
  const inside = [
    group([levelLines(frame)], { name: 'Grid' }),
    ...body,
    group([area(section.model?.extrapolated ?? [], frame, EXTRAPOLATED)], { name: 'Extrapolated' }),
    group([lines(section.ground, GROUND), lines(section.guessedGround, GUESSED_GROUND)], { name: 'Ground' }),
    group(bendLines(section, frame), { name: 'Bends' }),
    group(
      tieLines(section).map(({ colour, paths }) => lines(paths, { ...TIE, stroke: colour })),
      { name: 'Tie lines' },
    ),
    group(logColumns(section, frame, look), { name: 'Logs' }),
    group(
      section.picks.map(({ name, colour, points }) => pickTicks(points.map(frame.toPixel), colour, name)),
      { name: 'Picks' },
    ),
    group(
      section.faults.flatMap((fault) => faultMarks(fault, frame)),
      { name: 'Faults' },
    ),
  ]
  return [group(inside, { clip: frame.box }), group(levelAxis(section, frame), { name: 'Axes' })]
}

export function drawSection(section: Section, look: SectionLook, view: SectionView): Drawing {
  const [upper, lower] = panelsOf(section, look).map((box) => frameOf(section, box, view))
  const marks = panel(section, upper, look, geology(section, upper, look))
  if (lower && section.model) {
    const entropy = group(banded(section.model.entropy, ENTROPY_STOPS, lower), { name: 'Uncertainty' })
    marks.push(...panel(section, lower, look, [entropy]))
  }
  marks.push(
    group(logNames(section, upper, look), { name: 'Hole names' }),
    group([...heading(section, upper), ...distanceAxis(section, lower ?? upper, view.exaggeration)], { name: 'Axes' }),
  )
  return { width: look.width, height: look.height, marks }
}

function fadeItems(): KeyItem[] {
  const faded = (share: number): Mark =>
    group([swatch({ fill: '#6c7fc4' }), swatch({ fill: 'paper', opacity: DEEPEST_FADE * share })])
  return [symbolItem(faded(0), 'Sure'), symbolItem(faded(0.5), 'Entropy 0.5'), symbolItem(faded(1), 'Least sure')]
}

/** Explains what this section shows, and nothing else. Lay it out with `drawKey`. */
export function sectionKey(
  section: Section,
  { colouring, uncertainty }: Pick<SectionLook, 'colouring' | 'uncertainty'>,
): KeyGroup[] {
  const { legend, model, logs, faults } = section
  const modelled = model && !model.property ? model.rocks.map(({ rock }) => rock) : []
  const stroke = (look: Look): Mark =>
    line(
      [
        [0, SWATCH.height / 2],
        [SWATCH.width, SWATCH.height / 2],
      ],
      look,
    )
  const symbols: [shown: boolean, symbol: Mark, name: string][] = [
    [section.ground.length > 0, stroke(GROUND), 'Ground'],
    [section.guessedGround.length > 0, stroke(GUESSED_GROUND), 'Ground, far from any collar'],
    [tieLines(section).some(({ paths }) => paths.length > 0), stroke(TIE), 'Same top, joined straight'],
    [faults.length > 0, stroke(FAULT_PEN), 'Fault'],
    [logs.some(({ strikes }) => strikes.length > 0), waterStrike([SWATCH.width / 2, 11]), 'Water strike'],
    [Boolean(model?.extrapolated.length), swatch(EXTRAPOLATED), 'Extrapolated'],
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
  if (model?.property) groups.push(propertyKey(model.property))
  if (model && uncertainty === 'fade') groups.push({ title: 'Fading', items: fadeItems() })
  if (model && uncertainty === 'panel') groups.push(entropyKey())
  return [
    ...groups,
    { title: 'Symbols', items: symbols.filter(([shown]) => shown).map(([, symbol, name]) => symbolItem(symbol, name)) },
  ]
}
