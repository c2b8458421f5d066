import { max } from 'd3-array'
import { positionAt } from '../../boreholes/path.ts'
import { UserError } from '../../common/notes.ts'
import { verticalScale } from '../../common/units.ts'
import { mainThrowOf, VERTICAL } from '../../faults/fault-surface.ts'
import { gatherContacts } from '../../faults/fitting/contacts.ts'
import { refitShape } from '../../faults/fitting/refit.ts'
import { measureThrows } from '../../faults/fitting/throws.ts'
import {
  faultNamed,
  lineAtLevel,
  withAccepted,
  withChange,
  withFault,
  withJoin,
  withSplit,
  type EditedFaults,
  type StoredFault,
} from '../../faults/interpretation/edits.ts'
import { runningLike } from '../../faults/interpretation/joining.ts'
import { shapeOfTrace } from '../../faults/interpretation/propose.ts'
import { faultOfTrace, rejectionsOf, type ReviewedTrace } from '../../faults/interpretation/review.ts'
import { RADIANS, bearingText, type Point2 } from '../../geometry/points.ts'
import { lineLength, nearestOnLine, overallBearing } from '../../geometry/polyline.ts'
import { readHolePositions, readHoles } from '../../project/boreholes.ts'
import { deleteRows } from '../../project/data-tables.ts'
import { readFaults, writeFaults } from '../../project/faults.ts'
import { addRejection, readRejections } from '../../project/horizons.ts'
import { countLabels } from '../../project/labels.ts'
import { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import { horizonNamed, mainHorizons, readDrilledSite, readHorizons } from './horizons.ts'
import { requireTraces, traceNumbered } from './traces.ts'
import { classOf } from './wording.ts'

export interface FaultChange {
  fault: string
  name?: string
  line?: Point2[]
  level?: number
  dipDirection?: number
  /** A dip, a stratum, and throws by horizon; or "proposed". */
  dip?: string
  youngest?: string
  throw?: Record<string, string>
}

const [PROPOSED, LEAST_DIP] = ['proposed', 5]

/** Works a command's changes out from one state of the project, and then writes them as one step of undo. */
export class FaultEditor {
  readonly #project: Project
  readonly #scale: number
  readonly #stored: StoredFault[]
  #faults: StoredFault[]
  #traces: ReviewedTrace[] | undefined
  readonly #rejected: ReviewedTrace[] = []
  readonly #withdrawn: number[] = []

  private constructor(project: Project) {
    this.#project = project
    this.#scale = verticalScale(readSite(project))
    this.#stored = this.#faults = readFaults(project)
  }

  static edit<Outcome>(project: Project, work: (editor: FaultEditor) => [label: string, outcome: Outcome]): Outcome {
    return project.write(() => {
      const editor = new FaultEditor(project)
      const [label, outcome] = work(editor)
      project.edit(label, () => {
        writeFaults(project, editor.#stored, editor.#faults)
        deleteRows(project, 'rejected_traces', editor.#withdrawn)
        for (const trace of editor.#rejected) addRejection(project, trace)
      })
      return outcome
    })
  }

  get #allTraces(): ReviewedTrace[] {
    return (this.#traces ??= requireTraces(this.#project, {}, true))
  }

  #apply({ faults, name }: EditedFaults): string {
    this.#faults = faults
    return name
  }

  choose({
    traces: numbers = [],
    all = false,
    horizon,
    confidence = 0,
  }: {
    traces?: number[]
    all?: boolean
    horizon?: string
    confidence?: number
  }): ReviewedTrace[] {
    if (all === numbers.length > 0)
      throw new UserError('no-traces-chosen', 'Give the numbers of the traces, or else take them all.', {
        fixes: [{ when: 'For all', input: { all: true } }],
      })
    if (!all) return [...new Set(numbers)].map((number) => traceNumbered(this.#allTraces, number))
    const open = requireTraces(this.#project, { horizon }).filter(
      (trace) => classOf(trace) === 'proposed' && trace.confidence >= confidence,
    )
    if (open.length === 0)
      throw new UserError(
        'none-proposed',
        `No proposed trace that reads as a fault is left${horizon === undefined ? '' : ` on "${horizon}"`}.`,
      )
    // The surest and longest lay the lines, and the others only lengthen them.
    return open.sort(
      (a, b) => Number(b.shape !== null) - Number(a.shape !== null) || b.triangles.length - a.triangles.length,
    )
  }

  accept(trace: ReviewedTrace, line?: Point2[]): string {
    if (trace.status === 'rejected') this.reconsider(trace)
    const proposed = faultOfTrace(trace, this.#allTraces)
    const reshaped = line && { line: runningLike(line, trace.line), level: shapeOfTrace(trace).level }
    return this.#apply(withAccepted(this.#faults, { ...proposed, ...reshaped }, this.#scale))
  }

  reject(trace: ReviewedTrace): void {
    if (trace.status === 'accepted')
      throw new UserError(
        'already-accepted',
        `Trace ${trace.number} is accepted as "${trace.fault}". Delete or split that fault first.`,
      )
    if (trace.status === 'proposed') this.#rejected.push(trace)
  }

  reconsider(trace: ReviewedTrace): void {
    if (trace.status !== 'rejected')
      throw new UserError('not-rejected', `Trace ${trace.number} is ${trace.status}, not rejected.`)
    this.#withdrawn.push(...rejectionsOf(trace, readRejections(this.#project)))
  }

  #traceCalled(name: string): ReviewedTrace | undefined {
    const number = /^trace (\d+)$/i.exec(name)?.[1]
    return number === undefined || this.#faults.some((fault) => fault.name === name)
      ? undefined
      : traceNumbered(this.#allTraces, Number(number))
  }

  /** To work on a proposed trace is to accept it. */
  #take(name: string): StoredFault {
    const trace = this.#traceCalled(name)
    const taken = trace ? this.accept(trace) : name
    return faultNamed(this.#faults, taken)
  }

  draw(line: Point2[], name?: string): string {
    return this.#apply(withFault(this.#faults, { line, name }))
  }

  remove(name: string): void {
    const gone = faultNamed(this.#faults, name)
    this.#faults = this.#faults.filter((fault) => fault !== gone)
  }

  change(change: FaultChange): string {
    const { name, line, level, youngest, dip, dipDirection, throw: throws } = change
    const trace = line && this.#traceCalled(change.fault)
    if (trace?.fault)
      throw new UserError('already-accepted', `Trace ${trace.number} is part of "${trace.fault}". Reshape that fault.`)
    // A reshaped trace is accepted as it now runs, which may only lengthen a fault.
    let fault = this.#take(trace ? this.accept(trace, line) : change.fault)
    if (line && !trace) fault = { ...fault, line: runningLike(line, fault.line) }
    fault = { ...fault, name: name ?? fault.name, level: level ?? fault.level }
    if (youngest !== undefined) fault.givenStratum = this.#stratum(youngest)
    if (throws) fault.givenThrows = this.#throws(fault.givenThrows, throws)
    if (dip === PROPOSED) fault = this.#refitted({ ...fault, isDipGiven: false })
    else if (dip !== undefined || dipDirection !== undefined)
      fault = this.#dipping(fault, Number(dip ?? fault.dip), dipDirection)
    return this.#apply(withChange(this.#faults, fault))
  }

  #stratum(stratum: string): string | null {
    const strata = countLabels(this.#project, 'stratum').map(({ label }) => label)
    if (strata.includes(stratum)) return stratum
    if (stratum === PROPOSED) return null
    throw new UserError(
      'no-such-stratum',
      `The logs have no stratum "${stratum}".${strata.length > 0 ? ` They have: ${strata.join(', ')}.` : ''}`,
    )
  }

  #throws(given: Map<string, number>, changes: Record<string, string>): Map<string, number> {
    const [horizons, throws] = [mainHorizons(readHorizons(this.#project)), new Map(given)]
    for (const [horizon, text] of Object.entries(changes)) {
      horizonNamed(horizons, horizon)
      if (text === PROPOSED) throws.delete(horizon)
      else if (text.trim() !== '' && Number.isFinite(Number(text))) throws.set(horizon, Number(text))
      else throw new UserError('bad-throw', `The throw on ${horizon} must be a number, or "proposed", not "${text}".`)
    }
    return throws
  }

  /** Without a direction, a fault that had no dip takes that of a normal fault. */
  #dipping(fault: StoredFault, dip: number, direction?: number): StoredFault {
    if (!(dip >= LEAST_DIP && dip <= VERTICAL))
      throw new UserError('bad-dip', `A dip is a number from ${LEAST_DIP} to ${VERTICAL}, or "proposed".`)
    const [measured] = measureThrows([fault], gatherContacts(readDrilledSite(this.#project)))
    const turn = direction === undefined ? undefined : Math.sin((direction - overallBearing(fault.line)) * RADIANS)
    if (turn !== undefined && Math.abs(turn) < 0.25)
      throw new UserError(
        'along-strike',
        `That direction runs along ${fault.name}, which can dip only towards ${[90, 270].map((side) => bearingText((overallBearing(fault.line) + side) % 360)).join(' or ')}.`,
      )
    if (turn === undefined && dip < VERTICAL && fault.dip >= VERTICAL && !mainThrowOf(measured))
      throw new UserError('no-direction', `Nothing tells which way ${fault.name} dips.`, {
        fixes: [{ input: { dipDirection: null } }],
      })
    const side = turn === undefined ? measured.side : turn > 0 ? 1 : -1
    const given: StoredFault = {
      ...fault,
      dip: dip,
      side,
      level: measured.level,
      isDipGiven: true,
      errors: fault.errors && { ...measured.errors, dip: 0 },
    }
    return fault.marks.length > 0 ? this.#refitted(given) : given
  }

  #refitted(fault: StoredFault): StoredFault {
    const site = readDrilledSite(this.#project)
    const contacts = gatherContacts(site)
    const marks = fault.marks.flatMap(({ holeId, depth }) =>
      site.holes.filter(({ id }) => id === holeId).map(({ path }) => positionAt(path, depth)),
    )
    const [measured] = measureThrows([fault], contacts)
    if (marks.length === 0 && measured.throws.filter((entry) => entry.measured?.throw).length < 2)
      return fault.isDipGiven ? fault : { ...fault, dip: VERTICAL, errors: fault.errors && { ...fault.errors, dip: 0 } }
    return {
      ...fault,
      ...refitShape(
        contacts,
        { shape: measured, traced: fault.tracedOn, youngestStratum: fault.givenStratum },
        marks,
        fault.isDipGiven,
      ),
    }
  }

  /** Without a depth, it withdraws the mark. */
  mark(name: string, holeId: string, depth?: number): StoredFault {
    const fault = this.#take(name)
    const others = fault.marks.filter((mark) => mark.holeId !== holeId)
    const hole = readHoles(this.#project).find(({ id }) => id === holeId)
    if (depth === undefined && others.length === fault.marks.length)
      throw new UserError('no-such-mark', `${fault.name} is not marked in ${holeId}.`, {
        fixes: [{ when: 'To mark it', input: { depth: null } }],
      })
    if (depth !== undefined && !hole)
      throw new UserError('no-such-hole', `There is no hole "${holeId}" with a collar level.`)
    const marked = this.#refitted({ ...fault, marks: depth === undefined ? others : [...others, { holeId, depth }] })
    if (hole && depth !== undefined) {
      const [x, y, z] = positionAt(hole.path, depth)
      const { offset } = nearestOnLine(lineAtLevel(marked, z, this.#scale), [x, y])
      const strayed =
        max(lineAtLevel(marked, fault.level, this.#scale), (point) =>
          Math.abs(nearestOnLine(fault.line, point).offset),
        ) ?? 0
      if (Math.abs(offset) > lineLength(marked.line) / 40 || strayed > lineLength(fault.line) / 6)
        throw new UserError(
          'mark-off-fault',
          `No surface along ${fault.name} passes through ${holeId} at that depth${marked.isDipGiven ? ', with the dip that it was given' : ''}.`,
        )
    }
    this.#apply(withChange(this.#faults, marked))
    return marked
  }

  split(name: string, at: Point2): { name: string; other: string } {
    const [fault, places] = [this.#take(name), readHolePositions(this.#project)]
    const edited = withSplit(this.#faults, fault, at, (holeId) => places.get(holeId))
    return { name: this.#apply(edited), other: edited.other }
  }

  join(first: string, second: string): string {
    if (first === second) throw new UserError('same-fault', 'Choose two different faults to join.')
    const [{ id, name }, other] = [this.#take(first), this.#take(second)]
    // Accepting a trace that overlaps the fault has joined them already.
    return other.id === id
      ? name
      : this.#apply(withJoin(this.#faults, faultNamed(this.#faults, name), other, this.#scale))
  }
}
