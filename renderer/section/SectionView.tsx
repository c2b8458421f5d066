import './section.css'
import { Layers2, Maximize, PenLine, Spline } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import { sectionKey } from '../../src/drawing/section/draw-section.ts'
import { fitSection, type SectionLook, type SectionView as View } from '../../src/drawing/section/frame.ts'
import type { Section } from '../../src/drawing/section/section.ts'
import { undecidedNote } from '../../src/drawing/section/undecided.ts'
import type { SectionLine } from '../../src/project/sections.ts'
import { useCommand, useOverview } from '../client/commands.ts'
import { Sized, type Size } from '../drawing/Sized.tsx'
import { selectedPiece, useStrata } from '../interpretation/editing.ts'
import { useIsFollowing } from '../interpretation/follow.ts'
import { KeyStrip } from '../legend/KeyStrip.tsx'
import {
  OutOfDate,
  propertyChoices,
  propertyOf,
  ROCK_CHOICES,
  rockColouringOf,
  useRealisation,
  useShownModel,
} from '../legend/model-choice.tsx'
import { runAction } from '../state/features.ts'
import { useSelectedHole, useSelection } from '../state/selection.ts'
import { useViewState } from '../state/view-state.ts'
import { Button, EmptyState, IconButton, Loaded, Loading, NumberField, Select, Toolbar } from '../ui/index.ts'
import { Sheet } from './Sheet.tsx'
import { addSection, chooseSection, drawSectionLine, useUndecidedTraces } from './lines.ts'
import { useInterpreting, useRangeChoice, useSectionSettings, useSectionTrack, useShownSection } from './settings.ts'

/** Where the user has moved to. It holds only for the line that it was made on. */
interface Moved {
  line: string
  view: View
}

function StrokeChoice(): ReactNode {
  const strata = useStrata().map((stratum) => ({ value: stratum, label: `Draw the top of ${stratum}` }))
  const choices = [{ value: null, label: 'Drag a contact' }, ...strata]
  const choose = (drawn: string | null): void => useInterpreting.setState({ drawn })
  return <Select label="Stroke" hideLabel choices={choices} value={useInterpreting().drawn} onChange={choose} />
}

function Fitted({
  section,
  size,
  colouring,
}: { section: Section; size: Size } & Pick<SectionLook, 'colouring'>): ReactNode {
  const [{ uncertainty, exaggeration }] = useSectionSettings()
  const [moved, setMoved] = useViewState<Moved | null>('sectionView', null)
  const selectedHole = useSelectedHole()
  const piece = selectedPiece(useSelection())
  const look = useMemo(
    (): SectionLook => ({ ...size, colouring, uncertainty, selectedHole, selectedPiece: piece }),
    [size, colouring, uncertainty, selectedHole, piece],
  )
  const fitted = useMemo(() => fitSection(section, look, exaggeration ?? undefined), [section, look, exaggeration])
  const line = [section.name, section.line[0], section.line.at(-1)].join()
  const view = moved?.line === line ? moved.view : fitted
  return (
    <Sheet
      section={section}
      look={look}
      view={view}
      fittedScale={fitted.scale}
      onView={(next) => setMoved({ line, view: next })}
    />
  )
}

function Shown({ sections, shown }: { sections: SectionLine[]; shown: SectionLine }): ReactNode {
  const [settings, change] = useSectionSettings()
  const [, setMoved] = useViewState<Moved | null>('sectionView', null)
  const models = useShownModel()
  const { has } = useOverview()
  const [realisation, { isOn }, isFollowing] = [useRealisation(), useInterpreting(), useIsFollowing()]
  // Lithology takes longer to work out than a stroke can wait.
  const colouring = isOn ? 'stratum' : rockColouringOf(settings.colouring)
  const { rangeOf } = useRangeChoice()
  const request = {
    colouring,
    uncertainty: settings.uncertainty,
    cells: settings.cells && !isOn,
    realisation: settings.cells ? undefined : realisation,
    rangeOf,
    steered: isOn || isFollowing,
    section: shown.name,
    track: useSectionTrack().track,
    waterLine: settings.water,
    run: models.model?.id,
    extrapolated: settings.extrapolated,
    property: isOn ? undefined : propertyOf(settings.colouring, models)?.name,
  }
  const query = useCommand('section', models.isKnown ? request : null, { keepPrevious: true })
  const undecided = undecidedNote(shown.line, useUndecidedTraces())
  const colourings = [...ROCK_CHOICES, ...propertyChoices(models)]
  return (
    <>
      <Toolbar label="Section">
        <div className="section-choice">
          <Select
            label="Section to show"
            hideLabel
            choices={sections.map(({ name }) => ({ value: name, label: name }))}
            value={shown.name}
            onChange={chooseSection}
          />
        </div>
        <IconButton icon={Spline} label="Draw another section" onPress={() => void drawSectionLine()} />
        <IconButton
          icon={PenLine}
          label="Interpret on this section"
          isSelected={isOn}
          onPress={() => useInterpreting.setState({ isOn: !isOn })}
        />
        {isOn && <StrokeChoice />}
        <div className="colour-by" hidden={isOn || (!has.intervals && !models.model)}>
          <Select
            label="Colour"
            choices={colourings}
            value={colourings.find(({ value }) => value === settings.colouring)?.value ?? 'rock'}
            onChange={(colouring) => change({ colouring })}
          />
        </div>
        <div className="exaggeration grow">
          <NumberField
            label="Exaggeration"
            placeholder="Fit"
            minValue={0.1}
            maxValue={1000}
            value={settings.exaggeration ?? NaN}
            onChange={(value) => {
              change({ exaggeration: Number.isNaN(value) ? null : value })
              setMoved(null)
            }}
          />
        </div>
        <IconButton icon={Maximize} label="Fit the section" onPress={() => setMoved(null)} />
      </Toolbar>
      <Loaded query={query}>
        {(section) => (
          <>
            <Sized className="sheet" aria-busy={query.isFetching}>
              {(size) => (
                <>
                  <Fitted {...{ section, size, colouring }} />
                  {!isFollowing && <OutOfDate />}
                </>
              )}
            </Sized>
            {undecided && <p className="undecided small">{undecided}</p>}
            <KeyStrip groups={sectionKey(section, { ...settings, colouring })} />
          </>
        )}
      </Loaded>
    </>
  )
}

export default function SectionView(): ReactNode {
  const { sections, shown } = useShownSection()
  const { has } = useOverview()
  const hasData = has.collars || has.picks
  if (!sections) return <Loading />
  if (shown) return <Shown sections={sections} shown={shown} />
  const actions = (
    <>
      <Button variant="primary" icon={Spline} onPress={() => void drawSectionLine()}>
        Draw on the map
      </Button>
      <Button onPress={() => void addSection({})}>Suggest a line</Button>
      <Button onPress={() => runAction('import')}>Import lines…</Button>
    </>
  )
  return (
    <EmptyState icon={Layers2} title="No sections yet" actions={hasData && actions}>
      {hasData
        ? 'A section shows the logs, the ground, the faults and the model along any line.'
        : 'Import logs or picks first.'}
    </EmptyState>
  )
}
