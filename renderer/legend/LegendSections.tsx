import { Eye, Focus } from 'lucide-react'
import type { ReactNode } from 'react'
import type { LegendEdit, LithologyKey, StratumKey } from '../../src/drawing/legend/legend.ts'
import { useCommand } from '../client/commands.ts'
import { Checkbox, IconButton, Section } from '../ui/index.ts'
import './legend.css'
import { LookEditor } from './LookEditor.tsx'

type Kind = LegendEdit['kind']

/** Null stands for the cells that have no label of that kind. */
export type Hidden = Record<Kind, (string | null)[]>

interface LegendProps {
  /** With these, each label can be hidden or shown alone. */
  hidden?: Hidden
  onHide?: (hidden: Hidden) => void
}

interface ListProps extends LegendProps {
  kind: Kind
  title: string
  keys: (StratumKey | LithologyKey)[]
}

function LabelList({ kind, title, keys, hidden, onHide }: ListProps): ReactNode {
  if (keys.length === 0) return null
  const off = hidden?.[kind] ?? []
  const hide = (names: Hidden[Kind]): void => hidden && onHide?.({ ...hidden, [kind]: names })
  const allBut = (name: string): Hidden[Kind] => [
    null,
    ...keys.map((key) => key.name).filter((other) => other !== name),
  ]
  const showAll = off.length > 0 && (
    <IconButton icon={Eye} label={`Show all ${title.toLowerCase()}`} onPress={() => hide([])} />
  )
  return (
    <Section title={title} actions={showAll} collapsed={!hidden || kind === 'lithology'}>
      <div>
        {keys.map((key) => (
          <div key={key.name} className="legend-row row">
            {hidden && (
              <Checkbox
                label={`Show ${key.name}`}
                hideLabel
                value={!off.includes(key.name)}
                onChange={(shown) => hide(shown ? off.filter((name) => name !== key.name) : [...off, key.name])}
              />
            )}
            <LookEditor kind={kind} {...key} />
            <span className="grow truncate" title={key.name}>
              {key.name}
            </span>
            {hidden && (
              <IconButton
                icon={Focus}
                label={`Show ${key.name} alone`}
                tooltipAt="left"
                onPress={() => hide(allBut(key.name))}
              />
            )}
          </div>
        ))}
      </div>
    </Section>
  )
}

/** The legend as the user edits it, for a side panel. */
export function LegendSections({ strataOnly, ...visibility }: LegendProps & { strataOnly?: boolean }): ReactNode {
  const legend = useCommand('legend', {}).data
  if (!legend) return null
  return (
    <>
      <LabelList kind="stratum" title="Strata" keys={legend.strata} {...visibility} />
      <LabelList kind="lithology" title="Lithologies" keys={strataOnly ? [] : legend.lithologies} {...visibility} />
    </>
  )
}
