import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge, IconButton, Section } from '../ui/index.ts'

interface Props {
  names: string[]
  passedOver: string[]
  onRemove: (file: number) => void
}

export function ChosenFiles({ names, passedOver, onRemove }: Props): ReactNode {
  return (
    <Section title="Files" flush>
      {names.map((name, at) => (
        <div key={name} className="row import-file">
          <span className="grow truncate" title={name}>
            {name}
          </span>
          {passedOver.includes(name) && <Badge tone="warning">Passed over</Badge>}
          <IconButton icon={X} label={`Remove ${name}`} onPress={() => onRemove(at)} />
        </div>
      ))}
    </Section>
  )
}
