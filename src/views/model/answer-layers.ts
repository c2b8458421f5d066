import { QUANTITIES } from '../../model/answers/measures.ts'
import { givesSurfaces } from '../../model/methods.ts'
import { readGroups } from '../../project/model.ts'
import { hasPart, readPart } from '../../project/runs.ts'
import { labelsOf, mainUnits } from '../../model/answers/map-units.ts'
import type { LayerSource, LayerVariant } from '../layers/source.ts'
import { MEASURE_PHRASES } from './headline.ts'
import { onceModelled } from './once-modelled.ts'

const raster: Pick<LayerSource, 'group' | 'kind' | 'shownIn'> = { group: 'Model', kind: 'raster', shownIn: ['map'] }
const table: Pick<LayerSource, 'group' | 'kind' | 'shownIn'> = { group: 'Model', kind: 'features', shownIn: [] }

/** The top of the youngest stratum is only the ground, so a map of tops starts on a group or on the oldest. */
function unitVariants(
  groups: { name: string }[],
  strata: { name: string }[],
  isTop: boolean,
  titleOf: (name: string) => string,
): LayerVariant[] {
  const preferred = isTop ? (groups.at(0) ?? strata.at(-1)) : undefined
  return [...groups, ...strata].map((unit) => ({
    title: titleOf(unit.name),
    options: { of: unit.name },
    preferred: unit === preferred,
  }))
}

export const answerLayers: LayerSource[] = [
  {
    ...table,
    name: 'drill-next',
    shownIn: ['map', 'table'],
    variants: onceModelled(() => [{ title: 'Where to drill next', options: {} }]),
    build: async (options, context) => (await import('./tables.ts')).drillLayer(options, context),
  },
  {
    ...raster,
    name: 'probability',
    variants: onceModelled(({ summary }) =>
      labelsOf(summary.classes, 'lithology').map((of) => ({
        title: `Probability of ${of}`,
        options: { of, depths: [0, 5] },
      })),
    ),
    build: async (options, context) => (await import('./maps.ts')).probabilityLayer(options, context),
  },
  ...QUANTITIES.map((name): LayerSource => ({
    ...raster,
    name,
    overlays: [`${name}-contours`, ...(name === 'top' || name === 'depth' ? ['fault-polygons'] : []), `${name}-logged`],
    variants: onceModelled(({ summary }, project) =>
      unitVariants(
        readGroups(project),
        mainUnits(summary.classes),
        name === 'top' || name === 'depth',
        (of) => `${MEASURE_PHRASES[name]} ${of}`,
      ),
    ),
    build: async (options, context) => (await import('./maps.ts')).measureLayer(name, options, context),
  })),
  // These go with a map, and are not listed apart from it.
  ...QUANTITIES.flatMap((quantity) =>
    (['contours', 'logged'] as const).map((kind): LayerSource => ({
      ...table,
      name: `${quantity}-${kind}`,
      variants: () => [],
      build: async (options, context) =>
        (await import('./overlays.ts'))[kind === 'logged' ? 'loggedLayer' : 'contourLayer'](quantity, options, context),
    })),
  ),
  {
    ...raster,
    name: 'chance-above',
    onRequest: true,
    variants: onceModelled(({ settings, summary }, project) =>
      givesSurfaces(settings)
        ? unitVariants(
            readGroups(project),
            mainUnits(summary.classes).slice(1),
            true,
            (of) => `Chance that the top of ${of} is above a level`,
          )
        : [],
    ),
    build: async (options, context) => (await import('./maps.ts')).chanceAboveLayer(options, context),
  },
  {
    ...table,
    name: 'volume-ranges',
    variants: onceModelled(() => [{ title: 'Volumes with ranges', options: {} }]),
    start: async (options, context) => (await import('./questions.ts')).startVolumes(options, context),
    build: async (options, context) => (await import('./tables.ts')).volumeRangeLayer(options, context),
  },
  {
    ...raster,
    name: 'slice',
    variants: onceModelled(() => [{ title: 'Slice through the model', options: {} }]),
    build: async (options, context) => (await import('./slice.ts')).sliceLayer(options, context),
  },
  {
    ...table,
    name: 'validation',
    variants: onceModelled(({ id }, project) =>
      // The part is null where there was no hole to leave out.
      hasPart(project, id, 'validation') && readPart(project, id, 'validation')
        ? [{ title: 'Validation', options: {} }]
        : [],
    ),
    build: async (options, context) => (await import('./tables.ts')).validationLayer(options, context),
  },
  {
    ...table,
    name: 'volumes',
    variants: onceModelled(() => [{ title: 'Volumes by class', options: {} }]),
    build: async (options, context) => (await import('./tables.ts')).volumeLayer(options, context),
  },
  {
    ...table,
    name: 'virtual-borehole',
    // It has no form until the user names a place.
    variants: () => [],
    build: async (options, context) => (await import('./tables.ts')).boreholeLayer(options, context),
  },
]
