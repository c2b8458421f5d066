// The collars and surveys come first: everything else is measured down the holes that they make.
import { extent, rollup } from 'd3-array'
import type { Collar, Survey } from '../boreholes/records.ts'
import { pathsOfHoles } from '../boreholes/tops.ts'
import type { Fix } from '../common/notes.ts'
import { remembered } from '../common/remembered.ts'
import { counted, someOf } from '../common/text.ts'
import { verticalScale } from '../common/units.ts'
import { FAR } from '../formats/tables/positions.ts'
import type { KnownHoles, Lined, Reading } from '../formats/tables/reading.ts'
import { directionsAtCollars, readSurveys } from '../formats/tables/surveys.ts'
import { selectRows } from '../project/data-tables.ts'
import type { Project } from '../project/project.ts'
import type { Site } from '../project/site.ts'
import { compare, remarkOnMissing, type Batch, type Changes } from './changes.ts'
import { idKey } from './hole-columns.ts'
import type { ImportInput } from './options.ts'
import { sourced } from './points.ts'

const RESPELLED =
  'Hole IDs that differ from a collar’s only in letter case or a closing “.0” were taken as that collar’s.'

function idFinder(namesakes: Map<string, Collar[]>, prefix: string, reading: Reading): KnownHoles['idOf'] {
  const ids = new Map<string, string>()
  return (written) =>
    remembered(ids, written, () => {
      const id = prefix + written
      const [only, other] = namesakes.get(idKey(id)) ?? []
      if (!only || other || only.holeId === id) return id
      reading.remark('respelled-ids', RESPELLED)
      return only.holeId
    })
}

export function remarkOnHoles(reading: Reading, code: string, holes: string[], what: string): void {
  if (holes.length > 0)
    reading.remark(code, `${counted(holes.length, 'hole has', 'holes have')} ${what}: ${someOf(holes, 5)}.`)
}

function distance(first: Collar, second: Collar): number {
  return Math.hypot(first.x - second.x, first.y - second.y)
}

/** Every investigation has a BH1. Where most shared IDs lie far apart they are other holes, and not a revision. */
function assertSameHoles(
  { reading, rows }: Batch<Collar>,
  known: Map<string, Collar>,
  where: string,
  ...fixes: Fix[]
): void {
  const shared = rows.flatMap((collar) =>
    known.has(collar.holeId) ? [[collar, known.get(collar.holeId) as Collar]] : [],
  )
  const far = shared.filter(([collar, namesake]) => distance(collar, namesake) > FAR)
  if (far.length <= shared.length / 2) return
  const [collar, namesake] = far[0]
  reading.refuse(
    'other-holes',
    `its hole ${collar.holeId} lies ${Math.round(distance(collar, namesake))} from the hole of that name in ${where}, so it may be another hole.`,
    ...fixes,
  )
}

/** Returns the changes, and every collar as it will then be. Tables of collars come before those that only mention them. */
function reviseCollars(project: Project, batches: Batch<Lined<Collar>>[], replace: boolean): [Changes, Collar[]] {
  const stored = new Map(selectRows(project, 'collars').map((collar) => [collar.holeId, collar]))
  const incoming = new Map<string, Collar>()
  for (const batch of batches) {
    const { reading, rows } = batch
    assertSameHoles(batch, incoming, 'another of these tables', {
      when: 'With each investigation in an import of its own',
      input: { prefix: null },
    })
    if (!replace)
      assertSameHoles(
        batch,
        stored,
        'the project',
        { when: 'To keep both', input: { prefix: null } },
        { when: 'To move it', input: { replace: true } },
      )
    for (const collar of rows) {
      const old = stored.get(collar.holeId)
      if (incoming.has(collar.holeId)) {
        if (reading.layout.kind === 'collars')
          reading.reject(
            collar.line,
            reading.repeated(`another table already gives the collar of ${collar.holeId}`).reason,
          )
        continue
      }
      // A level that the user has filled in outlasts a file that still has none.
      const stays = old && distance(old, collar) <= FAR
      incoming.set(
        collar.holeId,
        stays
          ? { ...collar, z: collar.z ?? (collar.ground === null ? old.z : null), ground: collar.ground ?? old.ground }
          : collar,
      )
    }
  }
  const namesakes = [...stored.values()].filter(({ holeId }) => incoming.has(holeId))
  return [
    compare('collars', namesakes, [...incoming.values()], ({ holeId }) => holeId),
    [...new Map([...stored, ...incoming]).values()],
  ]
}

/** Returns the changes, and every survey as it will then be. A collar's own direction yields to any full survey. */
function reviseSurveys(
  project: Project,
  tables: Batch<Survey>[],
  atCollars: Survey[],
  removeMissing: boolean,
): [Changes, Survey[]] {
  const identity = ({ holeId, depth }: Survey): string => `${depth} ${holeId}`
  const [stored, surveyed] = [selectRows(project, 'surveys'), sourced(tables, identity)]
  const hasSurvey = new Set([...surveyed, ...stored.filter(({ depth }) => depth > 0)].map(({ holeId }) => holeId))
  const incoming = [...surveyed, ...atCollars.filter(({ holeId }) => !hasSurvey.has(holeId))]
  const spans = rollup(
    incoming,
    (own) => extent(own, ({ depth }) => depth) as number[],
    ({ holeId }) => holeId,
  )
  const isMissing = ({ holeId, depth }: Survey): boolean => {
    const [top, base] = spans.get(holeId) ?? [depth, depth]
    return !removeMissing && ((depth > 0 && depth < top) || depth > base)
  }
  if (tables.length > 0) remarkOnMissing(tables[0].reading, 'surveys', stored.filter(isMissing))
  const isReplaced = (survey: Survey): boolean => spans.has(survey.holeId) && !isMissing(survey)
  const changes = compare('surveys', stored.filter(isReplaced), incoming, identity)
  return [changes, [...stored.filter((survey) => !isReplaced(survey)), ...incoming]]
}

export function planHoles(
  project: Project,
  site: Site,
  collarTables: Batch<Lined<Collar>>[],
  surveyTables: Reading[],
  { prefix = '', replace, removeMissing }: ImportInput,
): { changes: Changes[]; holesFor: (reading: Reading) => KnownHoles } {
  const [collarChanges, collars] = reviseCollars(project, collarTables, replace)
  const namesakes = Map.groupBy(collars, ({ holeId }) => idKey(holeId))
  const idsFor = (reading: Reading): Pick<KnownHoles, 'idOf'> => ({ idOf: idFinder(namesakes, prefix, reading) })
  const surveyed = surveyTables.map((reading) => ({ reading, rows: readSurveys(reading, idsFor(reading)) }))
  const [surveyChanges, surveys] = reviseSurveys(
    project,
    surveyed,
    collarTables.flatMap(({ reading }) =>
      reading.layout.kind === 'collars' ? directionsAtCollars(reading, idsFor(reading)) : [],
    ),
    removeMissing,
  )
  const pathOf = pathsOfHoles(collars, surveys, verticalScale(site))
  for (const { reading, rows } of collarTables) {
    const unlevelled = rows.map(({ holeId }) => holeId).filter((id) => Number.isNaN(pathOf(id)?.collar[2]))
    remarkOnHoles(reading, 'no-level', unlevelled, 'no elevation, and will stay out of the models until given one')
  }
  return { changes: [collarChanges, surveyChanges], holesFor: (reading) => ({ ...idsFor(reading), pathOf }) }
}
