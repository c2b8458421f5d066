import type { ReactNode } from 'react'
import { classesIn } from '../../src/drawing/legend/colouring.ts'
import type { Colour } from '../../src/layers/style.ts'
import { useTheme } from '../state/theme.ts'
import { formatNumber } from '../ui/index.ts'
import { styleOf, type LoadedLayer, type ShownLayer } from './shown-layers.ts'

function gradient(stops: Colour[]): string {
  return `linear-gradient(to right, ${stops.join(', ')})`
}

/** A layer's symbol, in one of its colours. Without one given, only a layer of a single colour has a symbol. */
export function Swatch({ layer, colour }: { layer: LoadedLayer; colour?: Colour }): ReactNode {
  const { colouring, dashed } = styleOf(layer, useTheme())
  const background = colouring.kind === 'single' ? colouring.colour : colour
  if (!background || layer.kind === 'image') return null
  const shape = layer.kind === 'features' ? layer.shapes?.type : layer.kind
  return <span className={`swatch ${shape} ${dashed ? 'dashed' : ''}`} style={{ background }} />
}

/** What a layer's colours mean. Nothing where it has only one. */
export function ColourKey({ layer }: { layer: LoadedLayer }): ReactNode {
  const { colouring } = styleOf(layer, useTheme())
  if (colouring.kind === 'single') return null
  if (colouring.kind === 'classes') {
    return (
      <div className="colour-key">
        {classesIn(layer, colouring.classes).map(({ label, colour }, at) => (
          <div key={at} className="row small">
            <Swatch layer={layer} colour={colour} />
            <span className="truncate" title={label}>
              {label}
            </span>
          </div>
        ))}
      </div>
    )
  }
  const [low, high] = colouring.range.map(formatNumber)
  return (
    <div className="colour-key ramp small numeric">
      <div style={{ background: gradient(colouring.stops) }} />
      <span>{low}</span>
      <span className="muted">{colouring.unit}</span>
      <span>{high}</span>
    </div>
  )
}

/** Such as that the data has changed since the layer's run. */
export function Cautions({ layer }: { layer: LoadedLayer }): ReactNode {
  const cautions = (layer.kind !== 'image' && layer.caption?.cautions) || []
  return cautions.map((caution) => (
    <p key={caution} className="layer-caution small">
      {caution}
    </p>
  ))
}

export function Legend({ shown }: { shown: ShownLayer[] }): ReactNode {
  const keyed = shown.filter(({ layer }) => layer.kind === 'raster' || (layer.kind === 'features' && layer.count > 0))
  if (keyed.length === 0) return null
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a long legend scrolls, by keyboard too
    <section className="map-legend floating stack" aria-label="Legend" tabIndex={0}>
      {keyed.map(({ row, layer }) => (
        <div key={row.key}>
          <h3 className="row small">
            <Swatch layer={layer} />
            {row.chosen.title}
          </h3>
          <Cautions layer={layer} />
          <ColourKey layer={layer} />
        </div>
      ))}
    </section>
  )
}
