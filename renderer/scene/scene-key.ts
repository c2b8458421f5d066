import type { FacesRequest } from '../../src/views/sections/scene.ts'
import {
  colouringKey,
  entropyKey,
  propertyKey,
  rampItem,
  rockKey,
  swatch,
  symbolItem,
  type KeyGroup,
} from '../../src/drawing/legend/key.ts'
import { ENTROPY_STOPS, PROPERTY_STOPS } from '../../src/drawing/legend/palette.ts'
import type { Colour } from '../../src/layers/style.ts'
import { propertyOf, rockColouringOf } from '../legend/model-choice.tsx'
import { isHidden } from './face-request.ts'
import type { ShownHorizon } from './horizon-layers.ts'
import type { SiteInView } from './use-site.ts'

/** Turned about, so that a colour means sure or unsure just as it does for entropy. */
const PROBABILITY_STOPS: Colour[] = ENTROPY_STOPS.toReversed()

export function stopsOf({ measure, property }: FacesRequest): Colour[] | undefined {
  if (property !== undefined) return PROPERTY_STOPS
  return measure && (measure === 'entropy' ? ENTROPY_STOPS : PROBABILITY_STOPS)
}

function measureKey(site: SiteInView): KeyGroup | undefined {
  const { colouring } = site.settings
  if (colouring === 'entropy') return entropyKey()
  if (colouring === 'probability')
    return { title: 'Probability', items: [rampItem(PROBABILITY_STOPS, '0', '1, that both labels are right')] }
  const property = propertyOf(colouring, site)
  return property && propertyKey(property)
}

export function sceneKey(site: SiteInView, horizons: ShownHorizon[]): KeyGroup[] {
  const { model, scene, settings } = site
  const modelled = model && settings.form !== 'none' ? model.summary.classes : []
  const measure = modelled.length > 0 ? measureKey(site) : undefined
  const logged = settings.holes === 'none' ? [] : scene.holes.classes
  const by = rockColouringOf(settings.colouring)
  const shown = modelled.length > 0 ? [...modelled, ...logged].filter((rock) => !isHidden(settings, rock)) : logged
  const symbols = [
    settings.faults && scene.faults.length > 0
      ? symbolItem(swatch({ stroke: 'fault', strokeWidth: 1.3 }), 'Fault; dashed where buried')
      : [],
    (settings.extrapolated || site.isSmooth) && modelled.length > 0
      ? symbolItem(swatch({ fill: '#e2e2e2' }), 'Paler where extrapolated')
      : [],
  ]
  const picks = settings.picks ? scene.picks : []
  // Logs are too thin here for patterns.
  const plain = by === 'rock' && (measure !== undefined || modelled.length === 0)
  return [
    ...(measure ? [measure] : []),
    ...rockKey(scene.legend, measure && logged.length === 0 ? [] : shown, plain ? 'stratum' : by),
    { title: 'Picks', items: picks.map(({ name, colour }) => symbolItem(swatch({ fill: colour }), name)) },
    ...horizons
      .slice(0, 1)
      .flatMap(({ layer }) => (layer.style ? [colouringKey('Triangles', layer.style.colouring)] : [])),
    { title: 'Symbols', items: symbols.flat() },
  ]
}
