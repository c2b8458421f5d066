import { arcGraph, eventGraph } from '../../../drawing/charts/graphs.ts'
import { rockColour, rockName } from '../../../drawing/legend/legend.ts'
import { rockLook } from '../../../drawing/symbols.ts'
import type { RockClass } from '../../../layers/voxels.ts'
import type { Analysis } from '../../../model/analysis/analyse.ts'
import type { Census } from '../../../model/analysis/census.ts'
import { censuses } from './contents.ts'
import { cellText, tableOf, titled, type Figure, type Presentation } from './figure.ts'

function touching(
  kind: keyof RockClass,
  { classes, touches }: Census,
  { legend, horizontalUnit }: Presentation,
): Figure {
  const areaTitle = titled('Area', horizontalUnit, '²')
  const nameOf = (rock: number): string => rockName(classes[rock])
  const present = [...classes.keys()].filter((rock) => classes[rock].cells > 0)
  const nodes = present.map((rock) => ({ label: nameOf(rock), ...rockLook(legend, classes[rock]) }))
  const links = touches.map(({ first, second, area }) => ({
    from: present.indexOf(first),
    to: present.indexOf(second),
    weight: area,
    marked: classes[first].stratum !== classes[second].stratum,
    title: `${nameOf(first)} and ${nameOf(second)}. ${areaTitle}: ${cellText(area, 'count')}`,
  }))
  const mixed = new Set(links.map(({ marked }) => marked)).size > 1
  return {
    name: `${kind}-contacts`,
    title: `Which ${kind === 'stratum' ? 'strata' : 'lithologies'} touch`,
    note: `A wider arc is a larger area of cell faces, leaving out the extrapolated ground.${mixed ? ' Grey arcs stay within one stratum.' : ''}`,
    ...tableOf(
      touches.toSorted((a, b) => b.area - a.area),
      [
        ['first', 'First', 'text', ({ first }) => nameOf(first)],
        ['second', 'Second', 'text', ({ second }) => nameOf(second)],
        ['area', areaTitle, 'count', ({ area }) => area],
        ['first_on_top', 'First on top', 'percent', ({ firstOver, area }) => firstOver / area],
        ['second_on_top', 'Second on top', 'percent', ({ secondOver, area }) => secondOver / area],
      ],
    ),
    chart: (width) => arcGraph(width, nodes, links),
  }
}

function history({ events }: Analysis, { legend }: Presentation): Figure {
  const nodes = events.map(({ name, kind, stage, follows }) => ({
    label: kind === 'intrusion' ? `${name} (intrusion)` : name,
    fill: kind === 'faulting' ? 'fault' : rockColour(legend, { stratum: name }, 'stratum'),
    stage,
    follows,
  }))
  return {
    name: 'events',
    title: 'The order of events',
    note: 'Arrows point from older to younger. Events share a time where no contact in the model puts one before the other.',
    ...tableOf(
      events.toSorted((a, b) => b.stage - a.stage),
      [
        ['time', 'Time', 'count', ({ stage }) => stage],
        ['event', 'Event', 'text', ({ kind }) => kind],
        ['name', 'Of', 'text', ({ name }) => name],
        ['follows', 'Follows', 'text', ({ follows }) => follows.map((older) => events[older].name).join('; ') || null],
      ],
    ),
    chart: (width) => eventGraph(width, nodes),
  }
}

export function topologyFigures(analysis: Analysis, site: Presentation): Figure[] {
  const spatial = censuses(analysis.census).map(([kind, census]) => touching(kind, census, site))
  return analysis.events.length > 0 ? [history(analysis, site), ...spatial] : spatial
}
