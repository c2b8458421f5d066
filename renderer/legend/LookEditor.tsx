import type { ReactNode } from 'react'
import * as Aria from 'react-aria-components'
import type { Look } from '../../src/drawing/drawing.ts'
import { PATTERN_BACKGROUND } from '../../src/drawing/legend/key.ts'
import type { LegendEdit } from '../../src/drawing/legend/legend.ts'
import { FAMILIES } from '../../src/drawing/legend/palette.ts'
import { PATTERN_NAMES, type PatternName } from '../../src/drawing/patterns.ts'
import { rectangle } from '../../src/drawing/marks.ts'
import type { Colour } from '../../src/layers/style.ts'
import { run } from '../client/commands.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import { Button } from '../ui/index.ts'
import './legend.css'

function Swatch({ look, width, height }: { look: Look; width: number; height: number }): ReactNode {
  const box = { x: 0.5, y: 0.5, width: width - 1, height: height - 1 }
  return (
    <DrawingView drawing={{ width, height, marks: [rectangle(box, { stroke: 'muted', strokeWidth: 0.5, ...look })] }} />
  )
}

interface LookEditorProps extends Pick<LegendEdit, 'kind' | 'name'> {
  colour: Colour
  pattern?: PatternName
}

/** A swatch that opens the choice of colour and, for a lithology, of pattern. */
export function LookEditor({ kind, name, colour, pattern }: LookEditorProps): ReactNode {
  const change = (look: { colour?: Colour; pattern?: PatternName; reset?: boolean }): void =>
    void run('set-legend', { kind, name, ...look })
  // React's onChange fires throughout a drag, and each change is a step of undo. The native event fires at its end.
  const onChosen = (input: HTMLInputElement): (() => void) => {
    const listener = (): void => change({ colour: input.value })
    input.addEventListener('change', listener)
    return () => input.removeEventListener('change', listener)
  }
  return (
    <Aria.DialogTrigger>
      <Aria.Button className="swatch-button" aria-label={`Change the look of ${name}`}>
        <Swatch look={{ fill: colour, pattern }} width={30} height={20} />
      </Aria.Button>
      <Aria.Popover className="popover" placement="left" offset={8}>
        <Aria.Dialog className="look-editor stack">
          <Aria.Heading slot="title" className="truncate">
            {name}
          </Aria.Heading>
          <div className="row wrap">
            {FAMILIES.map((fill) => (
              <Aria.ToggleButton
                key={fill}
                className="swatch-button"
                aria-label={`Colour ${fill}`}
                isSelected={fill === colour}
                onPress={() => change({ colour: fill })}
              >
                <Swatch look={{ fill }} width={15} height={15} />
              </Aria.ToggleButton>
            ))}
          </div>
          <label className="row">
            <span className="grow">Another colour</span>
            <input key={colour} ref={onChosen} type="color" defaultValue={colour} />
          </label>
          {pattern && (
            <div className="row wrap">
              {PATTERN_NAMES.map((choice) => (
                <Aria.ToggleButton
                  key={choice}
                  className="swatch-button"
                  aria-label={`Pattern ${choice}`}
                  isSelected={choice === pattern}
                  onPress={() => change({ pattern: choice })}
                >
                  <Swatch look={{ fill: PATTERN_BACKGROUND, pattern: choice, title: choice }} width={30} height={22} />
                </Aria.ToggleButton>
              ))}
            </div>
          )}
          <Button onPress={() => change({ reset: true })}>Use the default</Button>
        </Aria.Dialog>
      </Aria.Popover>
    </Aria.DialogTrigger>
  )
}
