// What a set of rules takes, and what it leaves.
import { BY_OVERRIDE, ruleApplier, type CodedPiece } from '../../boreholes/apply-rules.ts'
import type { Interval, LoggedInterval, Stored } from '../../boreholes/records.ts'
import { ruleInWords, type UnitRule } from '../../boreholes/unit-rules.ts'
import { remembered } from '../../common/remembered.ts'
import { tidyLength } from '../../common/rounding.ts'
import { naturalOrder } from '../../common/text.ts'
import type { Legend } from '../../drawing/legend/legend.ts'
import { readHoleIds } from '../../project/boreholes.ts'
import { selectRows } from '../../project/data-tables.ts'
import { readLooks } from '../../project/legend.ts'
import { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import { readEvidence, readRules, readTrackNames } from '../../project/unit-rules.ts'

const HOLES_LISTED = 200

export interface Tally {
  intervals: number
  length: number
}

interface Running extends Tally {
  last?: LoggedInterval
  holes: Set<string>
}

export interface RuleCounts {
  rules: (Tally & { rule: UnitRule; text: string })[]
  overridden: Tally
  /** For each label that some rule sets: what none takes, and some of the holes that have it. */
  left: (Tally & { sets: UnitRule['sets']; holes: string[] })[]
}

/** Of the project's own rules, unless others are given. */
export function countRules(project: Project, { rules = readRules(project) }: { rules?: UnitRule[] } = {}): RuleCounts {
  const apply = ruleApplier(rules)
  const tallies = new Map<number | string, Running>()
  const labels = [...new Set(rules.map(({ sets }) => sets))]
  for (const hole of project.read(() => readEvidence(project, rules))) {
    for (const { holeId, from, to, logged, by } of apply(hole)) {
      const keys = labels.map((sets) => by[sets] ?? sets).filter((key) => key !== BY_OVERRIDE)
      if (by.stratum === BY_OVERRIDE || by.lithology === BY_OVERRIDE) keys.push(BY_OVERRIDE)
      for (const key of keys) {
        const tally = remembered(tallies, key, (): Running => ({ intervals: 0, length: 0, holes: new Set<string>() }))
        if (tally.last !== logged) tally.intervals++
        if (tally.holes.size < HOLES_LISTED) tally.holes.add(holeId)
        tally.length += to - from
        tally.last = logged
      }
    }
  }
  const tallyOf = (key: number | string): Tally => ({
    intervals: tallies.get(key)?.intervals ?? 0,
    length: tidyLength(tallies.get(key)?.length ?? 0),
  })
  return {
    rules: rules.map((rule, at) => ({ rule, text: ruleInWords(rule, readSite(project).verticalUnit), ...tallyOf(at) })),
    overridden: tallyOf(BY_OVERRIDE),
    left: labels.map((sets) => ({ sets, ...tallyOf(sets), holes: [...(tallies.get(sets)?.holes ?? [])] })),
  }
}

export interface RulePreview {
  pieces: CodedPiece[]
  overrides: Stored<Interval>[]
  legend: Legend
}

export function previewRules(project: Project, { rules, holeId }: { rules: UnitRule[]; holeId: string }): RulePreview {
  return project.read(() => {
    const pieces = readEvidence(project, rules, [holeId]).flatMap(ruleApplier(rules))
    return {
      pieces,
      overrides: selectRows(project, 'overrides', ['holeId', [holeId]]),
      legend: readLooks(project, pieces),
    }
  })
}

/** What the pages of the investigation offer. */
export function readChoices(project: Project): { holes: string[]; logs: string[]; tests: string[]; rules: UnitRule[] } {
  return project.read(() => ({
    holes: readHoleIds(project).sort(naturalOrder),
    ...readTrackNames(project),
    rules: readRules(project),
  }))
}
