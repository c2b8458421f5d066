// The throws of faults whose places are settled. Traces, accepted faults, the model and its folds all measure here.
import { greatest, median, min, range, sum } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { stationsAlong } from '../../geometry/line-index.ts'
import { lineLength } from '../../geometry/polyline.ts'
import { leanOf, ON_THE_FAULT, type FaultShape } from '../fault-surface.ts'
import { LineFrame } from '../line-frame.ts'
import { takePicks } from '../picks.ts'
import { sidesOf } from './blocks.ts'
import type { SiteContacts } from './contacts.ts'
import type { Contrasts, Course } from './contrasts.ts'
import { BEYOND_DOUBT, chooseCut, CLEAR, type CutHint } from './cut.ts'
import { contrastsOf } from './neighbours.ts'
import { krigeContrasts } from './roughness.ts'
import { fitThrow, takeOut, type Measured } from './throw-fit.ts'
import { Zone, type PartedContrast } from './zone.ts'

export function courseOf(shape: Omit<FaultShape, 'errors'>, verticalScale: number): Course {
  return { line: shape.line, level: shape.level, lean: leanOf(shape, verticalScale) }
}

/** Without the contacts that may be a fault itself, whose levels are those of neither block. */
function clearOf(contacts: SiteContacts, shapes: FaultShape[]): SiteContacts {
  const dipping = shapes
    .map((shape) => ({ ...shape, frame: new LineFrame(shape.line), lean: leanOf(shape, contacts.verticalScale) }))
    .filter(({ lean }) => lean !== 0)
  if (dipping.length === 0) return contacts
  const surfaces = contacts.surfaces.map((surface) => {
    const { x, y, z } = surface.picks
    const isOn = (pick: number): boolean =>
      dipping.some(({ frame, lean, level, errors }) => {
        const [shift, tolerance] = [lean * (level - z[pick]), ON_THE_FAULT * errors.place]
        if (!frame.mayLieWithin(x[pick], y[pick], Math.abs(shift) + tolerance)) return false
        const { along, offset } = frame.locate(x[pick], y[pick])
        return Math.abs(offset - shift) < tolerance && along > 0 && along < frame.length
      })
    return surface.kind === 'ground'
      ? surface
      : {
          ...surface,
          picks: takePicks(
            surface.picks,
            range(x.length).filter((pick) => !isOn(pick)),
          ),
        }
  })
  return { ...contacts, surfaces }
}

export interface Placed {
  shape: FaultShape
  /** The surfaces that had a trace along it. */
  traced: string[]
  youngestStratum?: string | null
}

export function zoneOf(
  contrasts: Contrasts,
  { line, level, lean }: Course,
  spacing: number,
  surfaces?: number[],
): Zone {
  return new Zone(contrasts, line, spacing, level, [lean, lean], surfaces)
}

export function spacingAlong(contrasts: Contrasts, { line }: Pick<Course, 'line'>, traced: number[]): number {
  const { surfaces } = contrasts.table
  const drilled = traced.length > 0 ? traced : range(surfaces.length).filter((at) => surfaces[at].kind !== 'ground')
  return (
    median(stationsAlong(line, 5), ({ at }) => min(drilled, (surface) => contrasts.spacingAt(at, surface))) ??
    lineLength(line)
  )
}

export function hintOf(
  { table: { surfaces } }: Contrasts,
  strata: string[],
  { traced, youngestStratum }: Omit<Placed, 'shape'>,
): CutHint {
  const youngest = strata.indexOf(youngestStratum ?? '')
  const first = surfaces.findIndex(({ rank }) => rank !== null && rank >= youngest)
  return {
    traced: range(surfaces.length).filter((at) => traced.includes(surfaces[at].name)),
    isCut: youngest >= 0 && first >= 0 ? surfaces.map((_, at) => at >= first) : undefined,
  }
}

/** In pick spacings. A line may run along the edge of a wide zone. */
const ZONES = [0.7, 1.6, 2.8].flatMap((width) =>
  (width < 1 ? [0] : [0, -0.3, 0.3]).map((shift) => ({ width, centre: shift * width })),
)

/** Real ground fits none of the zones, so their likelihoods are raised to this power. */
const TEMPERING = 0.1

/** A horizon may ramp down across a zone, of whose throw a sharp step would find only a part. Not knowing which is a doubt. */
function fitAcrossZone(zone: Zone, right: Float64Array, hint: CutHint): Pick<Measured, 'parted' | 'fit'> {
  const judge = (sides: Float64Array, penalty: number): { parted: PartedContrast[]; size: number; gain: number } => {
    const parted = zone.parted(sides)
    const { size, gain } = chooseCut(zone, parted, hint, 1)
    return { parted, size, gain: gain - penalty }
  }
  const tried = [judge(right, 0)]
  for (const { width, centre } of ZONES) {
    tried.push(
      judge(
        zone.each((pick) => clamp((zone.offset[pick] / zone.spacing - centre) / width + 0.5, 0, 1)),
        CLEAR,
      ),
    )
    // Wider zones are hopeless once a narrow one fits far worse.
    if (centre === 0 && tried[tried.length - 1].gain < tried[0].gain - 3 / TEMPERING) break
  }
  const { parted, size, gain } = greatest(tried, (each) => each.gain) ?? tried[0]
  const weights = tried.map((each) => Math.exp(TEMPERING * (each.gain - gain)))
  const doubt = Math.min(
    0.5,
    Math.sqrt(sum(tried, (each, at) => weights[at] * (each.size / size - 1) ** 2) / sum(weights)),
  )
  const fit = fitThrow(zone, parted, hint)
  // Ground that is rough beside the fault alone has been dragged, and its misfits do not average out.
  const misfit = Math.min(
    0.3,
    0.22 * Math.max(0, fit.scale - 1),
    2 * fit.throws.reduce((most, each) => Math.max(most, Math.abs(each.uncertainty / each.throw) || 0), 0),
  )
  const throws = fit.throws.map((surface) => ({
    ...surface,
    uncertainty: Math.hypot(surface.uncertainty, doubt * surface.throw, misfit * surface.throw),
  }))
  return {
    parted,
    fit: {
      ...fit,
      throws,
      sharpEvidence: parted === tried[0].parted ? fit.evidence : Math.min(fit.evidence, tried[0].gain),
    },
  }
}

/** Together, each with the others' steps taken out. Give the surest first. */
export function measureShapes(contacts: SiteContacts, faults: Placed[]): Measured[] {
  const shapes = faults.map(({ shape }) => shape)
  const courses = shapes.map((shape) => courseOf(shape, contacts.verticalScale))
  const contrasts = contrastsOf(clearOf(contacts, shapes), courses)
  const places = courses.map((course, at) => {
    const hint = hintOf(contrasts, contacts.strata, faults[at])
    const zone = zoneOf(contrasts, course, spacingAlong(contrasts, course, hint.traced ?? []))
    return { course, hint, zone, right: sidesOf(zone, course) }
  })
  krigeContrasts(
    contrasts,
    places.flatMap(({ zone, right }) => zone.straddling(right)),
  )
  const isReal = ({ fit }: Measured): boolean => fit.evidence > BEYOND_DOUBT
  const measure = ({ course, hint, zone, right }: (typeof places)[0]): Measured => {
    const parted = course.lean === 0 ? [] : zone.parted(right)
    const measured = {
      course,
      zone,
      ...(course.lean === 0 ? fitAcrossZone(zone, right, hint) : { parted, fit: fitThrow(zone, parted, hint) }),
    }
    if (isReal(measured)) takeOut(measured)
    return measured
  }
  const first = places.map(measure)
  const lastParting = new Map(
    first.flatMap((measured, at) => (isReal(measured) ? measured.parted.map(({ pick }) => [pick, at] as const) : [])),
  )
  return first.map((measured, at) => {
    if (!measured.parted.some(({ pick }) => (lastParting.get(pick) ?? 0) > at)) return measured
    if (isReal(measured)) takeOut(measured, -1)
    return measure(places[at])
  })
}
