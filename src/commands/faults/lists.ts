// The commands that only read.
import { formatCount, percent, textTable } from '../../common/text.ts'
import { compassPoint, bearingText } from '../../geometry/points.ts'
import { compareRuns, type RunComparison } from '../../views/faults/compare.ts'
import { explain, type Explanation, type StepQuestion } from '../../views/faults/explain.ts'
import { NO_HORIZONS } from '../../views/faults/horizons.ts'
import {
  faultRows,
  listHorizons,
  requireFaultReview,
  traceRows,
  type HorizonEntry,
  type FaultReview,
} from '../../views/faults/review.ts'
import type { Scope } from '../../views/faults/results.ts'
import { readStructure, type HorizonStructure } from '../../views/faults/structure.ts'
import { readDoubtfulPicks, type DoubtfulPick } from '../../views/faults/suspects.ts'
import { dipText } from '../../views/faults/wording.ts'
import type { LayerOptions } from '../../views/layers/options.ts'
import type { Handler } from '../command.ts'
import { inWords } from '../wording.ts'

const SOURCES = { picks: 'picks', top: 'logs', base: 'logs', pair: 'logs, by name only' }

export const listOfHorizons: Handler<unknown, { horizons: HorizonEntry[] }> = {
  run: (_input, { project }) => project.read(() => ({ horizons: listHorizons(project) })),
  describe({ horizons }) {
    if (horizons.length === 0) return inWords(NO_HORIZONS)
    const rows = horizons.map(({ name, source, picks, isSearchable, erosional, isMarked, run }) => [
      name,
      SOURCES[source],
      `${formatCount(picks)}${isSearchable ? '' : ' (too few)'}`,
      erosional ? (isMarked ? 'yes' : 'proposed') : 'no',
      run ?? '–',
    ])
    return textTable([['Horizon', 'From', 'Picks', 'Erosional', 'Run'], ...rows])
  },
}

const NONE_FOUND = 'No trace is proposed. The layer "detectable-throw" shows how small a fault could still hide.'

export const listOfTraces: Handler<Scope, FaultReview> = {
  run: (input, { project }) => project.read(() => requireFaultReview(project, input)),
  describe: (found) =>
    [
      found.horizons.length > 0 &&
        (found.traces.length > 0
          ? textTable(traceRows(found))
          : found.notes.some(({ code }) => code === 'holes-in-line')
            ? 'No trace is proposed.'
            : NONE_FOUND),
      found.faults.length > 0 && textTable(faultRows(found)),
      found.horizons.some(({ outOfDate }) => outOfDate) &&
        'The data has changed since these traces were found. Run "faults" again.',
      found.notes.map(inWords).join('\n'),
    ]
      .filter(Boolean)
      .join('\n\n'),
}

export const explanation: Handler<StepQuestion, Explanation> = {
  run: (input, { project }) => project.read(() => explain(project, input)),
  describe({ horizon, profile, verdict }) {
    if (!profile) return `${horizon}: ${verdict}`
    const rows = profile.picks
      .map((pick, at) => ({ ...pick, hole: profile.holeIds[at] ?? '–' }))
      .sort((a, b) => a.offset - b.offset)
      .map(({ hole, offset, z: level }) => [hole, offset.toFixed(2), level.toFixed(2)])
    const across = `Distance to the ${compassPoint(profile.strike + 90)}`
    return `${horizon}: ${verdict}\n\n${textTable([['Hole', across, 'Elevation in the section'], ...rows])}`
  },
}

export const listOfSuspects: Handler<Scope, { picks: DoubtfulPick[] }> = {
  run: (input, { project }) => project.read(() => ({ picks: readDoubtfulPicks(project, input) })),
  describe({ picks }) {
    if (picks.length === 0) return 'No pick is in doubt.'
    const rows = picks.map(({ horizon, holeId, x, y, z: level, expected, status }) => [
      horizon,
      holeId ?? '–',
      ...[x, y, level, expected, expected === null ? null : level - expected].map((value) => value?.toFixed(2) ?? '–'),
      status,
    ])
    const table = textTable([['Horizon', 'Hole', 'X', 'Y', 'Elevation', 'Expected', 'Off by', 'Status'], ...rows])
    return `${table}\nCheck these against the logs. "exclude-pick" leaves one out of the search for faults.`
  },
}

function mainStrike({ petals }: HorizonStructure['rose']): string {
  const [at, width] = [petals.indexOf(Math.max(...petals)), 180 / petals.length]
  return petals[at] > 0 ? `${bearingText(at * width)} to ${bearingText((at + 1) * width)}` : '–'
}

export const structure: Handler<LayerOptions, { horizons: HorizonStructure[] }> = {
  run: (input, { project }) => project.read(() => ({ horizons: readStructure(project, input) })),
  describe({ horizons }) {
    const dips = horizons.map(({ horizon, run, regional, rose }) => [
      horizon,
      `${run.id} (${run.settings.method})`,
      ...(regional
        ? [dipText(regional.dip, regional.direction), percent(regional.consistency), formatCount(regional.triangles)]
        : ['–', '–', 0]),
      mainStrike(rose),
    ])
    const table = [
      textTable([
        ['Horizon', 'Run', 'Regional dip', 'Consistency', 'Unfaulted triangles', 'Commonest fault strike'],
        ...dips,
      ]),
      ...horizons.flatMap(({ notes }) => notes.map(inWords)),
    ].join('\n')
    const { clustering } = horizons[0]
    if (!clustering) return table
    const clusters = clustering.centres.map(({ dip, direction, triangles }, at) => [
      at + 1,
      dipText(dip, direction),
      formatCount(triangles),
    ])
    return `${table}\n\n${textTable([[`Cluster of ${clustering.vectors} vectors`, 'Centre', 'Triangles'], ...clusters])}`
  },
}

export const runComparison: Handler<LayerOptions, RunComparison> = {
  run: (input, { project }) => project.read(() => compareRuns(project, input)),
  describe({ runs, horizons }) {
    const rows = horizons.map(({ horizon, both, onlyFirst, onlySecond, neither }) => [
      horizon,
      ...[both, onlyFirst, onlySecond, neither].map(formatCount),
      percent((both + neither) / (both + neither + onlyFirst + onlySecond) || 0),
    ])
    return textTable([
      ['Horizon', 'Flagged by both', ...runs.map(({ id, method }) => `Only run ${id} (${method})`), 'Neither', 'Agree'],
      ...rows,
    ])
  },
}
