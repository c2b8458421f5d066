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

const SCALE_STEPS = [1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5, 10]

/** At 1:`scale`, the pixels that one unit takes. */
export function pixelsAUnit(scale: number, metresAUnit: number): number {
  return (1000 * metresAUnit * PIXELS_A_MILLIMETRE) / scale
}

/** The largest customary scale at which a unit takes no more than this many pixels. */
export function scaleToFit(mostPixelsAUnit: number, metresAUnit: number): number {
  const least = Math.max(10, pixelsAUnit(mostPixelsAUnit, metresAUnit))
  const power = 10 ** Math.floor(Math.log10(least))
  return power * (SCALE_STEPS.find((step) => step * power >= least && Number.isInteger(step * power)) ?? 10)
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
