// A drawing as SVG elements. The app makes React's of them, and a file makes text.
import {
  BASELINE_DROP,
  TEXT_SIZE,
  type CircleMark,
  type Drawing,
  type GroupMark,
  type ImageMark,
  type Mark,
  type Paint,
  type PathMark,
  type TextMark,
} from './drawing.ts'
import { patternInk } from './legend/palette.ts'
import {
  PATTERN_DOT_RADIUS,
  PATTERN_LINE_WIDTH,
  PATTERN_OPACITY,
  PATTERN_SIZE,
  PATTERNS,
  type PatternName,
} from './patterns.ts'
import { pathData } from './marks.ts'

export const HALO_WIDTH = 3

/** Named as in React, and left out where undefined. */
export type Attributes = Record<string, string | number | undefined>

export interface SvgMaker<Node> {
  element(tag: string, attributes: Attributes, children: Node[]): Node
  text(content: string): Node
  colour(paint: Paint): string
  imageAddress(image: ImageMark): string
  /** Starts every id, so that several drawings can share a page. */
  scope: string
}

export function svgAttributes({ width, height }: Drawing): Attributes {
  const fontFamily = "Helvetica, Arial, 'Liberation Sans', sans-serif"
  return { width, height, viewBox: `0 0 ${width} ${height}`, fontFamily, fillRule: 'evenodd', strokeLinejoin: 'round' }
}

/** What goes inside the `svg` element. */
export function svgContent<Node>({ marks }: Drawing, maker: SvgMaker<Node>): Node {
  const make = (tag: string, attributes: Attributes, children: Node[] = []): Node =>
    maker.element(tag, attributes, children)
  const colour = (paint?: Paint): string => (paint === undefined ? 'none' : maker.colour(paint))
  const definitions = new Map<string, Node>()

  function patternFill(name: PatternName, ink: string): string {
    const id = `${maker.scope}${name.replaceAll(' ', '-')}-${ink.slice(1)}`
    if (!definitions.has(id)) {
      const { lines, dots } = PATTERNS[name]
      const ornament = make('g', { opacity: PATTERN_OPACITY, fill: ink }, [
        make('path', { d: pathData({ paths: lines }), fill: 'none', stroke: ink, strokeWidth: PATTERN_LINE_WIDTH }),
        ...dots.map(([cx, cy]) => make('circle', { cx, cy, r: PATTERN_DOT_RADIUS })),
      ])
      definitions.set(
        id,
        make('pattern', { id, width: PATTERN_SIZE, height: PATTERN_SIZE, patternUnits: 'userSpaceOnUse' }, [ornament]),
      )
    }
    return `url(#${id})`
  }

  function shape(mark: PathMark | CircleMark): Node {
    const { kind, pattern, fill, opacity, title } = mark
    const outline = kind === 'path' ? { d: pathData(mark) } : { cx: mark.at[0], cy: mark.at[1], r: mark.radius }
    const edge = { stroke: colour(mark.stroke), strokeWidth: mark.strokeWidth, strokeDasharray: mark.dash?.join(' ') }
    const tip = title === undefined ? [] : [make('title', {}, [maker.text(title)])]
    if (!pattern) return make(kind, { ...outline, ...edge, fill: colour(fill), opacity }, tip)
    const ornament = make(kind, { ...outline, ...edge, fill: patternFill(pattern, patternInk(fill)) })
    return make('g', { opacity }, [...tip, make(kind, { ...outline, fill: colour(fill) }), ornament])
  }

  function words({ at: [x, y], text, size = TEXT_SIZE, anchor, angle, bold, fill = 'ink', halo }: TextMark): Node {
    const place = {
      x,
      y: y + BASELINE_DROP * size,
      textAnchor: anchor,
      transform: angle ? `rotate(${angle} ${x} ${y})` : undefined,
    }
    const edge = halo ? { stroke: colour('paper'), strokeWidth: HALO_WIDTH, paintOrder: 'stroke' } : {}
    return make(
      'text',
      { ...place, ...edge, fontSize: size, fontWeight: bold ? 'bold' : 'normal', fill: colour(fill) },
      [maker.text(text)],
    )
  }

  function grouped({ marks: inner, offset, clip, opacity, pick, name }: GroupMark): Node {
    const id = `${maker.scope}clip-${definitions.size}`
    if (clip) definitions.set(id, make('clipPath', { id }, [make('rect', { ...clip })]))
    const place = { transform: offset && `translate(${offset.join(' ')})`, clipPath: clip && `url(#${id})` }
    const picking = { cursor: pick === undefined ? undefined : 'pointer', 'data-pick': pick }
    return make('g', { ...place, ...picking, opacity, 'data-name': name }, inner.map(any))
  }

  function any(mark: Mark): Node {
    if (mark.kind === 'group') return grouped(mark)
    if (mark.kind === 'text') return words(mark)
    if (mark.kind !== 'image') return shape(mark)
    return make('image', {
      ...mark.box,
      href: maker.imageAddress(mark),
      preserveAspectRatio: 'none',
      imageRendering: 'pixelated',
    })
  }

  const body = marks.map(any)
  return make('g', {}, [make('defs', {}, [...definitions.values()]), ...body])
}
