// The model on a section: its rocks, its contacts and how sure they are.
import type { Point2 } from '../../geometry/points.ts'
import type { Colour } from '../../layers/style.ts'
import type { Look, Mark, PathMark } from '../drawing.ts'
import { entropyKey, propertyKey, swatch, SWATCH, symbolItem, strokeSymbol, type KeyGroup } from '../legend/key.ts'
import { rockName, UNLABELLED_COLOUR } from '../legend/legend.ts'
import { ENTROPY_STOPS, PROPERTY_STOPS, rampColour } from '../legend/palette.ts'
import { group, rectangle } from '../marks.ts'
import { rockLook } from '../symbols.ts'
import type { SectionFrame, SectionLook } from './frame.ts'
import { SECTION_BANDS, type ModelCut, type Section, type ValueBand } from './section.ts'

/** How far the most uncertain ground fades towards the paper. */
const DEEPEST_FADE = 0.85

const CONTACT: Look = { stroke: '#20242a', strokeWidth: 0.9 }
const EXTRAPOLATED_CONTACT: Look = { ...CONTACT, dash: [5, 4] }
const RANGE: Look = { fill: '#20242a', opacity: 0.13 }
const EXTRAPOLATED_GROUND: Look = { fill: 'paper', opacity: 0.4 }
const EXTRAPOLATED_CELLS: Look = { fill: 'paper', opacity: 0.5, stroke: 'ink', dash: [3, 3] }

export function pathsIn(paths: Point2[][], { toPixel }: SectionFrame, look: Look): PathMark {
  return { kind: 'path', paths: paths.map((path) => path.map(toPixel)), ...look }
}

function area(rings: Point2[][], frame: SectionFrame, look: Look): Mark {
  return { ...pathsIn(rings, frame, look), closed: true }
}

function banded(bands: ValueBand[], stops: Colour[], frame: SectionFrame): Mark[] {
  return bands.map(({ share, rings }) => {
    const fill = rampColour(stops, share)
    // The edge hides the seams between bands.
    return area(rings, frame, { fill, stroke: fill, strokeWidth: 0.5 })
  })
}

function fades({ surfaces }: ModelCut, { uncertainty }: Pick<SectionLook, 'uncertainty'>): boolean {
  return uncertainty === 'fade' || (uncertainty === 'band' && !surfaces?.contacts.length && !surfaces?.realisation)
}

function outlines({ rocks, surfaces, extrapolated }: ModelCut, frame: SectionFrame): Mark[] {
  const contacts = surfaces
    ? [
        pathsIn(
          surfaces.contacts.flatMap(({ known }) => known),
          frame,
          CONTACT,
        ),
        pathsIn(
          surfaces.contacts.flatMap((contact) => contact.extrapolated),
          frame,
          EXTRAPOLATED_CONTACT,
        ),
      ]
    : [
        area(
          rocks.flatMap(({ rings }) => rings),
          frame,
          { ...CONTACT, strokeWidth: 0.4, opacity: 0.6 },
        ),
      ]
  return [
    group([area(extrapolated, frame, surfaces ? EXTRAPOLATED_GROUND : EXTRAPOLATED_CELLS)], { name: 'Extrapolated' }),
    group(contacts, { name: 'Contacts' }),
  ]
}

export function modelMarks({ model, legend }: Section, frame: SectionFrame, look: SectionLook): Mark[] {
  if (!model) return []
  const { rocks, surfaces, property } = model
  const filled = ({ rock, rings }: ModelCut['rocks'][number]): Mark => {
    const name = rockName(rock)
    return group([area(rings, frame, { ...rockLook(legend, rock, look.colouring), title: name })], { name })
  }
  // Where three lithologies meet, their smooth outlines leave a chink.
  const beneath = surfaces && rocks.some(({ rock }) => rock.lithology !== null) ? surfaces.strata : []
  const body = property
    ? [
        group(
          [
            area(
              rocks.flatMap(({ rings }) => rings),
              frame,
              { fill: UNLABELLED_COLOUR },
            ),
            ...banded(property.bands, PROPERTY_STOPS, frame),
          ],
          { name: property.name },
        ),
      ]
    : [...beneath, ...rocks].map(filled)
  const fade = (fades(model, look) ? model.entropy : [])
    .filter(({ share }) => share > 1 / SECTION_BANDS)
    .map(({ share, rings }) => area(rings, frame, { fill: 'paper', opacity: DEEPEST_FADE * share }))
  const ranges = look.uncertainty === 'band' && surfaces ? [area(surfaces.ranges, frame, RANGE)] : []
  return [...body, group([...fade, ...ranges], { name: 'Uncertainty' }), ...outlines(model, frame)]
}

export function entropyMarks(model: ModelCut, frame: SectionFrame): Mark[] {
  return [group(banded(model.entropy, ENTROPY_STOPS, frame), { name: 'Uncertainty' }), ...outlines(model, frame)]
}

export function modelKey(model: ModelCut, look: Pick<SectionLook, 'uncertainty'>): KeyGroup[] {
  const { surfaces, property, extrapolated } = model
  const contacts = surfaces?.contacts ?? []
  const sample = swatch({ fill: '#9fb0dc' })
  const faded = (share: number): Mark =>
    group([swatch({ fill: '#6c7fc4' }), swatch({ fill: 'paper', opacity: DEEPEST_FADE * share })])
  const fading = [
    symbolItem(faded(0), 'Sure'),
    symbolItem(faded(0.5), 'Entropy 0.5'),
    symbolItem(faded(1), 'Least sure'),
  ]
  const band = group([sample, rectangle({ ...SWATCH, y: 3, height: SWATCH.height - 6 }, RANGE), strokeSymbol(CONTACT)])
  const symbols: [shown: boolean, symbol: Mark, name: string][] = [
    [contacts.length > 0, strokeSymbol(CONTACT), 'Contact'],
    [
      contacts.some((contact) => contact.extrapolated.length > 0),
      strokeSymbol(EXTRAPOLATED_CONTACT),
      'Contact, extrapolated',
    ],
    [
      look.uncertainty === 'band' && Boolean(surfaces?.ranges.length),
      band,
      `90% range of ${surfaces?.rangeOf === undefined ? 'each contact' : `top of ${surfaces.rangeOf}`}`,
    ],
    [
      extrapolated.length > 0,
      surfaces ? group([sample, swatch(EXTRAPOLATED_GROUND)]) : swatch(EXTRAPOLATED_CELLS),
      surfaces ? 'Paler where extrapolated' : 'Extrapolated',
    ],
  ]
  return [
    ...(property ? [propertyKey(property)] : []),
    ...(fades(model, look) && model.entropy.length > 0 ? [{ title: 'Fading', items: fading }] : []),
    ...(look.uncertainty === 'panel' ? [entropyKey()] : []),
    { title: 'Model', items: symbols.filter(([shown]) => shown).map(([, symbol, name]) => symbolItem(symbol, name)) },
  ]
}
