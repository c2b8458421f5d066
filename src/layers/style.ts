/** `#rrggbb`. */
export type Colour = string

export interface ColourClass {
  value: string | number | null
  label: string
  colour: Colour
}

/** `column` names a column of a feature layer; a raster colours by its own values and leaves it out. */
export type Colouring =
  | { kind: 'single'; colour: Colour }
  | { kind: 'classes'; column?: string; classes: ColourClass[] }
  | { kind: 'ramp'; column?: string; range: [low: number, high: number]; stops: Colour[]; unit?: string }

/** How a layer looks. The map, the printed page and the QGIS style all draw from this one description. */
export interface Style {
  colouring: Colouring
  /** The edge of polygons and points. */
  outline?: Colour
  /** Line width or point diameter, in screen pixels. */
  size?: number
  dashed?: boolean
  opacity?: number
  labelColumn?: string
  /** Each label lies in its line and along it, as a contour's does. */
  labelsInLine?: boolean
}
