import { UserError } from '../../common/notes.ts'

/** In millimetres, upright. */
const PAPERS = { A4: [210, 297], A3: [297, 420], A2: [420, 594], A1: [594, 841], A0: [841, 1189] } as const

export type Paper = keyof typeof PAPERS

export const PAPER_NAMES = Object.keys(PAPERS) as Paper[]

export const PIXELS_A_MILLIMETRE = 96 / 25.4

export interface Page {
  paper: Paper
  orientation: 'landscape' | 'portrait'
}

export function pageSize({ paper, orientation }: Page): { width: number; height: number } {
  const [short, long] = PAPERS[paper].map((length) => length * PIXELS_A_MILLIMETRE)
  return orientation === 'portrait' ? { width: short, height: long } : { width: long, height: short }
}

const SCALE_STEPS = [1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5]

/** At 1:`scale`, the pixels that one unit takes. */
export function pixelsAUnit(scale: number, metresAUnit: number): number {
  return (1000 * metresAUnit * PIXELS_A_MILLIMETRE) / scale
}

/** The largest customary scale at which a unit takes no more than this many pixels. */
export function scaleToFit(mostPixelsAUnit: number, metresAUnit: number): number {
  return scalesFrom(Math.max(10, pixelsAUnit(mostPixelsAUnit, metresAUnit)))[0]
}

/** The N of a scale as people type it: 2500, 1:2500, 1:2,500 or 1/2 500. NaN for anything else. */
export function parseScale(typed: string): number {
  const [, figures = 'x'] = /^(?:1\s*[:/]\s*)?([\d.,'\s]+)$/.exec(typed.trim()) ?? []
  return Number(/^\d{1,3}(\D\d{3})+$/.test(figures) ? figures.replace(/\D/g, '') : figures.replace(',', '.'))
}

/** Customary scales, from the largest that is no larger than 1:`least`, through two powers of ten. */
export function scalesFrom(least: number): number[] {
  const power = 10 ** Math.floor(Math.log10(least))
  return [1, 10, 100]
    .flatMap((times) => SCALE_STEPS.map((step) => step * times * power))
    .filter((scale) => scale >= least && Number.isInteger(scale))
}

export function scaleText(scale: number): string {
  return `1:${scale.toLocaleString('en-GB', { maximumFractionDigits: scale < 100 ? 1 : 0 })}`
}

/** The scale asked for, unless part of the subject would then fall off the page. */
export function wholeAtScale(
  asked: number | undefined,
  mostPixelsAUnit: number,
  metresAUnit: number,
  subject: string,
): number {
  const fitting = scaleToFit(mostPixelsAUnit, metresAUnit)
  if (asked === undefined) return fitting
  if (pixelsAUnit(asked, metresAUnit) <= mostPixelsAUnit) return asked
  throw new UserError(
    'does-not-fit',
    `${subject} does not fit the page at ${scaleText(asked)}. Use ${scaleText(fitting)}, or larger paper.`,
  )
}
