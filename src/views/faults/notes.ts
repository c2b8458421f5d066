import { sum } from 'd3-array'
import { note, type Note } from '../../common/notes.ts'
import { counted, someOf } from '../../common/text.ts'
import type { FaultsSummary } from '../../faults/search.ts'
import type { FaultsSettings } from './results.ts'

const MOST_NAMED = 4
/** A run that flags more of a horizon than this has lost its bearings. */
const MOST_FLAGGED = 0.6

/** What a search could not tell. */
export function notesOnSearch(
  { horizons, skipped }: Pick<FaultsSummary, 'horizons' | 'skipped'>,
  method: FaultsSettings['method'],
): Note[] {
  const namesOf = (chosen: { name: string }[]): string =>
    someOf(
      chosen.map(({ name }) => `"${name}"`),
      MOST_NAMED,
    )
  const conflicting = sum(horizons, (horizon) => horizon.conflicting)
  const [flooded, inLine] = [
    horizons.filter(({ flagged, classified }) => flagged > MOST_FLAGGED * classified),
    horizons.filter((horizon) => horizon.isInLine),
  ]
  const others = skipped.slice(MOST_NAMED)
  return [
    conflicting > 0 &&
      note(
        'conflicting-picks',
        `${counted(conflicting, 'coincident pick')} disagree on the level, and were left out.`,
        { fixes: [{ when: 'To list them', command: 'suspects' }] },
      ),
    ...skipped
      .slice(0, MOST_NAMED)
      .map(({ name, reason }) =>
        note('not-searched', `"${name}" was not searched: ${reason}.`, { values: { horizon: name } }),
      ),
    others.length > 0 && note('not-searched', `Nor were these: ${namesOf(others)}.`),
    inLine.length > 0 &&
      note(
        'holes-in-line',
        `The picks of ${namesOf(inLine)} lie along lines. ${method === 'step' ? 'Their profiles were searched, which finds a fault that crosses a line but not its strike, and none that runs beside it.' : 'Their triangles tell little.'}`,
      ),
    flooded.length > 0 &&
      note(
        'nearly-all-flagged',
        `Most triangles of ${namesOf(flooded)} are flagged, so the flags do not show where the faults are.`,
        {
          fixes:
            method === 'svm'
              ? [{ when: 'To use the step detector', command: 'faults', input: { method: 'step' } }]
              : [],
        },
      ),
  ].filter((each) => each !== false)
}
