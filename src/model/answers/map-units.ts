import type { RockClass } from '../../layers/voxels.ts'
import type { StratumRank } from '../inputs.ts'

/** A named set of strata or lithologies, such as "Rock", whose top is rockhead. */
export interface RockGroup {
  name: string
  members: string[]
}

/** What can be mapped: a stratum, a lithology or a group. It holds every class that has one of its labels. */
export interface MapUnit {
  name: string
  strata: string[]
  lithologies: string[]
}

export function holds({ strata, lithologies }: MapUnit, { stratum, lithology }: RockClass): boolean {
  return (stratum !== null && strata.includes(stratum)) || (lithology !== null && lithologies.includes(lithology))
}

export function membersOf(unit: MapUnit, classes: RockClass[]): number[] {
  return classes.flatMap((rock, at) => (holds(unit, rock) ? [at] : []))
}

export function labelsOf(classes: RockClass[], kind: keyof RockClass): string[] {
  return [...new Set(classes.flatMap((rock) => rock[kind] ?? []))]
}

function lithologyUnit(name: string): MapUnit {
  return { name, strata: [], lithologies: [name] }
}

/** A name that is both a stratum's and a lithology's means the stratum. */
export function groupUnit({ name, members }: RockGroup, classes: RockClass[]): MapUnit {
  const [strata, lithologies] = [labelsOf(classes, 'stratum'), labelsOf(classes, 'lithology')]
  return {
    name,
    strata: members.filter((member) => strata.includes(member)),
    lithologies: members.filter((member) => !strata.includes(member) && lithologies.includes(member)),
  }
}

/** Every stratum, then every lithology that has a name of its own. */
export function labelUnits(classes: RockClass[]): MapUnit[] {
  const names = new Set([...labelsOf(classes, 'stratum'), ...labelsOf(classes, 'lithology')])
  return Array.from(names, (name) => groupUnit({ name, members: [name] }, classes))
}

/** The strata or, where the logs have none, the lithologies. */
export function mainUnits(classes: RockClass[]): MapUnit[] {
  const strata = labelsOf(classes, 'stratum')
  if (strata.length === 0) return labelsOf(classes, 'lithology').map(lithologyUnit)
  return strata.map((name) => ({ name, strata: [name], lithologies: [] }))
}

/**
 * Whether ground that ends in this rock has gone right through the unit, so that what was not met is absent. Order
 * says nothing of lithologies and intrusions: they are measured as far down as the ground is known.
 */
export function liesBelow(unit: MapUnit, rock: RockClass, order: StratumRank[]): boolean {
  if (holds(unit, rock)) return false
  const oldest = order.findLastIndex(({ stratum, intrusion }) => !intrusion && unit.strata.includes(stratum))
  return oldest < 0 || order.findIndex(({ stratum, intrusion }) => !intrusion && stratum === rock.stratum) > oldest
}
