import { ruleApplier, type HoleEvidence } from '../boreholes/apply-rules.ts'
import { joinIntervals } from '../boreholes/holes.ts'
import type { Interval } from '../boreholes/records.ts'
import type { LabelKind } from '../boreholes/table-kinds.ts'
import { LOGGED_FIELDS, type Condition, type UnitRule } from '../boreholes/unit-rules.ts'
import { readPaths } from './boreholes.ts'
import { readResults } from './curves.ts'
import { deleteRows, hasRows, insertRows, selectRows } from './data-tables.ts'
import { Project } from './project.ts'

export function readRules({ db }: Project): UnitRule[] {
  return JSON.parse(db.prepare<[], string>('SELECT rules FROM unit_rules').pluck().get() ?? '[]') as UnitRule[]
}

export function writeRules(project: Project, rules: UnitRule[]): void {
  if (JSON.stringify(rules) === JSON.stringify(readRules(project))) return
  project.db.exec('DELETE FROM unit_rules')
  project.db.prepare('INSERT INTO unit_rules (rules) VALUES (?)').run(JSON.stringify(rules))
}

/** The names of the other logs and of the tests, the commonest first. */
export function readTrackNames({ db }: Project): Record<'logs' | 'tests', string[]> {
  const names = (column: string, rows: string): string[] =>
    db.prepare<[], string>(`SELECT ${column} FROM ${rows} GROUP BY 1 ORDER BY count(*) DESC`).pluck().all()
  return {
    logs: names('log', 'other_logs'),
    tests: [...new Set([...names('property', 'curves'), ...names('property', 'samples')])],
  }
}

/** For each logged hole, or each of these: what the rules go by, and no more. */
export function readEvidence(project: Project, rules: UnitRule[], holeIds?: Iterable<string>): HoleEvidence[] {
  const among = holeIds && (['holeId', [...holeIds]] as ['holeId', string[]])
  const fields = new Set(rules.flatMap(({ when }) => when.map(({ of }) => of.toLowerCase())))
  const isOfTracks = [...fields].some((field) => !LOGGED_FIELDS.includes(field))
  const known = isOfTracks ? readTrackNames(project) : { logs: [], tests: [] }
  const [logs, tests] = [known.logs, known.tests].map((names) => names.filter((name) => fields.has(name.toLowerCase())))
  const intervals = selectRows(project, 'intervals', among)
  const byHole = <Row extends { holeId: string }>(rows: Row[]): Map<string, Row[]> =>
    Map.groupBy(rows, ({ holeId }) => holeId)
  const logsOf = byHole(logs.length > 0 ? selectRows(project, 'other_logs', among ?? ['log', logs]) : [])
  const samplesOf = byHole(
    tests.flatMap((test) => readResults(project, test, intervals).filter(({ excluded }) => !excluded)),
  )
  const overridesOf = byHole(selectRows(project, 'overrides', among))
  const pathOf = fields.has('level') ? readPaths(project) : undefined
  return Array.from(byHole(intervals), ([holeId, log]) => ({
    intervals: log.sort((a, b) => a.from - b.from),
    logs: logsOf.get(holeId) ?? [],
    samples: samplesOf.get(holeId) ?? [],
    overrides: overridesOf.get(holeId) ?? [],
    path: pathOf?.(holeId),
  }))
}

/** Brings the units into line with the logs and the rules. Call it in any edit of either, naming the holes if it can. */
export function recodeUnits(project: Project, holeIds?: Iterable<string>): void {
  const rules = readRules(project)
  const isCoded = rules.length > 0 || hasRows(project, 'overrides')
  const only = isCoded && holeIds && hasRows(project, 'units') ? [...holeIds] : undefined
  const apply = ruleApplier(rules)
  const stored = Map.groupBy(selectRows(project, 'units', only && ['holeId', only]), ({ holeId }) => holeId)
  const isSame = (a: Interval, b?: Interval): boolean =>
    a.from === b?.from && a.to === b.to && a.stratum === b.stratum && a.lithology === b.lithology
  // A hole that comes out as it was is not touched, so that no run goes out of date for nothing.
  const fresh = (isCoded ? readEvidence(project, rules, only) : []).flatMap((hole) => {
    const { holeId } = hole.intervals[0]
    const log = joinIntervals(apply(hole)).map((interval) => ({ holeId, ...interval }))
    const old = stored.get(holeId) ?? []
    return old.length === log.length && log.every((interval, at) => isSame(interval, old[at])) && stored.delete(holeId)
      ? []
      : log
  })
  if (stored.size > 0) deleteRows(project, 'units', [...stored.values()].flat())
  insertRows(project, 'units', fresh)
}

/** Rules follow a label to its new name, both in what they set and in what they look for. */
export function renameInRules(project: Project, kind: LabelKind, labels: string[], into: string): void {
  const renamed = (label: string): string => (labels.includes(label) ? into : label)
  const follow = ({ of, test, value }: Condition): Condition => ({
    of: kind === 'property' ? renamed(of) : of,
    test,
    value: of === kind ? value.split('|').map(renamed).join('|') : value,
  })
  writeRules(
    project,
    readRules(project).map((rule) => ({
      ...rule,
      name: rule.sets === kind && rule.name ? renamed(rule.name) : rule.name,
      when: rule.when.map(follow),
    })),
  )
}
