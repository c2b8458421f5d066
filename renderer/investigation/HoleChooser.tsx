import { ChevronLeft, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { select, useSelectedHole } from '../state/selection.ts'
import { IconButton, Select } from '../ui/index.ts'

/** Others are reached with the arrows, on the map or by search. */
const MOST_LISTED = 300

/** The selected hole or, with none, the first. */
export function useShownHole(holes: string[]): string {
  const selected = useSelectedHole()
  return selected !== null && holes.includes(selected) ? selected : holes[0]
}

export function showHole(holeId: string): void {
  select({ kind: 'hole', holeId })
}

export function HoleChooser({ holes }: { holes: string[] }): ReactNode {
  const at = holes.indexOf(useShownHole(holes))
  const first = Math.max(0, at - MOST_LISTED / 2)
  const choices = holes.slice(first, first + MOST_LISTED).map((value) => ({ value, label: value }))
  return (
    <div className="row hole-chooser">
      <IconButton
        icon={ChevronLeft}
        label="Previous hole"
        isDisabled={at === 0}
        onPress={() => showHole(holes[at - 1])}
      />
      <Select label="Hole" hideLabel choices={choices} value={holes[at]} onChange={showHole} />
      <IconButton
        icon={ChevronRight}
        label="Next hole"
        isDisabled={at === holes.length - 1}
        onPress={() => showHole(holes[at + 1])}
      />
    </div>
  )
}
