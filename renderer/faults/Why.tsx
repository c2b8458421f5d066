import { Layers2 } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import type { Explanation } from '../../src/views/faults/explain.ts'
import type { InputOf } from '../../src/commands/table.ts'
import type { Units } from '../../src/common/units.ts'
import { stepChart, throwChart, type PlottedThrow } from '../../src/drawing/faults/profile.ts'
import { movedOn, compassPoint, type Point2 } from '../../src/geometry/points.ts'
import type { FeatureLayer } from '../../src/layers/layer.ts'
import { pathShapes } from '../../src/layers/shapes.ts'
import type { Style } from '../../src/layers/style.ts'
import { useCommand, useOverview } from '../client/commands.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import { Sized } from '../drawing/Sized.tsx'
import { addSection } from '../section/lines.ts'
import { useMapMarks } from '../state/map.ts'
import { IconButton, Loaded, Section } from '../ui/index.ts'

const SECTION_STYLE: Style = { colouring: { kind: 'single', colour: '#1d2329' }, size: 1.5, dashed: true }

function endsOf({ at, strike, left, right }: NonNullable<Explanation['profile']>): Point2[] {
  return [left[0], right[right.length - 1]].map(([offset]) => movedOn(at, strike + 90, offset))
}

function markOf(ends: Point2[]): FeatureLayer {
  return { kind: 'features', count: 1, columns: [], shapes: pathShapes('line', [ends]), style: SECTION_STYLE }
}

/** The profile across a step, which is marked on the map while it is shown. */
export function Why({ title, question }: { title: string; question: InputOf<'explain'> }): ReactNode {
  const query = useCommand('explain', question, { keepPrevious: true })
  const shown = query.data?.profile
  useMapMarks(useMemo(() => (shown ? markOf(endsOf(shown)) : null), [shown]))
  const cut = useOverview().has.intervals && shown && (
    <IconButton
      icon={Layers2}
      label="Make a section of the logs along this profile"
      onPress={() => void addSection({ line: endsOf(shown).flat() })}
    />
  )
  return (
    <Section title={title} actions={cut}>
      <Loaded query={query}>
        {({ profile, verdict, ...units }) => (
          <>
            {profile && (
              <Sized>
                {({ width }) => (
                  <DrawingView
                    drawing={stepChart(profile, compassPoint(profile.strike + 90), units, width)}
                    label="The picks across the step, with the surfaces fitted to them"
                  />
                )}
              </Sized>
            )}
            <p className="muted small">{verdict}</p>
          </>
        )}
      </Loaded>
    </Section>
  )
}

export function ThrowAlong({
  stations,
  length,
  units,
  horizon,
  unmeasured = [],
}: {
  horizon?: string
  unmeasured?: boolean[]
  stations: PlottedThrow[]
  length: number
  units: Units
}): ReactNode {
  if (stations.length < 2) return null
  return (
    <Section title={`Throw along its length${horizon === undefined ? '' : `, on ${horizon}`}`}>
      <Sized>
        {({ width }) => (
          <DrawingView
            drawing={throwChart(
              stations.map((station, at) => ({ ...station, isAssumed: unmeasured[at] })),
              length,
              units,
              width,
            )}
            label="The throw from one end to the other, with two standard errors either side"
          />
        )}
      </Sized>
      {unmeasured.includes(true) && (
        <p className="muted small">At the open circles the throw is not measurable, and is assumed.</p>
      )}
    </Section>
  )
}
