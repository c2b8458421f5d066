// Accepted faults with their throws, tips and ages, as the model, the sections and the exports take them.
import { extent, least, max, mean, median, range, sum } from 'd3-array'
import { topOf } from '../../boreholes/contacts.ts'
import { lineLength } from '../../geometry/polyline.ts'
import { extentOfLines, overlapOf, widened } from '../../geometry/extent.ts'
import {
  type Fault,
  type FaultShape,
  type FaultSketch,
  type HorizonThrow,
  type ProfilePoint,
} from '../fault-surface.ts'
import { LineFrame } from '../line-frame.ts'
import type { SiteContacts } from './contacts.ts'
import { BEYOND_DOUBT, CLEAR } from './cut.ts'
import { measureShapes } from './measure.ts'
import { shareAlong, type Measured, type ThrowFit } from './throw-fit.ts'

/** In pick spacings: how near another fault an end must be to stop against it, and how far ahead picks show a tip. */
const [ABUTTING, TIP_REACH] = [1, 4]

/** Of its length: how far out of place a drawn line may be. */
const DRAWN_ERROR = 1 / 200

/** Some step fits along any line, so one that no trace has shown must be plainer. */
function isClear({ tracedOn }: FaultSketch, { evidence }: ThrowFit): boolean {
  return evidence > (tracedOn.length > 0 ? CLEAR : BEYOND_DOUBT)
}

/** Whether there are picks on both sides of the line's run beyond an end, so that the fault must die there. */
function isTip({ zone: { contrasts, frame, spacing }, course, fit }: Measured, end: 0 | 1): boolean {
  const { x, y, z, surfaces } = contrasts.table
  const isAnyCut = fit.throws.some(({ isCut }) => isCut)
  const ahead = frame.pointAt(end ? frame.length + 1.5 * spacing : -1.5 * spacing)
  const sides = [new Set<number>(), new Set<number>()]
  surfaces.forEach(({ kind }, surface) => {
    if (kind === 'ground' || (isAnyCut && !fit.throws[surface].isCut)) return
    for (const pick of contrasts.nearest(surface, ahead, 12, (TIP_REACH / 2) * spacing)) {
      const { along, offset } = frame.locate(x[pick], y[pick])
      if ((end ? along - frame.length : -along) > spacing / 2)
        sides[Number(offset > course.lean * (course.level - z[pick]))].add(contrasts.table.holeOf[pick])
    }
  })
  return sides.every(({ size }) => size > 0) && sides[0].size + sides[1].size > 2
}

function profileOf(
  { fit, zone: { frame, spacing } }: Measured,
  tips: boolean[],
  isMeasurable: boolean,
): ProfilePoint[] {
  const points = fit.profile.map((point) =>
    isMeasurable ? point : { ...point, share: 1, uncertainty: 0, isMeasured: false },
  )
  const taper = Math.min(spacing, frame.length / 4, points[1].along / 2.5)
  return points.flatMap((point, at) => {
    const end = [0, points.length - 1].indexOf(at)
    if (!tips[end]) return point
    const along = point.along + (end ? -taper : taper)
    const [tip, inner] = [
      { ...point, share: 0, uncertainty: 0, isMeasured: false },
      { ...point, along, share: shareAlong(points, along) },
    ]
    return end ? [inner, tip] : [tip, inner]
  })
}

/** A throw for every surface and every stratum's top, from the highest down, and the stratum above the first that moves. */
function throwsOf(
  sketch: FaultSketch,
  contacts: SiteContacts,
  { zone, fit }: Measured,
): Pick<Fault, 'throws' | 'youngestStratum'> {
  const { strata } = contacts
  const { surfaces } = zone.contrasts.table
  const isMeasurable = isClear(sketch, fit)
  type Entry = HorizonThrow & { rank: number | null; isKnown: boolean }
  const entryOf = (horizon: string, rank: number | null): Entry => {
    const stratum = strata.find((name) => topOf(name) === horizon) ?? null
    const given = sketch.givenThrows.get(horizon)
    const own = isMeasurable ? fit.throws[surfaces.findIndex(({ name }) => name === horizon)] : undefined
    const found =
      given === undefined
        ? { throw: own?.throw ?? 0, uncertainty: own?.uncertainty ?? 0 }
        : { throw: given, uncertainty: 0 }
    const source = given === undefined ? (own?.isMeasured ? 'measured' : 'assumed') : 'user'
    const measured = own?.isMeasured ? { throw: own.throw, uncertainty: own.uncertainty } : null
    return {
      horizon,
      stratum,
      rank,
      ...found,
      source,
      measured,
      isKnown: source !== 'assumed' || (sketch.givenThrows.size === 0 && own?.isCut === true),
    }
  }
  const entries = surfaces.filter(({ kind }) => kind !== 'ground').map(({ name, rank }) => entryOf(name, rank))
  const sparse = [
    ...contacts.surfaces.filter(({ kind }) => kind !== 'ground'),
    ...strata.map((stratum, at) => ({ name: topOf(stratum), rank: at - 1 })).slice(1),
  ]
  const levelOf = (horizon: string): number =>
    mean(contacts.surfaces.find(({ name }) => name === horizon)?.picks.z ?? []) ?? NaN
  for (const { name, rank } of sparse) {
    if (entries.some(({ horizon }) => horizon === name)) continue
    const next = entries.findIndex((entry) =>
      rank === null ? levelOf(entry.horizon) < levelOf(name) : entry.rank !== null && entry.rank > rank,
    )
    entries.splice(next < 0 ? entries.length : next, 0, entryOf(name, rank))
  }
  const given = strata.indexOf(sketch.givenStratum ?? '')
  const moved = entries.filter((entry) => entry.isKnown && entry.throw !== 0)
  const proposed = entries.slice(Math.max(0, entries.indexOf(moved[0]))).find(({ rank }) => rank !== null)?.rank
  const youngest = given >= 0 ? given : Math.max(0, proposed ?? 0)
  const throws = entries.map((entry, at): HorizonThrow => {
    const { rank, isKnown, ...kept } = entry
    if (entry.source === 'user') return kept
    const isCover = rank === null ? at < entries.indexOf(moved[0]) : rank < youngest
    if (isCover) return { ...kept, throw: 0, uncertainty: 0 }
    if (isKnown) return kept
    const above = entries.slice(Math.max(0, entries.indexOf(moved[0])), at).findLast((other) => other.isKnown)
    const { throw: drop, uncertainty } = above ?? moved.at(0) ?? { throw: 0, uncertainty: 0 }
    return { ...kept, throw: drop, uncertainty: Math.max(uncertainty, 0.1 * Math.abs(drop)) }
  })
  return { throws, youngestStratum: strata[youngest] ?? null }
}

function levelsOf({ zone: { contrasts, picks }, fit, course }: Measured): Fault['levels'] {
  const { z, surfaceOf } = contrasts.table
  const cover = fit.throws.findIndex(({ isCut }) => isCut) - 1
  const [low = course.level, high = course.level] = extent(picks, (pick) =>
    surfaceOf[pick] >= cover ? z[pick] : undefined,
  )
  const margin = Math.max(0.1 * (high - low), max(fit.throws, (surface) => Math.abs(surface.throw)) ?? 0) || 1
  return [low - margin, high]
}

/** The level halfway down the picks beside a line, where a dip that is given later moves the fewest to the other side. */
function middleLevel({ surfaces }: SiteContacts, { line }: FaultSketch): number {
  const [frame, reach] = [new LineFrame(line), lineLength(line) / 4]
  const drilled = surfaces.filter(({ kind }) => kind !== 'ground')
  const near = drilled.flatMap(({ picks: { x, y, z } }) =>
    Array.from(z).filter((_, at) => frame.mayLieWithin(x[at], y[at], reach)),
  )
  return median(near) ?? mean(drilled, ({ picks }) => mean(picks.z)) ?? 0
}

/** From these contacts alone. For a fold of validation, gather them without the holes that are left out. */
export function measureThrows(sketches: FaultSketch[], contacts: SiteContacts): Fault[] {
  if (sketches.length === 0) return []
  const { verticalScale } = contacts
  const shapes = sketches.map((sketch): FaultShape => ({
    ...sketch,
    level: sketch.level ?? middleLevel(contacts, sketch),
    errors: sketch.errors ?? { place: lineLength(sketch.line) * DRAWN_ERROR, strike: 0, dip: 0 },
  }))
  const measured = measureShapes(
    contacts,
    sketches.map(({ tracedOn, givenStratum }, at) => ({
      shape: shapes[at],
      traced: tracedOn,
      youngestStratum: givenStratum,
    })),
  )
  const extents = shapes.map(({ line }) => extentOfLines([line]))
  return sketches.map((sketch, own) => {
    const { course, zone, fit } = measured[own]
    const { frame } = zone
    const spacing = Math.min(zone.spacing, frame.length)
    const offsetFrom = (other: number, along: number): { along: number; offset: number } => {
      const { along: place, offset } = measured[other].zone.frame.locate(...frame.pointAt(along))
      return { along: place, offset: offset - measured[other].course.lean * (shapes[other].level - course.level) }
    }
    const abutted = [0, frame.length].map((end) => {
      const others = range(sketches.length).filter((other) => {
        if (other === own || !overlapOf(widened(extents[own], frame.length), extents[other])) return false
        const [{ along, offset }, inner] = [offsetFrom(other, end), offsetFrom(other, frame.length / 2)]
        const isBeside = along > spacing && along < measured[other].zone.frame.length - spacing
        return (
          isBeside && Math.abs(offset) < ABUTTING * spacing && Math.abs(inner.offset) > Math.abs(offset) + spacing / 2
        )
      })
      return least(others, (other) => Math.abs(offsetFrom(other, end).offset))
    })
    const tips = ([0, 1] as const).map(
      (end) => abutted[end] === undefined && !shapes[own].errors.strike && isTip(measured[own], end),
    )
    const found = throwsOf(sketch, contacts, measured[own])
    const dropping = Math.sign(sum(found.throws, (entry) => entry.throw)) || 1
    return {
      ...sketch,
      ...found,
      level: shapes[own].level,
      // A vertical fault has no hanging wall, so its downthrown side stands for one.
      side: course.lean === 0 ? (dropping as 1 | -1) : sketch.side,
      errors:
        course.lean === 0 && !sketch.errors ? { ...shapes[own].errors, place: 0.2 * spacing } : shapes[own].errors,
      verticalScale,
      levels: levelsOf(measured[own]),
      profile: profileOf(measured[own], tips, isClear(sketch, fit)),
      reach: [Math.max(8 * frame.length, 100 * spacing), 4 * frame.length, 1.5 * frame.length][sum(tips, Number)],
      endsAgainst: abutted.flatMap((other) =>
        other === undefined
          ? []
          : { id: sketches[other].id, isOnRight: offsetFrom(other, frame.length / 2).offset > 0 },
      ),
    }
  })
}
