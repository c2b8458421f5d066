// The user's edits of the faults. Each takes them all, and gives them all back with the name of the one it made or changed.
import { least, min } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import type { Point2 } from '../../geometry/points.ts'
import { distancesAlong, lineLength, nearestOnLine, pointAlong } from '../../geometry/polyline.ts'
import { extentOfLines, overlapOf, widened } from '../../geometry/extent.ts'
import { leanOf, VERTICAL, type FaultShape, type FaultSketch } from '../fault-surface.ts'
import { LineFrame } from '../line-frame.ts'
import { coverOf, indexFaults, unclaimedStretches } from './decisions.ts'
import { joinLines, splitLine } from './joining.ts'

/** A fault as the project keeps it. One that is not yet stored has a negative id. */
export interface StoredFault extends FaultSketch {
  /** The proposed traces that it was made from. It stands for them however far it is reshaped. */
  claims: Point2[][]
  /** Whether the dip is the user's, which a new fit keeps. */
  isDipGiven: boolean
  /** Where the user says that holes pass through it. */
  marks: { holeId: string; depth: number }[]
}

export interface EditedFaults {
  faults: StoredFault[]
  name: string
}

/** Of a fault's length: how far from it a place may be to split it there. */
const NEAR_SHARE = 0.1

export function faultNamed<Named extends { name: string }>(faults: Named[], name: string): Named {
  const found = faults.find((fault) => fault.name === name)
  if (found) return found
  throw new UserError('no-such-fault', `There is no fault "${name}".`, {
    values: { name },
    fixes: [{ when: 'To list them', command: 'traces' }],
  })
}

/** `wanted` if no fault has that name, or else that name, or "Fault", with a number. */
function freeName(faults: StoredFault[], wanted?: string): string {
  const taken = new Set(faults.map(({ name }) => name))
  if (wanted && !taken.has(wanted)) return wanted
  let number = 1 + faults.filter(({ name }) => name.startsWith(wanted || 'Fault ')).length
  while (taken.has(`${wanted || 'Fault'} ${number}`)) number++
  return `${wanted || 'Fault'} ${number}`
}

function assertDrawable(line: Point2[]): void {
  if (!(lineLength(line) > 0))
    throw new UserError('no-line', 'A fault needs a line through at least two different points.')
}

export function withFault(
  faults: StoredFault[],
  fault: Pick<StoredFault, 'line'> & Partial<StoredFault>,
): EditedFaults {
  assertDrawable(fault.line)
  const name = freeName(faults, fault.name?.trim())
  const drawn = { level: null, dip: VERTICAL, side: 1 as const, errors: null, isDipGiven: false, givenStratum: null }
  const id = Math.min(0, min(faults, (other) => other.id) ?? 0) - 1
  return {
    faults: [...faults, { ...drawn, claims: [], tracedOn: [], marks: [], givenThrows: new Map(), ...fault, id, name }],
    name,
  }
}

export function withChange(faults: StoredFault[], changed: StoredFault): EditedFaults {
  const { id, name, line } = changed
  if (faults.some((other) => other.name === name && other.id !== id))
    throw new UserError('name-taken', `There is already a fault "${name}". Choose another name, or join the two.`)
  assertDrawable(line)
  return { faults: faults.map((fault) => (fault.id === id ? changed : fault)), name }
}

/** A line of a fault, carried down its dip to another level. */
export function lineAtLevel(
  shape: Pick<FaultSketch, 'line' | 'level' | 'dip' | 'side'>,
  level: number | null,
  verticalScale: number,
): Point2[] {
  const shift = leanOf(shape, verticalScale) * ((shape.level ?? NaN) - (level ?? NaN))
  const frame = new LineFrame(shape.line)
  return shift ? distancesAlong(shape.line).map((along) => frame.pointAt(along, shift)) : shape.line
}

/** Whether a line leads on from an end of a fault, rather than branching off its middle. */
function leadsOn(fault: Point2[], line: Point2[], reach: number): boolean {
  const length = lineLength(fault)
  return [line[0], line[line.length - 1]]
    .map((end) => nearestOnLine(fault, end))
    .some(({ along, offset }) => Math.abs(offset) <= reach && Math.min(along, length - along) <= reach / 4)
}

export interface ProposedFault extends FaultShape {
  /** The picks cannot tell it from a line nearer than this. */
  spacing: number
  traces: { horizon: string; line: Point2[] }[]
}

/** What a fault already stands for is not added again, and what leads on from one lengthens it. */
export function withAccepted(
  given: StoredFault[],
  { spacing, traces, ...shape }: ProposedFault,
  verticalScale: number,
): EditedFaults {
  const course = { line: shape.line, spacing }
  const around = widened(extentOfLines([shape.line]), spacing)
  const near = given
    .map((fault) => ({ ...fault, line: lineAtLevel(fault, shape.level, verticalScale) }))
    .filter(({ line, claims }) => overlapOf(extentOfLines([line, ...claims]), around))
  const index = indexFaults(near)
  const covering = coverOf(course, index).find((id) => id !== undefined)
  let edited = { faults: given, name: given.find(({ id }) => id === covering)?.name ?? '' }
  for (const { line, from, to } of unclaimedStretches(course, index)) {
    const led = near.find((other) => (other.id === from || other.id === to) && leadsOn(other.line, line, 1.5 * spacing))
    const fault = led && faultNamed(edited.faults, led.name)
    edited = fault
      ? withChange(edited.faults, {
          ...fault,
          line: joinLines(fault.line, lineAtLevel({ ...shape, line }, fault.level, verticalScale)).line,
        })
      : withFault(edited.faults, { ...shape, line })
  }
  const fault = faultNamed(edited.faults, edited.name)
  const claims = [
    ...new Map([...fault.claims, ...traces.map(({ line }) => line)].map((line) => [String(line), line])).values(),
  ]
  return withChange(edited.faults, {
    ...fault,
    claims,
    tracedOn: [...new Set([...fault.tracedOn, ...traces.map(({ horizon }) => horizon)])],
  })
}

export function withSplit(
  faults: StoredFault[],
  fault: StoredFault,
  at: Point2,
  placeOf: (holeId: string) => Point2 | undefined,
): EditedFaults & { other: string } {
  const [first, second] = splitLine(fault.line, at)
  if (!first || !second)
    throw new UserError('not-on-fault', `That place is at or beyond an end of ${fault.name}. Choose one along it.`)
  const distance = Math.min(...[fault.line, ...fault.claims].map((line) => Math.abs(nearestOnLine(line, at).offset)))
  if (distance > NEAR_SHARE * lineLength(fault.line))
    throw new UserError('not-on-fault', `That place is not on ${fault.name}. Choose one along it.`)
  const nearerTo = (place: Point2 = first[0]): Point2[] | undefined =>
    least([first, second], (part) => Math.abs(nearestOnLine(part, place).offset))
  const claims = fault.claims.flatMap((claim) => splitLine(claim, second[0])).filter((claim) => claim !== null)
  const partOn = (line: Point2[]): StoredFault => ({
    ...fault,
    line,
    claims: claims.filter((claim) => nearerTo(pointAlong(claim, lineLength(claim) / 2)) === line),
    marks: fault.marks.filter(({ holeId }) => nearerTo(placeOf(holeId)) === line),
  })
  const added = withFault(withChange(faults, partOn(first)).faults, { ...partOn(second), name: undefined })
  return { faults: added.faults, name: fault.name, other: added.name }
}

/** The joined fault has the name and the dip of the first. */
export function withJoin(
  faults: StoredFault[],
  fault: StoredFault,
  other: StoredFault,
  verticalScale: number,
): EditedFaults {
  const otherLine = lineAtLevel(other, fault.level, verticalScale)
  const { line, isOtherTurned } = joinLines(fault.line, otherLine)
  const isBeyond = ([x, y]: Point2): boolean => {
    const { along } = new LineFrame(fault.line).locate(x, y)
    return along < 0 || along > lineLength(fault.line)
  }
  if (lineLength(line) <= lineLength(fault.line) || !otherLine.some(isBeyond))
    throw new UserError(
      'alongside',
      `${other.name} runs alongside ${fault.name}, and does not lead on from it, so they cannot be joined.`,
    )
  const carried = [...other.givenThrows].map(([horizon, drop]) => [horizon, isOtherTurned ? -drop : drop] as const)
  return withChange(
    faults.filter(({ id }) => id !== other.id),
    {
      ...fault,
      line,
      claims: [...fault.claims, ...other.claims],
      tracedOn: [...new Set([...fault.tracedOn, ...other.tracedOn])],
      marks: [...fault.marks, ...other.marks],
      givenStratum: fault.givenStratum ?? other.givenStratum,
      givenThrows: new Map([...carried, ...fault.givenThrows]),
    },
  )
}
